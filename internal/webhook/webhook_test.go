package webhook_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/config"
	"github.com/noderoll/noderoll/internal/notify"
	"github.com/noderoll/noderoll/internal/notify/notifytest"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/internal/webhook"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var keys = [][]byte{[]byte(strings.Repeat("new", 8)), []byte(strings.Repeat("old", 8))}

func hookTo(address string) *webhook.Webhook {
	return webhook.New(config.Webhook{Name: "w", URL: address + "/hunter2?key=hunter2", Keys: keys, Events: []audit.Pattern{"*"}}, "https://noderoll.example.com")
}

func serve(t *testing.T, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

// delivering runs a courier with one webhook.
func delivering(t *testing.T, handle http.HandlerFunc) (*storetest.DB, *notify.Courier) {
	t.Parallel()
	d := storetest.New(t)
	c := notifytest.Open(t, d.Store, hookTo(serve(t, handle)))
	notifytest.Run(t, c)
	return d, c
}

type request struct {
	header http.Header
	body   []byte
}

func TestEachAttemptIsSignedAfreshUnderTheSameID(t *testing.T) {
	requests, count := make(chan request, 10), atomic.Int32{}
	d, _ := delivering(t, func(w http.ResponseWriter, r *http.Request) {
		if count.Add(1) == 1 {
			w.WriteHeader(http.StatusInternalServerError)
		}
		requests <- request{r.Header, must(io.ReadAll(r.Body))}
	})
	r := d.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	event := storetest.Event(r.ID, "rollout.planned")
	event.Reason = "\"quoted\" <b>\n\x1b[2J"
	d.Log("prod", event)
	first, second := storetest.Receive(t, requests), storetest.Receive(t, requests)

	for _, got := range []request{first, second} {
		for _, key := range keys {
			if err := must(standardwebhooks.NewWebhookRaw(key)).Verify(got.body, got.header); err != nil {
				t.Error(err)
			}
		}
		if must(standardwebhooks.NewWebhookRaw([]byte("another key"))).Verify(got.body, got.header) == nil {
			t.Error("another key verifies it")
		}
	}
	if first.header.Get("webhook-id") != second.header.Get("webhook-id") || first.header.Get("webhook-timestamp") >= second.header.Get("webhook-timestamp") {
		t.Errorf("want the same id at a later time:\n%v\n%v", first.header, second.header)
	}
	want := fmt.Sprintf(`{"type":"rollout.planned","timestamp":"2025-03-01T12:00:00Z","data":{"event":{"id":1,"at":"2025-03-01T12:00:00Z","cluster":"prod","rollout_id":1,`+
		`"actor":{"id":"noderoll","name":"noderoll","channel":"worker"},"action":"rollout.planned","message":"It happened","reason":%s},`+
		`"rollout":{"id":1,"cluster":"prod","state":"awaiting_approval","plan_digest":%q,"summary":%q,`+
		`"tally":{"total":2,"removed":0,"gone":0,"in_flight":0,"blocked":0,"skipped":0},"needs_attention":false,"url":"https://noderoll.example.com/rollouts/1"}}}`,
		must(json.Marshal(event.Reason)), r.Digest, r.Summary())
	if diff := cmp.Diff([]string{want, want}, []string{string(first.body), string(second.body)}); diff != "" {
		t.Error(diff)
	}

	// The same event, with the same number, in another installation.
	other := storetest.New(t)
	notifytest.Run(t, notifytest.Open(t, other.Store, hookTo(serve(t, func(_ http.ResponseWriter, r *http.Request) { requests <- request{header: r.Header} }))))
	other.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	other.Log("prod", event)
	if id := storetest.Receive(t, requests).header.Get("webhook-id"); id == first.header.Get("webhook-id") {
		t.Errorf("both installations sent %s", id)
	}
}

func TestFilters(t *testing.T) {
	t.Parallel()
	var notices []notify.Notice
	for _, text := range []string{"prod rollout.paused", "prod node.skip", "prod node.skipped", "staging rollout.paused", " token.created"} {
		cluster, action, _ := strings.Cut(text, " ")
		notices = append(notices, notify.Notice{Key: strconv.Itoa(len(notices)), Event: audit.Event{Cluster: cluster, Action: action}})
	}
	for want, settings := range map[string]config.Webhook{
		"01234": {Events: []audit.Pattern{"*", "rollout"}},
		"012":   {Events: []audit.Pattern{"*"}, Clusters: []string{"prod"}},
		"013":   {Events: []audit.Pattern{"rollout.*", "node.skip"}},
		"3":     {Events: []audit.Pattern{"rollout"}, Clusters: []string{"staging"}},
	} {
		got := ""
		for _, n := range webhook.New(settings, "").Select(notices) {
			got += n.Key
		}
		if got != want {
			t.Errorf("%+v selects %q, want %q", settings, got, want)
		}
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	t.Parallel()
	longAgo := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		value, date string
		want        time.Duration
	}{
		"seconds":             {value: "7200", want: 2 * time.Hour},
		"a date":              {value: time.Now().Add(3 * time.Hour).UTC().Format(http.TimeFormat), want: 3 * time.Hour},
		"by the wrong clock":  {value: longAgo.Add(time.Hour).Format(http.TimeFormat), date: longAgo.Format(http.TimeFormat), want: time.Hour},
		"more than is agreed": {value: strings.Repeat("9", 30), want: 24 * time.Hour},
		"a past date":         {value: longAgo.Format(http.TimeFormat)},
		"nonsense":            {value: "-5"},
	} {
		t.Run(name, func(t *testing.T) {
			d, courier := delivering(t, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Retry-After", c.value)
				if c.date != "" {
					w.Header().Set("Date", c.date)
				}
				w.WriteHeader(http.StatusTooManyRequests)
			})
			d.Log("prod", storetest.Event(0, "scan.failed"))
			held := notifytest.Await(t, courier, "webhook:w", func(h notify.Health) bool { return h.Failing == 1 }).HeldUntil
			if got := max(time.Until(held), 0).Round(time.Hour); got != c.want || held.IsZero() != (c.want == 0) {
				t.Errorf("held for %s, want %s", got, c.want)
			}
		})
	}
}

