package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// LeaseTTL is how long a lease lasts without renewal, by the database's clock.
const LeaseTTL = 12 * time.Second

// ErrDeposed is returned for a lease that has been released or taken over.
var ErrDeposed = errors.New("this replica no longer holds the cluster's lease")

// Lease is the right to work a cluster. Term rises at each takeover.
type Lease struct {
	Cluster string
	Holder  string
	Term    int64
}

// AcquireLease takes a free or expired lease, or renews the holder's own. It
// reports false while another holds it.
func (s *Store) AcquireLease(ctx context.Context, cluster, holder string) (Lease, bool, error) {
	term, err := s.queries.AcquireLease(ctx, db.AcquireLeaseParams{Cluster: cluster, Holder: holder, Seconds: LeaseTTL.Seconds()})
	if errors.Is(err, pgx.ErrNoRows) {
		return Lease{}, false, nil
	}
	if err != nil {
		return Lease{}, false, fmt.Errorf("acquire the lease of cluster %s: %w", cluster, err)
	}
	return Lease{Cluster: cluster, Holder: holder, Term: term}, true, nil
}

// ReleaseLease lets another take over at once. It does nothing to a later term.
func (s *Store) ReleaseLease(ctx context.Context, lease Lease) error {
	return s.queries.ReleaseLease(ctx, db.ReleaseLeaseParams(lease))
}

// HoldLease extends the lease by LeaseTTL from now, or returns ErrDeposed. No
// takeover can then happen before the transaction ends.
func (tx *Tx) HoldLease(ctx context.Context, lease Lease) error {
	if lease.Cluster != tx.cluster {
		return ErrDeposed
	}
	extended, err := tx.queries.ExtendLease(ctx, db.ExtendLeaseParams{
		Cluster: lease.Cluster, Holder: lease.Holder, Term: lease.Term, Seconds: LeaseTTL.Seconds(),
	})
	if err == nil && extended == 0 {
		return ErrDeposed
	}
	return err
}
