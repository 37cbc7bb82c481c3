package api_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/limit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func (c client) tooMany(request, words string) {
	c.t.Helper()
	if a := c.expect(429, request, "").says("detail", words); a.header.Get("Retry-After") == "" {
		c.t.Errorf("%s: no Retry-After", request)
	}
}

func TestRequestsPastARateAreRefusedAndOthersGoOn(t *testing.T) {
	t.Parallel()
	limits, once := limit.Standard, limit.Rate{PerSecond: 0.001, Burst: 1}
	limits.Reads, limits.Changes, limits.Failures = once, once, once
	c := setUpWithin(t, storetest.New(t), time.Hour, storetest.Patience, limits)
	c.Add(storetest.Rollout("prod", rollout.Running))
	stranger := c
	stranger.token = "noderoll_mistyped"
	stranger.expect(401, "GET /me", "")
	stranger.tooMany("GET /me", "correct the token")

	c.expect(200, "GET /me", "")
	c.tooMany("GET /me", "requests a second")
	c.expect(200, "POST /rollouts/1/pause", "")
	c.tooMany("POST /rollouts/1/resume", "was not made")
	c.as(access.Viewer).expect(200, "GET /rollouts/1", "").has("state", `"paused"`)
}

func TestAStreamPastTheLimitIsRefusedUntilAnotherCloses(t *testing.T) {
	t.Parallel()
	limits := limit.Standard
	limits.StreamsEach = 1
	c := setUpWithin(t, storetest.New(t), time.Hour, storetest.Patience, limits)
	c.Add(storetest.Rollout("prod", rollout.Running))
	const request = "GET /rollouts/1/events"
	first := c.send(request, "")
	c.tooMany(request, "close some")
	c.as(access.Viewer).follow("")

	_ = first.Body.Close()
	for status, end := 0, time.Now().Add(storetest.Patience); status != http.StatusOK; time.Sleep(10 * time.Millisecond) {
		next := c.send(request, "")
		_ = next.Body.Close()
		if status = next.StatusCode; time.Now().After(end) {
			t.Fatalf("still %d", status)
		}
	}
}

func TestOneTokenHoldsAThousandStreams(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Listening().Add(storetest.Rollout("prod", rollout.Running))
	c.server.Client().Timeout = 5 * storetest.Patience
	streams := make([]eventStream, 1000)
	for i := range streams {
		streams[i] = c.follow("")
	}
	c.expect(200, "POST /rollouts/1/pause", "")
	for _, stream := range streams {
		if _, got := stream.next(); got.Action != "rollout.paused" {
			t.Fatalf("got %+v", got)
		}
	}
}

func TestAnAddressOrAListPastItsSizeIsRefused(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.expect(414, "GET /audit?actor="+strings.Repeat("x", 16<<10), "").says("detail", "shorten it to 16384")
	c.expect(400, "GET /audit?cluster=prod;actor=a", "").says("detail", "query cannot be read")
	c.expect(413, "POST /rollouts", `{"nodes": ["`+strings.Repeat("x", 1<<20)+`"]}`).says("detail", "1048576")
	for _, list := range []string{"/tokens", "/people"} {
		c.expect(422, "GET "+list+"?limit=501", "").says("detail", "1 to 500")
	}
}
