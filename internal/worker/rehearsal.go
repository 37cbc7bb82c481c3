package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
)

const (
	// A plan's comparisons get compareTimeout, and a second more for each group.
	compareTimeout = 20 * time.Second
	// compareAgain is how many intervals pass before a comparison that failed is repeated.
	compareAgain = 15
)

// rehearsal is one attempt at a rollout's forecast.
type rehearsal struct {
	occasion occasion
	cancel   context.CancelFunc
	// Once done is closed, others may read what follows it.
	done      chan struct{}
	restUntil time.Time
	memory
}

// memory is what a rehearsal hands on to the next of its rollout.
type memory struct {
	changes    []forecast.Change
	comparedAt time.Time
	// failure is the error that the log has already.
	failure string
}

// run waits for the previous rehearsal, if any, whose forecast must not be stored later.
func (f *forecaster) run(ctx context.Context, r, previous *rehearsal, scene forecast.Scene) {
	defer close(r.done)
	if previous != nil {
		<-previous.done
		r.memory = previous.memory
	}
	began := time.Now()
	err := contain(f.log, func() error { return f.foresee(ctx, &r.memory, scene) })
	took := time.Since(began)
	r.restUntil = began.Add(max(f.interval, (1+restFactor)*took))
	switch {
	case err == nil:
		r.failure = ""
		f.log.Debug("rehearsed a rollout", "rollout", scene.Rollout.ID, "took", took)
	case ctx.Err() == nil && err.Error() != r.failure:
		r.failure = err.Error()
		f.log.Warn("cannot bring a forecast up to date; the rollout is not affected", "rollout", scene.Rollout.ID, "error", err)
	}
}

func (f *forecaster) foresee(ctx context.Context, m *memory, scene forecast.Scene) (err error) {
	r := scene.Rollout
	f.compare(ctx, m, r.Plan)
	scene.Changes = m.changes
	if scene.History, err = f.store.Measures(ctx, r.Plan.Cluster, r.Plan.GroupNames()); err != nil {
		return fmt.Errorf("read the groups' history: %w", err)
	}
	result, err := call(ctx, f.log, func(ctx context.Context) (result *forecast.Forecast, err error) {
		f.turns.run(ctx, func(yield func()) {
			scene.Yield = yield
			result, err = f.rehearse(ctx, scene)
		})
		return result, err
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		result = forecast.Failed(scene, err)
	}
	return errors.Join(err, f.store.SaveForecast(ctx, f.lease, r.ID, result))
}

// compare asks AWS once, since neither a plan nor a version of a template changes.
func (f *forecaster) compare(ctx context.Context, m *memory, plan rollout.Plan) {
	failed := slices.ContainsFunc(m.changes, func(c forecast.Change) bool { return c.Error != "" })
	if !m.comparedAt.IsZero() && (!failed || time.Since(m.comparedAt) < compareAgain*f.interval) {
		return
	}
	bounded, cancel := context.WithTimeout(ctx, compareTimeout+time.Duration(len(plan.Groups))*time.Second)
	defer cancel()
	if changes := forecast.Changes(bounded, containedComparer{f}, plan); ctx.Err() == nil {
		m.changes, m.comparedAt = changes, time.Now()
	}
}

// containedComparer turns an adapter that hangs or panics into a change with an error.
type containedComparer struct{ *forecaster }

func (c containedComparer) CompareLaunches(ctx context.Context, from, to fleet.Launch) ([]fleet.Difference, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return call(ctx, c.log, func(ctx context.Context) ([]fleet.Difference, error) { return c.cloud.CompareLaunches(ctx, from, to) })
}
