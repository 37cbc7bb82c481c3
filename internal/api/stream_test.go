package api_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

type eventStream struct {
	t testing.TB
	io.Closer
	lines *bufio.Scanner
}

func (c client) follow(lastEventID string) eventStream {
	c.t.Helper()
	response := c.send("GET /rollouts/1/events", "", "Last-Event-ID", lastEventID, "Accept", "text/event-stream")
	c.t.Cleanup(func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK || response.Header.Get("Content-Type") != "text/event-stream" {
		c.t.Fatal(response.Status, response.Header)
	}
	return eventStream{t: c.t, Closer: response.Body, lines: bufio.NewScanner(response.Body)}
}

func (s eventStream) skipTo(prefix string) string {
	s.t.Helper()
	for s.lines.Scan() {
		if rest, found := strings.CutPrefix(s.lines.Text(), prefix); found {
			return rest
		}
	}
	s.t.Fatalf("the stream ended before %q: %v", prefix, s.lines.Err())
	return ""
}

func (s eventStream) ends() {
	s.t.Helper()
	for s.lines.Scan() {
		s.t.Log(s.lines.Text())
	}
	if err := s.lines.Err(); err != nil {
		s.t.Errorf("the stream did not end: %v", err)
	}
}

func (s eventStream) next() (id string, event audit.Event) {
	s.t.Helper()
	id = s.skipTo("id: ")
	if err := json.Unmarshal([]byte(s.skipTo("data: ")), &event); err != nil || id != strconv.FormatInt(event.ID, 10) {
		s.t.Fatal(id, event, err)
	}
	return id, event
}

func TestAStreamSendsHistoryAndThenNews(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Listening()
	c.Add(storetest.Rollout("prod", rollout.Running))
	other := c.Add(storetest.Rollout("prod", rollout.Rejected))
	history := make([]audit.Event, 2*service.MaxLimit+1)
	for i := range history {
		history[i] = storetest.Event(1, "old")
	}
	c.Log("prod", history...)
	stream := c.as(access.Viewer).follow("")
	for _, want := range c.History(1) {
		if _, got := stream.next(); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
	c.Log("prod", storetest.Event(other.ID, "of.another.rollout"))
	c.expect(200, "POST /rollouts/1/pause", `{"reason": "one\n\nid: 9\rdata: two"}`)
	if _, got := stream.next(); got.Action != "rollout.paused" || got.Reason != "one\n\nid: 9\rdata: two" {
		t.Errorf("got %+v", got)
	}
}

func TestAStreamResumesWithNoGapWhileEventsAreWritten(t *testing.T) {
	t.Parallel()
	const writers, each = 4, 15
	c := setUp(t)
	c.Listening()
	c.Add(storetest.Rollout("prod", rollout.Running))
	var writing sync.WaitGroup
	defer writing.Wait()
	for range writers {
		writing.Go(func() {
			for range each {
				if err := c.InCluster(t.Context(), "prod", func(tx *store.Tx) error { return tx.Append(t.Context(), storetest.Event(1, "x")) }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	var got []audit.Event
	for last := ""; len(got) < writers*each; {
		stream := c.follow(last)
		for range writers {
			id, event := stream.next()
			last, got = id, append(got, event)
		}
		_ = stream.Close()
	}
	if diff := cmp.Diff(c.History(1), got); diff != "" {
		t.Error(diff)
	}
}

func TestHeartbeatsCatchUpAndCheckTheToken(t *testing.T) {
	t.Parallel()
	c := setUpWithHeartbeat(t, 20*time.Millisecond)
	c.Add(storetest.Rollout("prod", rollout.Running))
	stream := c.follow("")
	stream.skipTo(": heartbeat")
	// The store is not listening, so no notification announces this one.
	c.Log("prod", storetest.Event(1, "unannounced"))
	if _, got := stream.next(); got.Action != "unannounced" {
		t.Errorf("got %+v", got)
	}
	c.SQL("DELETE FROM api_tokens")
	stream.ends()
}

func TestAStreamEndsWithItsRequest(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(storetest.Rollout("prod", rollout.Running))
	_ = c.follow("").Close()
	// Close waits for every handler to return.
	closed := make(chan struct{})
	go func() { c.server.Close(); close(closed) }()
	storetest.Receive(t, closed)
}
