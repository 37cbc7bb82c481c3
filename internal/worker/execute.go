package worker

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

// execute takes one step: decide, store the intents, act, store the results.
func (l *leader) execute(ctx context.Context, seen observation) error {
	var decision rollout.Decision
	var cutoff time.Time
	err := l.store.InCluster(ctx, l.Name, func(tx *store.Tx) (err error) {
		cutoff = time.Now().Add(callWindow)
		if err := tx.HoldLease(ctx, l.lease); err != nil {
			return err
		}
		decision, err = l.decide(ctx, tx, seen)
		return err
	})
	if err != nil {
		return err
	}
	l.report(decision.Events)
	l.eyes.wanted = l.eyes.wanted || decision.WantsFreshGroups
	stepped := slices.ContainsFunc(decision.Rollout.Nodes, func(n rollout.Node) bool { return !n.Since.Before(seen.startedAt) })
	if decision.WantsFreshGroups && stepped {
		l.eyes.hurry()
	}
	if len(decision.Actions) == 0 {
		return nil
	}
	// A shutdown lets the calls finish, so that their results are known.
	ctx = context.WithoutCancel(ctx)
	results := l.perform(ctx, decision.Actions, cutoff)
	for i, result := range results {
		if decision.Actions[i].Kind.OnCloud() && !fleet.IsRefused(result) {
			l.eyes.hurry()
		}
	}
	return l.record(ctx, decision, results)
}

// decide runs under the cluster's lock, so no command can come between the state
// that it reads and the intents that it stores.
func (l *leader) decide(ctx context.Context, tx *store.Tx, seen observation) (rollout.Decision, error) {
	now := time.Now()
	r, debtor, err := due(ctx, tx)
	if err != nil || cmp.Or(r, debtor) == nil {
		return rollout.Decision{}, err
	}
	// A pause or an abort takes its marks off the nodes even while AWS is away.
	stopping := r != nil && (r.State == rollout.Paused || r.State == rollout.Aborting)
	if seen.failure != "" && (!stopping || !seen.hasKube) {
		if r == nil {
			return rollout.Decision{}, nil
		}
		r.Stall(seen.failure, now)
		return rollout.Decision{}, tx.Save(ctx, r)
	}
	if debtor != nil && r != nil && r.State.Executing() {
		if err := save(ctx, tx, debtor, r.Inherit(debtor, now)); err != nil {
			return rollout.Decision{}, err
		}
	}
	decision := rollout.Decide(seen.Snapshot, cmp.Or(r, debtor), now)
	return decision, save(ctx, tx, &decision.Rollout, decision.Events...)
}

func save(ctx context.Context, tx *store.Tx, r *rollout.Rollout, events ...audit.Event) error {
	if err := tx.Save(ctx, r); err != nil {
		return err
	}
	return tx.Append(ctx, events...)
}

func (l *leader) perform(ctx context.Context, actions []rollout.Action, cutoff time.Time) []error {
	ctx, cancel := context.WithDeadline(ctx, cutoff)
	defer cancel()
	results := make([]error, len(actions))
	var calls sync.WaitGroup
	for i, action := range actions {
		calls.Go(func() { results[i] = act.Perform(ctx, l.Cloud, l.Cluster, action) })
	}
	calls.Wait()
	return results
}

// record loads the rollout again, since a person may have stopped it meanwhile.
// If it fails, the next decision finds intents with no result and doubts them.
func (l *leader) record(ctx context.Context, decision rollout.Decision, results []error) error {
	ctx, cancel := context.WithTimeout(ctx, farewell)
	defer cancel()
	return l.store.InCluster(ctx, l.Name, func(tx *store.Tx) error {
		if err := tx.HoldLease(ctx, l.lease); err != nil {
			return err
		}
		r, err := tx.Rollout(ctx, decision.Rollout.ID)
		if err != nil {
			return err
		}
		events := make([]audit.Event, len(results))
		for i, result := range results {
			events[i] = r.Record(decision.Actions[i], result, time.Now())
		}
		l.report(events)
		return save(ctx, tx, r, events...)
	})
}
