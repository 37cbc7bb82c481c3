package store_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

const expire = "UPDATE leases SET expires_at = now() - interval '1 second'"

// term is the term that the holder gets, or 0 if it is refused.
func term(t *testing.T, d *storetest.DB, cluster, holder string) int64 {
	t.Helper()
	leases, err := d.AcquireLeases(t.Context(), holder, cluster)
	if err != nil {
		t.Error(err)
	}
	if len(leases) == 0 {
		return 0
	}
	return leases[0].Term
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

func heartbeat(t *testing.T, d *storetest.DB, id string, working ...string) store.Roster {
	t.Helper()
	roster, err := d.Heartbeat(t.Context(), id, []string{"prod", "staging"}, working)
	if err != nil {
		t.Fatal(err)
	}
	return roster
}

func TestALeaseIsExtendedOnlyWhileItLasts(t *testing.T) {
	t.Parallel()
	d, clock := storetest.NewWithClock(t)
	clock.StopAt(storetest.Epoch)
	const nearly = store.LeaseTTL - time.Second
	term(t, d, "prod", "a")
	term(t, d, "staging", "a")
	clock.Jump(nearly)
	same(t, heartbeat(t, d, "a", "prod").Leases["staging"].Left, time.Second)
	clock.Jump(nearly)
	same(t, holds(t, d, "a", 1), true)
	clock.Jump(nearly)
	same(t, term(t, d, "prod", "b"), 0)

	lease := store.Lease{Cluster: "prod", Holder: "a", Term: 1}
	same(t, d.ConfirmLease(t.Context(), lease, time.Second/2), nil)
	same(t, errors.Is(d.ConfirmLease(t.Context(), lease, 2*time.Second), store.ErrDeposed), true)

	clock.Jump(time.Second)
	same(t, heartbeat(t, d, "a", "prod").Leases["prod"].Held(), false)
	same(t, holds(t, d, "a", 1), false)
	same(t, term(t, d, "prod", "a"), 2)
}

func TestALockedLeaseHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	d, clock := storetest.NewWithClock(t)
	clock.StopAt(storetest.Epoch)
	term(t, d, "prod", "a")
	term(t, d, "staging", "a")
	d.Change("prod", func(ctx context.Context, tx *store.Tx) error {
		err := tx.HoldLease(ctx, store.Lease{Cluster: "prod", Holder: "a", Term: 1})
		clock.Jump(time.Second)
		same(t, heartbeat(t, d, "a", "prod", "staging").Leases["staging"].Left, store.LeaseTTL)
		clock.Jump(store.LeaseTTL)
		leases, failed := d.AcquireLeases(ctx, "b", "prod", "staging")
		same(t, leases, []store.Lease{{Cluster: "staging", Holder: "b", Term: 2}})
		return errors.Join(err, failed)
	})
}

func TestTheRosterHasThoseWhoArePresent(t *testing.T) {
	t.Parallel()
	d, clock := storetest.NewWithClock(t)
	clock.StopAt(storetest.Epoch)
	present := func(id string) map[string]time.Duration {
		since := map[string]time.Duration{}
		for _, replica := range heartbeat(t, d, id).Replicas {
			since[replica.ID] = replica.Present
		}
		return since
	}
	present("a")
	clock.Jump(3 * time.Second)
	same(t, present("b"), map[string]time.Duration{"a": 3 * time.Second, "b": 0})
	clock.Jump(3 * time.Second)
	same(t, present("a"), map[string]time.Duration{"a": 0, "b": 3 * time.Second})
	same(t, d.Leave(t.Context(), "b"), nil)
	same(t, present("a"), map[string]time.Duration{"a": 0})

	clock.Jump(time.Minute)
	present("c")
	var rows int
	d.SQL("SELECT count(*) FROM replicas", &rows)
	same(t, rows, 1)
}

func TestTheRosterHasTheAddressesThatAPodCouldHave(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	d.SQL(`INSERT INTO replicas VALUES
		('b', '{}', '{192.0.2.7,127.0.0.1,::1,fe80::1%eth0,::ffff:192.0.2.9}', now(), now() + '1h'),
		('c', '{}', '{192.0.2.7,2001:DB8::1}', now(), now() + '1h'),
		('gone', '{}', '{192.0.2.8}', now(), now())`)
	same(t, heartbeat(t, d, "a").Addresses, []string{"192.0.2.7", "192.0.2.9", "2001:db8::1"})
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
