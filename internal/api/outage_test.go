package api_test

import (
	"sync"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/postgres"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestAnOutageIsNamedAndEndsStreams(t *testing.T) {
	t.Parallel()
	pgtest.Require(t)
	database, err := postgres.Throwaway(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	stop := sync.OnceValue(database.Stop)
	t.Cleanup(func() { _ = stop() })
	db := storetest.Open(t, database.URL())
	streaming := setUpOn(t, db, 20*time.Millisecond, storetest.Patience)
	streaming.Add(storetest.Rollout("prod", rollout.Running))
	stream := streaming.follow("")
	stream.skipTo(": heartbeat")
	// With a pool of its own, its first request meets a connection that has died.
	c := setUpOn(t, storetest.Open(t, database.URL()), time.Hour, storetest.Patience)

	if err := stop(); err != nil {
		t.Fatal(err)
	}
	for _, request := range c.routes() {
		c.expect(503, request, "").says("detail", "cannot reach its database")
	}
	stream.ends()
}

func TestARequestEndsWhenTheDatabaseFallsSilent(t *testing.T) {
	t.Parallel()
	link := pgtest.NewLink(t, pgtest.URL(t))
	c := setUpOn(t, storetest.Open(t, link.URL), time.Hour, 500*time.Millisecond)
	link.Cut()
	c.expect(503, "GET /groups", "").says("detail", "cannot reach its database")
}

func TestAStreamEndsWhenTheDatabaseFallsSilent(t *testing.T) {
	t.Parallel()
	for _, table := range []string{"api_tokens", "audit_events"} {
		c := setUpOn(t, storetest.New(t), 20*time.Millisecond, 500*time.Millisecond)
		c.Add(storetest.Rollout("prod", rollout.Running))
		stream := c.follow("")
		var locking sync.WaitGroup
		t.Cleanup(locking.Wait)
		locking.Go(func() { _ = c.Try("LOCK TABLE " + table + "; SELECT pg_sleep(3600)") })
		stream.ends()
	}
}
