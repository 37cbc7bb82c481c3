package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// ErrBusy is returned when a cluster's lock was not to be had in time.
var ErrBusy = errors.New("timed out waiting for the cluster's lock")

// A holder that falls silent, or stops reading a reply, is disconnected before
// LeaseTTL is up, and a waiter outlasts it. Read committed lets each statement
// see what the previous holder of the lock wrote.
const begin = `BEGIN ISOLATION LEVEL READ COMMITTED;
SET LOCAL idle_in_transaction_session_timeout = '10s';
SET LOCAL tcp_user_timeout = '10s';
SET LOCAL lock_timeout = '20s'`

const lockNotAvailable = "55P03"

// Tx is a transaction that holds one cluster's lock.
type Tx struct {
	cluster string
	queries *db.Queries
	// changed is set by a write that subscribers should hear of.
	changed bool
}

// InCluster runs fn in one transaction under the cluster's lock, and commits if
// it returns nil. The cluster "" stands for the installation as a whole. Postgres
// ends a transaction that leaves it waiting for ten seconds, so fn must not call
// anything slow.
func (s *Store) InCluster(ctx context.Context, cluster string, fn func(*Tx) error) error {
	return s.transact(ctx, func(conn pgx.Tx) error {
		tx := &Tx{cluster: cluster, queries: db.New(conn)}
		if err := tx.queries.LockCluster(ctx, cluster); err != nil {
			return fmt.Errorf("lock cluster %q: %w", cluster, err)
		}
		if err := fn(tx); err != nil || !tx.changed {
			return err
		}
		_, err := conn.Exec(ctx, "SELECT pg_notify($1, $2)", channel, cluster)
		return err
	})
}

func (s *Store) transact(ctx context.Context, fn func(pgx.Tx) error) error {
	err := pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: begin}, fn)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == lockNotAvailable {
		return ErrBusy
	}
	return err
}

func orNotFound(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotFound
	}
	return err
}
