package store_test

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

const expire = "UPDATE leases SET expires_at = now() - interval '1 second'"

// term is the term that the holder gets, or 0 if it is refused.
func term(t *testing.T, d *storetest.DB, cluster, holder string) int64 {
	t.Helper()
	lease, ok, err := d.AcquireLease(t.Context(), cluster, holder)
	if err != nil || ok != (lease.Term > 0) {
		t.Error(lease, ok, err)
	}
	return lease.Term
}

func holds(t *testing.T, d *storetest.DB, holder string, term int64) bool {
	t.Helper()
	err := d.InCluster(t.Context(), "prod", func(tx *store.Tx) error {
		return tx.HoldLease(t.Context(), store.Lease{Cluster: "prod", Holder: holder, Term: term})
	})
	if err != nil && !errors.Is(err, store.ErrDeposed) {
		t.Fatal(err)
	}
	return err == nil
}

func TestATakeoverFencesTheOldHolder(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	same(t, term(t, d, "prod", "a"), 1)
	same(t, term(t, d, "prod", "b"), 0)
	same(t, term(t, d, "staging", "b"), 1)

	d.SQL(expire)
	same(t, term(t, d, "prod", "b"), 2)
	same(t, holds(t, d, "a", 1), false)
	same(t, holds(t, d, "b", 2), true)

	d.SQL(expire)
	same(t, term(t, d, "prod", "a"), 3)
	same(t, holds(t, d, "a", 1), false)
}

func TestRenewingAndHoldingExtendALease(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	term(t, d, "prod", "a")
	d.SQL(expire)
	same(t, term(t, d, "prod", "a"), 1)
	same(t, term(t, d, "prod", "b"), 0)
	d.SQL(expire)
	same(t, holds(t, d, "a", 1), true)
	same(t, term(t, d, "prod", "b"), 0)
}

func TestReleaseFreesOnlyItsOwnTerm(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	release := func() {
		if err := d.ReleaseLease(t.Context(), store.Lease{Cluster: "prod", Holder: "a", Term: 1}); err != nil {
			t.Fatal(err)
		}
	}
	term(t, d, "prod", "a")
	release()
	same(t, holds(t, d, "a", 1), false)
	same(t, term(t, d, "prod", "a"), 2)
	release()
	same(t, holds(t, d, "a", 2), true)
}

func TestOneOfManyTakesALease(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	for round := range 2 {
		var winners atomic.Int32
		var rivals sync.WaitGroup
		for i := range 10 {
			rivals.Go(func() {
				if term(t, d, "prod", fmt.Sprint(round, i)) > 0 {
					winners.Add(1)
				}
			})
		}
		rivals.Wait()
		same(t, winners.Load(), 1)
		d.SQL(expire)
	}
}
