package worker

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

// restFactor is how many times as long as a rehearsal took it is until the next.
const restFactor = 5

type rehearser func(context.Context, forecast.Scene) (*forecast.Forecast, error)

// forecaster keeps the forecasts of a cluster's open plan and executing rollout up to
// date, during one term. Its methods are for the leader's goroutine, and only stop blocks.
type forecaster struct {
	store    *store.Store
	lease    store.Lease
	cloud    forecast.Comparer
	interval time.Duration
	log      *slog.Logger
	turns    turns
	rehearse rehearser

	// offered and latest are by rollout id.
	offered map[int64]forecast.Scene
	latest  map[int64]*rehearsal
	running sync.WaitGroup
}

// offer takes a rollout with a snapshot that was read for it.
func (f *forecaster) offer(scene forecast.Scene) {
	if scene.Rollout.Plan.ReadInFull(scene.Snapshot.Groups) {
		f.offered[scene.Rollout.ID] = scene
	}
}

// keepOnly cancels the rehearsals of all other rollouts, and of those with no future.
func (f *forecaster) keepOnly(rollouts ...*rollout.Rollout) {
	pointless := func(id int64) bool {
		return !slices.ContainsFunc(rollouts, func(r *rollout.Rollout) bool { return r != nil && r.ID == id && hasFuture(r) })
	}
	maps.DeleteFunc(f.offered, func(id int64, _ forecast.Scene) bool { return pointless(id) })
	for id, r := range f.latest {
		if pointless(id) {
			r.cancel()
			delete(f.latest, id)
		}
	}
}

func hasFuture(r *rollout.Rollout) bool { return !r.State.Ended() && !r.Void() }

// refresh begins those of the offered rehearsals that are due, and drops the others.
func (f *forecaster) refresh(ctx context.Context) {
	for id, scene := range f.offered {
		delete(f.offered, id)
		previous, now := f.latest[id], occasionOf(scene.Rollout)
		if previous != nil && previous.occasion == now && (!closed(previous.done) || time.Now().Before(previous.restUntil)) {
			continue
		}
		if previous != nil {
			previous.cancel()
		}
		ctx, cancel := context.WithCancel(ctx)
		next := &rehearsal{occasion: now, cancel: cancel, done: make(chan struct{})}
		f.latest[id] = next
		f.running.Go(func() {
			defer cancel()
			f.run(ctx, next, previous, scene)
		})
	}
}

// stop ends every rehearsal.
func (f *forecaster) stop() {
	f.keepOnly()
	f.running.Wait()
}

// occasion changes when a forecast becomes wrong, and not merely older.
type occasion struct {
	state rollout.State
	orders
}

func occasionOf(r *rollout.Rollout) occasion {
	if r.State.Open() {
		// A plan is rehearsed as approved either way.
		return occasion{rollout.Approved, ordersOf(r)}
	}
	return occasion{r.State, ordersOf(r)}
}
