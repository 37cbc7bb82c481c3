package worker_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

// journal shows the promise checker what Postgres holds of one cluster. It is also
// read during clean-up, when the test's context has ended.
type journal struct {
	t     *testing.T
	store *store.Store
	scope store.Scope
	// latest caps the times of events, for a model whose clock trails the database's.
	latest func() time.Time
	// known and newest are as of the checker's latest look.
	known  []audit.Event
	newest *rollout.Rollout
}

func (j *journal) Events(skip int) []audit.Event {
	for limit := 2; ; limit *= 16 {
		newest, err := j.store.Events(context.Background(), j.scope, store.EventFilter{}, store.Window{Limit: limit})
		if err != nil {
			j.t.Error(err)
		}
		news := slices.DeleteFunc(newest, func(e audit.Event) bool { return len(j.known) > 0 && e.ID <= j.known[len(j.known)-1].ID })
		if len(news) < limit {
			for i := range news {
				if latest := j.latest(); news[i].At.After(latest) {
					news[i].At = latest
				}
			}
			slices.Reverse(news)
			j.known = append(j.known, news...)
			return j.known[skip:]
		}
	}
}

func (j *journal) Rollouts() []*rollout.Rollout {
	rollouts, err := wholeRollouts(context.Background(), j.store, j.scope)
	if err != nil {
		j.t.Error(err)
	}
	if len(rollouts) > 0 {
		j.newest = rollouts[0]
	}
	slices.Reverse(rollouts)
	return rollouts
}

// wholeRollouts has the newest first.
func wholeRollouts(ctx context.Context, st *store.Store, scope store.Scope) ([]*rollout.Rollout, error) {
	listed, err := st.Synopses(ctx, scope, "", store.Window{Limit: 100})
	rollouts := make([]*rollout.Rollout, len(listed))
	for i := 0; i < len(listed) && err == nil; i++ {
		rollouts[i], err = st.Rollout(ctx, listed[i].ID)
	}
	return rollouts, err
}
