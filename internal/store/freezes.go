package store

import (
	"context"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Freezes are those in force, that of all clusters first.
type Freezes []rollout.Freeze

// Over returns the freeze that holds a cluster, or nil.
func (all Freezes) Over(cluster string) *rollout.Freeze {
	for i := range all {
		if all[i].Cluster == "" || all[i].Cluster == cluster {
			return &all[i]
		}
	}
	return nil
}

// Freezes lists the freezes in force.
func (s *Store) Freezes(ctx context.Context) (Freezes, error) { return readFreezes(ctx, s.queries) }

// Freeze returns the freeze that holds the transaction's cluster, or nil.
func (tx *Tx) Freeze(ctx context.Context) (*rollout.Freeze, error) {
	all, err := readFreezes(ctx, tx.queries)
	return all.Over(tx.cluster), err
}

// AddFreeze freezes the transaction's cluster, or all if that is "". It reports false,
// and changes nothing, if there is such a freeze already.
func (tx *Tx) AddFreeze(ctx context.Context, by audit.Actor, reason string) (added bool, err error) {
	actor, err := document(by)
	if err != nil {
		return false, err
	}
	rows, err := tx.queries.InsertFreeze(ctx, db.InsertFreezeParams{Cluster: tx.cluster, Actor: actor, FrozenAt: tx.now, Reason: text(reason)})
	return rows > 0, err
}

// RemoveFreeze undoes AddFreeze, and reports whether there was a freeze to lift.
func (tx *Tx) RemoveFreeze(ctx context.Context) (removed bool, err error) {
	rows, err := tx.queries.DeleteFreeze(ctx, tx.cluster)
	return rows > 0, err
}

func readFreezes(ctx context.Context, queries *db.Queries) (Freezes, error) {
	rows, err := queries.ListFreezes(ctx)
	if err != nil {
		return nil, err
	}
	all := make(Freezes, len(rows))
	for i, row := range rows {
		all[i] = rollout.Freeze{Cluster: row.Cluster, At: row.FrozenAt.UTC(), Reason: row.Reason}
		if err := decode(row.Actor, &all[i].By); err != nil {
			return nil, err
		}
	}
	return all, nil
}
