package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Rollout returns one of the cluster's rollouts, or ErrNotFound. Like those of Open,
// Executing and Debtor it is the caller's to change, all but its plan.
func (tx *Tx) Rollout(ctx context.Context, id int64) (*rollout.Rollout, error) {
	return copyOf(tx.find(ctx, id))
}

// Open returns the rollout that has yet to start, or nil.
func (tx *Tx) Open(ctx context.Context) (*rollout.Rollout, error) {
	return tx.latestUnfinished(ctx, rollout.State.Open)
}

// Executing returns the rollout that has started and not ended, or nil.
func (tx *Tx) Executing(ctx context.Context) (*rollout.Rollout, error) {
	return tx.latestUnfinished(ctx, rollout.State.Executing)
}

// Debtor returns the latest ended rollout whose ledger has an entry, or nil.
func (tx *Tx) Debtor(ctx context.Context) (*rollout.Rollout, error) {
	return tx.latestUnfinished(ctx, rollout.State.Ended)
}

// Latest returns, for each of the groups that a plan has had, the latest such rollout
// in any state. They are shared, and must not be changed.
func (tx *Tx) Latest(ctx context.Context, groups []string) (map[string]*rollout.Rollout, error) {
	heads, err := tx.queries.ListLatestHeads(ctx, db.ListLatestHeadsParams{Cluster: tx.cluster, GroupNames: texts(groups)})
	if err != nil {
		return nil, err
	}
	latest := make(map[string]*rollout.Rollout, len(heads))
	for _, head := range heads {
		stored, err := tx.load(ctx, head.ID, head.Revision)
		if err != nil {
			return nil, err
		}
		latest[head.GroupName] = stored.value.Rollout
	}
	return latest, nil
}

func (tx *Tx) latestUnfinished(ctx context.Context, fits func(rollout.State) bool) (*rollout.Rollout, error) {
	if tx.unfinished == nil {
		heads, err := tx.queries.ListUnfinishedHeads(ctx, []string{tx.cluster})
		if err != nil {
			return nil, err
		}
		tx.unfinished = &heads
	}
	for _, head := range slices.Backward(*tx.unfinished) {
		if fits(rollout.State(head.State)) {
			return copyOf(tx.load(ctx, head.ID, head.Revision))
		}
	}
	return nil, nil
}

func (tx *Tx) find(ctx context.Context, id int64) (storedRollout, error) {
	if stored, seen := tx.stored[id]; seen {
		return stored, nil
	}
	head, err := tx.queries.GetHead(ctx, id)
	if err != nil {
		return storedRollout{}, orNotFound(err)
	}
	if head.Cluster != tx.cluster {
		return storedRollout{}, ErrNotFound
	}
	return tx.load(ctx, id, head.Revision)
}

func (tx *Tx) load(ctx context.Context, id int64, revision pgtype.UUID) (stored storedRollout, err error) {
	if stored = tx.stored[id]; stored.revision == revision {
		return stored, nil
	}
	if stored, err = tx.store.load(ctx, tx.queries, id, revision); err == nil {
		tx.stored[id] = stored
	}
	return stored, err
}

// Heed has the rollout, which may be nil, heed the approval rules, any freeze and the
// revocation of its approvers, and stores what that changes.
func (tx *Tx) Heed(ctx context.Context, r *rollout.Rollout, rules rollout.Rules) ([]audit.Event, error) {
	if r == nil {
		return nil, nil
	}
	freeze, err := tx.Freeze(ctx)
	if err != nil {
		return nil, err
	}
	events, err := tx.withdrawRevoked(ctx, r)
	if err != nil {
		return nil, err
	}
	if events = append(events, r.Heed(rules, freeze, tx.now)...); len(events) == 0 {
		return nil, nil
	}
	if err := tx.Save(ctx, r); err != nil {
		return nil, err
	}
	return events, tx.Append(ctx, events...)
}
