package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Rollout returns one of the cluster's rollouts, or ErrNotFound.
func (tx *Tx) Rollout(ctx context.Context, id int64) (*rollout.Rollout, error) {
	return decodeRollout(tx.queries.GetClusterRollout(ctx, db.GetClusterRolloutParams{Cluster: tx.cluster, ID: id}))
}

// Open returns the rollout that has yet to start, or nil.
func (tx *Tx) Open(ctx context.Context) (*rollout.Rollout, error) {
	return optionalRollout(tx.queries.GetOpenRollout(ctx, tx.cluster))
}

// Executing returns the rollout that has started and not ended, or nil.
func (tx *Tx) Executing(ctx context.Context) (*rollout.Rollout, error) {
	return optionalRollout(tx.queries.GetExecutingRollout(ctx, tx.cluster))
}

// Debtor returns the latest ended rollout whose ledger has an entry, or nil.
func (tx *Tx) Debtor(ctx context.Context) (*rollout.Rollout, error) {
	return optionalRollout(tx.queries.GetDebtorRollout(ctx, tx.cluster))
}

// LatestFor returns the latest rollout, in any state, whose plan has the group,
// or nil.
func (tx *Tx) LatestFor(ctx context.Context, group string) (*rollout.Rollout, error) {
	return optionalRollout(tx.queries.GetLatestRolloutFor(ctx, db.GetLatestRolloutForParams{Cluster: tx.cluster, GroupName: text(group)}))
}

// Insert stores a new rollout and sets its ID.
func (tx *Tx) Insert(ctx context.Context, r *rollout.Rollout) error {
	plan, errPlan := document(r.Plan)
	row, errRow := tx.encodeRollout(r)
	if err := errors.Join(errPlan, errRow); err != nil {
		return err
	}
	groups := r.Plan.GroupNames()
	for i := range groups {
		groups[i] = text(groups[i])
	}
	id, err := tx.queries.InsertRollout(ctx, db.InsertRolloutParams{
		Cluster: row.Cluster, State: row.State, Plan: plan, PlanDigest: r.Digest, GroupNames: groups,
		Approvals: row.Approvals, Progress: row.Progress, Ledger: row.Ledger,
		CreatedAt: r.CreatedAt, StartedAt: row.StartedAt, EndedAt: row.EndedAt,
	})
	if err != nil {
		return fmt.Errorf("store a rollout of cluster %s: %w", tx.cluster, err)
	}
	r.ID, tx.changed = id, true
	return nil
}

// Save stores everything but the plan and its digest. If nothing differs it
// writes nothing and wakes nobody.
func (tx *Tx) Save(ctx context.Context, r *rollout.Rollout) error {
	if r.ID == 0 || r.Plan.Cluster != tx.cluster {
		return fmt.Errorf("save rollout %d of cluster %s: %w", r.ID, tx.cluster, ErrNotFound)
	}
	row, err := tx.encodeRollout(r)
	if err != nil {
		return err
	}
	written, err := tx.queries.UpdateRollout(ctx, row)
	if err != nil {
		return fmt.Errorf("save rollout %d: %w", r.ID, err)
	}
	tx.changed = tx.changed || written > 0
	return nil
}

func (tx *Tx) encodeRollout(r *rollout.Rollout) (db.UpdateRolloutParams, error) {
	row := db.UpdateRolloutParams{
		ID: r.ID, Cluster: tx.cluster, State: string(r.State), StartedAt: nullTime(r.StartedAt), EndedAt: nullTime(r.EndedAt),
		Approvals: []byte("[]"), Ledger: []byte("{}"),
	}
	var errProgress, errApprovals, errLedger error
	row.Progress, errProgress = document(r.Progress)
	if len(r.Approvals) > 0 {
		row.Approvals, errApprovals = document(r.Approvals)
	}
	if len(r.Ledger) > 0 {
		row.Ledger, errLedger = document(r.Ledger)
	}
	return row, errors.Join(errProgress, errApprovals, errLedger)
}

func decodeRollout(row db.Rollout, err error) (*rollout.Rollout, error) {
	if err != nil {
		return nil, orNotFound(err)
	}
	r := &rollout.Rollout{
		ID: row.ID, State: rollout.State(row.State), Digest: row.PlanDigest,
		CreatedAt: row.CreatedAt.UTC(), StartedAt: timeOrZero(row.StartedAt), EndedAt: timeOrZero(row.EndedAt),
	}
	err = errors.Join(
		json.Unmarshal(row.Plan, &r.Plan), json.Unmarshal(row.Approvals, &r.Approvals),
		json.Unmarshal(row.Progress, &r.Progress), json.Unmarshal(row.Ledger, &r.Ledger),
	)
	if err != nil {
		return nil, fmt.Errorf("read rollout %d: %w", row.ID, err)
	}
	return r, nil
}

func optionalRollout(row db.Rollout, err error) (*rollout.Rollout, error) {
	r, err := decodeRollout(row, err)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	}
	return r, err
}
