package api_test

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/live/livetest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// stall opens a stream that takes nothing more once it is connected, until it is read.
func (c client) stall() eventStream {
	request := httptest.NewRequest(http.MethodGet, "/api/v1/rollouts/1/events", nil)
	request.Header.Set("Authorization", "Bearer "+c.token)
	stream := eventStream{t: c.t, lines: bufio.NewScanner(livetest.Unbuffered(c.t, c.server.Config.Handler, request))}
	stream.skipTo(": connected")
	return stream
}

func TestAStalledClientDelaysNobodyAndMissesNothing(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Listening()
	c.Add(storetest.Rollout("prod", rollout.Running))
	stalled, reading := c.stall(), c.follow("")
	var got []audit.Event
	// That is more than the streams hold in common.
	for range 6 {
		batch := make([]audit.Event, service.MaxLimit-1)
		for i := range batch {
			batch[i] = storetest.Event(1, "x")
		}
		c.Log("prod", batch...)
		for range batch {
			_, event := reading.next()
			got = append(got, event)
		}
	}
	for i, want := range c.History(1) {
		if _, late := stalled.next(); late != want || got[i] != want {
			t.Fatalf("got %v and %v, want %v", got[i], late, want)
		}
	}
}

func TestAStreamEndsWhenItsTokenLosesTheClusterAndTheOthersGoOn(t *testing.T) {
	t.Parallel()
	c := setUpWithHeartbeat(t, 20*time.Millisecond)
	c.Add(storetest.Rollout("prod", rollout.Running))
	first, second := c.as(access.Viewer).follow(""), c.follow("")
	c.SQL(`UPDATE api_tokens SET clusters = '{staging}' WHERE name = 'viewer-bot'`)
	first.ends()
	c.Log("prod", storetest.Event(1, "later"))
	if _, got := second.next(); got.Action != "later" {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkStreams has 1,000 clients follow a rollout, beside ten that have stalled.
// They run in this process, and so share its cores.
func BenchmarkStreams(b *testing.B) {
	c := setUpOn(b, storetest.New(b).Listening(), 15*time.Second, storetest.Patience)
	c.server.Client().Timeout = 0
	c.Add(storetest.Rollout("prod", rollout.Running))
	for range 10 {
		c.stall()
	}
	streams := make([]io.ReadCloser, 1000)
	for i := range streams {
		response := c.send("GET /rollouts/1/events", "")
		b.Cleanup(func() { _ = response.Body.Close() })
		streams[i] = response.Body
	}
	livetest.Time(b, streams, func(mark string) (at time.Time) {
		c.Change("prod", func(ctx context.Context, tx *store.Tx) error {
			defer func() { at = time.Now() }()
			other := storetest.Event(1, "pod.evict.done")
			return tx.Append(ctx, other, other, other, other, storetest.Event(1, mark))
		})
		return at
	})
}

func TestAStreamThatIsCatchingUpEndsWithItsToken(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(storetest.Rollout("prod", rollout.Running))
	c.Log("prod", slices.Repeat([]audit.Event{storetest.Event(1, "earlier")}, 2*service.MaxLimit)...)
	slow := c.stall()
	slow.next()
	c.SQL(`UPDATE api_tokens SET revoked_at = now()`)
	c.Log("prod", storetest.Event(1, "afterwards"))
	for slow.lines.Scan() {
		if strings.Contains(slow.lines.Text(), "afterwards") {
			t.Fatal("a revoked token got a later event")
		}
	}
}
