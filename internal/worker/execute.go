package worker

import (
	"cmp"
	"context"
	"maps"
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
	var cutoff, decidedAt time.Time
	err := l.store.InCluster(ctx, l.Name, func(tx *store.Tx) (err error) {
		cutoff, decidedAt = time.Now().Add(callWindow), tx.Now()
		if err := tx.HoldLease(ctx, l.lease); err != nil {
			return err
		}
		decision, err = decide(ctx, tx, seen)
		return err
	})
	if err != nil {
		return err
	}
	l.report(decision.Events)
	l.eyes.wanted = l.eyes.wanted || decision.WantsFreshGroups
	l.eyes.registrationsWanted = l.eyes.registrationsWanted || decision.WantsRegistrations
	stepped := slices.ContainsFunc(decision.Rollout.Nodes, func(n rollout.Node) bool { return n.Since.Equal(decidedAt) })
	if decision.WantsFreshGroups && stepped {
		l.eyes.hurry()
	}
	if len(decision.Actions) == 0 {
		return nil
	}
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
func decide(ctx context.Context, tx *store.Tx, seen observation) (rollout.Decision, error) {
	r, debtor, err := due(ctx, tx)
	if err != nil || cmp.Or(r, debtor) == nil {
		return rollout.Decision{}, err
	}
	if seen.failure != "" && (r == nil || !stopping(r.State) || !seen.hasKube) {
		if r == nil {
			return rollout.Decision{}, nil
		}
		events := r.Stall(seen.failure, tx.Now())
		return rollout.Decision{Events: events}, save(ctx, tx, r, events...)
	}
	if debtor != nil && r != nil && r.State.Executing() {
		if err := save(ctx, tx, debtor, r.Inherit(debtor, tx.Now())); err != nil {
			return rollout.Decision{}, err
		}
	}
	decision := rollout.Decide(fleet.NewIndex(seen.Snapshot), cmp.Or(r, debtor), tx.Now())
	return decision, save(ctx, tx, &decision.Rollout, decision.Events...)
}

func save(ctx context.Context, tx *store.Tx, r *rollout.Rollout, events ...audit.Event) error {
	if err := tx.Save(ctx, r); err != nil {
		return err
	}
	return tx.Append(ctx, events...)
}

func (l *leader) perform(ctx context.Context, actions []rollout.Action, cutoff time.Time) []error {
	f := fence{store: l.store, lease: l.lease, cutoff: cutoff}
	ctx, cancel := f.bound(ctx)
	defer cancel()
	results := make([]error, len(actions))
	var calls sync.WaitGroup
	for i, action := range actions {
		calls.Go(func() {
			_, results[i] = call(ctx, l.log, func(ctx context.Context) (struct{}, error) {
				return struct{}{}, act.Perform(ctx, fencedCloud{l.Cloud, f}, fencedCluster{l.Cluster, f}, action)
			})
		})
	}
	calls.Wait()
	return results
}

// record waits out a short absence of the database, as the results are known nowhere
// else. If it fails, the next decision finds intents with no result and doubts them.
func (l *leader) record(ctx context.Context, decision rollout.Decision, results []error) error {
	ctx, cancel := context.WithTimeout(ctx, store.LeaseTTL)
	defer cancel()
	for again := false; ; again = true {
		var events []audit.Event
		err := l.store.InCluster(ctx, l.Name, func(tx *store.Tx) error {
			if err := tx.HoldLease(ctx, l.lease); err != nil {
				return err
			}
			// A person may have stopped it meanwhile, and a try whose reply was lost may have committed.
			r, err := tx.Rollout(ctx, decision.Rollout.ID)
			if err != nil || again && !awaitsResults(r) {
				return err
			}
			for i, result := range results {
				events = append(events, r.Record(decision.Actions[i], result, tx.Now()))
			}
			return save(ctx, tx, r, events...)
		})
		if err == nil {
			l.report(events)
		}
		if !store.Unreachable(err) || !sleep(ctx, 2*breather) {
			return err
		}
	}
}

func awaitsResults(r *rollout.Rollout) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.Attempts)), func(a rollout.Attempt) bool { return a.Outcome == "" })
}