func TestGoneDisablesTheWebhook(t *testing.T) {
	d, c := delivering(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) })
	d.Log("prod", storetest.Event(0, "scan.failed"))
	notifytest.Await(t, c, "webhook:w", func(h notify.Health) bool { return h.Condition == notify.Disabled && h.GivenUp == 1 })
}

func TestFailuresAreExplainedWithoutTheURLOrTheReceiversWords(t *testing.T) {
	t.Parallel()
	raw := func(answer string) string {
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			conn, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(conn, answer)
			_ = conn.Close()
		})
	}
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") })
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	for address, want := range map[string]string{
		raw("HTTP/1.1 404 hunter2\r\n\r\nno page hunter2"):                       "answered 404 Not Found",
		raw("HTTP/1.1 307 Moved\r\nLocation: " + elsewhere + "/hunter2\r\n\r\n"): "redirects are not followed",
		raw("HTTP/1.1 301 Moved\r\nLocation: ://hunter2\r\n\r\n"):                "no valid HTTP answer",
		raw("hunter2\r\n"): "no valid HTTP answer",
		raw("HTTP/1.1 200 OK\r\nLong: " + strings.Repeat("hunter2", 20_000) + "\r\n\r\n"): "the receiver",
		raw(""):       "hung up without answering",
		untrusted.URL: "unknown authority",
		strings.Replace(elsewhere, "http", "https", 1): "does not speak TLS",
	} {
		err := hookTo(address).Deliver(t.Context(), notify.Notice{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), "127.0.0.1") {
			t.Errorf("want %q and no secret, got: %v", want, err)
		}
	}
}

func TestAnAnswerIsBoundedInTimeAndSize(t *testing.T) {
	t.Parallel()
	endless := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; _, err = w.Write(make([]byte, 4096)) {
			continue
		}
	})
	if err := hookTo(endless).Deliver(t.Context(), notify.Notice{}); err != nil {
		t.Error(err)
	}
	silent := serve(t, func(http.ResponseWriter, *http.Request) { <-t.Context().Done() })
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := hookTo(silent).Deliver(ctx, notify.Notice{}); err == nil || err.Error() != "the receiver did not answer in time" {
		t.Errorf("got %v", err)
	}
}
