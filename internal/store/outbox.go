package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
)

// Change is what one transaction has added to the audit log.
type Change struct {
	// Events are as stored, with their ids.
	Events []audit.Event
	// Rollouts are those that the events name, as the transaction leaves them. They are
	// shared, and only to be read.
	Rollouts map[int64]*rollout.Rollout
}

// Outbox runs last in each transaction that has events. What it writes commits with them.
type Outbox func(context.Context, pgx.Tx, Change) error

// SetOutbox must come before the store is shared.
func (s *Store) SetOutbox(outbox Outbox) { s.outbox = outbox }

// NewPool returns a few more connections to the database, for work that must not compete
// with a rollout for the store's own. The caller closes it.
func (s *Store) NewPool(ctx context.Context, size int32) (*pgxpool.Pool, error) {
	config := s.pool.Config()
	config.MinConns, config.MinIdleConns, config.MaxConns = 0, 0, size
	return pgxpool.NewWithConfig(ctx, config)
}

// Conn is for the outbox's own tables, so that a change to them commits with its event.
func (tx *Tx) Conn() pgx.Tx { return tx.conn }

func (tx *Tx) announce(ctx context.Context) error {
	if tx.store.outbox == nil || len(tx.appended) == 0 {
		return nil
	}
	change := Change{Events: tx.appended, Rollouts: map[int64]*rollout.Rollout{}}
	for _, e := range tx.appended {
		if e.RolloutID == 0 || change.Rollouts[e.RolloutID] != nil {
			continue
		}
		if stored, err := tx.find(ctx, e.RolloutID); err == nil {
			change.Rollouts[e.RolloutID] = stored.value.Rollout
		} else if !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	return tx.store.outbox(ctx, tx.conn, change)
}
