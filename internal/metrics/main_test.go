package metrics_test

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/metrics"
	"github.com/noderoll/noderoll/internal/notify"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

var unheard = slog.New(slog.DiscardHandler)

// replica has the clusters prod and staging.
type replica struct {
	*storetest.DB
	*metrics.Metrics
	t testing.TB
}

func newReplica(t testing.TB, db *storetest.DB) replica {
	r := replica{db, metrics.New(), t}
	r.Follow(db.Store, []string{"prod", "staging"}, oneAilingWebhook{}, unheard)
	return r
}

type oneAilingWebhook struct{}

func (oneAilingWebhook) Health(context.Context) ([]notify.Health, error) {
	return []notify.Health{{Name: "hook", Pending: 5, Failing: 2, GivenUp: 1, OldestPending: storetest.Epoch}}, nil
}

func (r replica) text() string {
	r.t.Helper()
	answer := httptest.NewRecorder()
	r.Open().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	if answer.Code != http.StatusOK {
		r.t.Fatalf("got %d: %s", answer.Code, answer.Body)
	}
	return answer.Body.String()
}

// scrape is by series, as the text format spells it.
type scrape map[string]float64

func (r replica) scrape() scrape {
	r.t.Helper()
	all := scrape{}
	for line := range strings.Lines(r.text()) {
		if space := strings.LastIndexByte(line, ' '); line[0] != '#' {
			all[line[:space]] = must(strconv.ParseFloat(strings.TrimSpace(line[space:]), 64))
		}
	}
	return all
}

func (r replica) want(wanted scrape) {
	r.t.Helper()
	all := r.scrape()
	for series, want := range wanted {
		if got, found := all[series]; !found || got != want {
			r.t.Errorf("%s is %v (found: %t), want %v", series, got, found, want)
		}
	}
}

func (r replica) wantNone(prefixes ...string) {
	r.t.Helper()
	for series := range r.scrape() {
		for _, prefix := range prefixes {
			if strings.HasPrefix(series, prefix) {
				r.t.Errorf("%s should be left out", series)
			}
		}
	}
}

func (r replica) edit(id int64, edit func(*rollout.Rollout)) {
	r.t.Helper()
	stored := r.Get(id)
	edit(stored)
	r.Change(stored.Plan.Cluster, func(ctx context.Context, tx *store.Tx) error { return tx.Save(ctx, stored) })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
