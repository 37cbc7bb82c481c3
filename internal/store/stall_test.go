package store

import (
	"context"
	"errors"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/noderoll/noderoll/internal/pgtest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url)
	check(t, err)
	t.Cleanup(s.Close)
	return s
}

func beatUntilTheEnd(t *testing.T, s *Store) {
	var beating sync.WaitGroup
	t.Cleanup(beating.Wait)
	beating.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(200 * time.Millisecond) {
			_, _ = s.Heartbeat(t.Context(), "a", nil, nil)
		}
	})
}

func TestAHolderThatFallsSilentInMidBatchLosesTheLock(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	s := open(t, url)
	conn, err := pgx.Connect(t.Context(), url)
	check(t, err)
	_, err = conn.Exec(t.Context(), begin+"; SELECT lock_cluster('prod')")
	check(t, err)
	half := conn.PgConn().Frontend()
	half.SendParse(&pgproto3.Parse{Query: "SELECT 1"})
	half.SendBind(&pgproto3.Bind{})
	half.SendExecute(&pgproto3.Execute{})
	check(t, half.Flush())

	beatUntilTheEnd(t, s)
	check(t, s.InCluster(t.Context(), "prod", func(*Tx) error { return nil }))
	if conn.Ping(t.Context()) == nil {
		t.Error("the silent holder is still connected")
	}
}

func TestAnUnansweredHeartbeatFailsWhateverWaitsOnTheDeadNetwork(t *testing.T) {
	t.Parallel()
	link := pgtest.NewLink(t, pgtest.URL(t))
	s := open(t, link.URL)
	beatUntilTheEnd(t, s)
	ctx, cancel := context.WithTimeout(t.Context(), transactionLimit-time.Second)
	defer cancel()
	err := s.InCluster(ctx, "prod", func(tx *Tx) error {
		link.Cut()
		_, err := tx.Open(ctx)
		return err
	})
	if !Unreachable(err) || ctx.Err() != nil {
		t.Errorf("got %v", err)
	}
	link.Mend()
	for s.Ping(t.Context()) != nil {
		time.Sleep(50 * time.Millisecond)
	}
}

func TestWiresKnowTheEndsOfOpenConnections(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	var w wires
	conn, err := w.track(pgconn.DialFunc(new(net.Dialer).DialContext))(t.Context(), "tcp", listener.Addr().String())
	check(t, err)
	if ends := w.ends(); len(ends) != 1 || ends[0] != "127.0.0.1" {
		t.Errorf("the ends are %v", ends)
	}
	check(t, errors.Join(conn.Close(), listener.Close()))
	if ends := w.ends(); len(ends) > 0 {
		t.Errorf("a closed connection still has the ends %v", ends)
	}
}
