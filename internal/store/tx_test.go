package store_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestAChangeAndItsEventsCommitTogether(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	ctx, r := t.Context(), d.Add(storetest.Rollout("prod", rollout.Running))
	r.State, r.Stop = rollout.Aborting, &rollout.Stop{}
	failure := errors.New("changed my mind")
	err := d.InCluster(ctx, "prod", func(tx *store.Tx) error {
		if err := errors.Join(tx.Save(ctx, r), tx.Append(ctx, storetest.Event(r.ID, "rollout.aborting"))); err != nil {
			return err
		}
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	err = d.InCluster(ctx, "prod", func(tx *store.Tx) error {
		return errors.Join(tx.Save(ctx, r), tx.Append(ctx, storetest.Event(r.ID, "rollout.aborting"), storetest.Event(r.ID, "")))
	})
	same(t, refusedBy(err), "audit_events_action_check")
	same(t, d.Get(r.ID).State, rollout.Running)
	same(t, d.History(r.ID), nil)
}

func TestWritersTakeTurnsAndAReaderMissesNoEvent(t *testing.T) {
	t.Parallel()
	const writers, rounds = 6, 15
	d := storetest.New(t)
	ctx, id := t.Context(), d.Add(storetest.Rollout("prod", rollout.Running)).ID
	count := func(tx *store.Tx) error {
		r, err := tx.Rollout(ctx, id)
		if err != nil {
			return err
		}
		r.Impact.Pods++
		return errors.Join(tx.Append(ctx, storetest.Event(id, "counted")), tx.Save(ctx, r))
	}
	var running sync.WaitGroup
	for range writers {
		running.Go(func() {
			for range rounds {
				if err := d.InCluster(ctx, "prod", count); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writing, finish := context.WithCancel(ctx)
	go func() { running.Wait(); finish() }()

	seen := []int64{0}
	for last := false; !last; {
		last = writing.Err() != nil
		events, err := d.EventsAfter(ctx, id, slices.Max(seen), 1000)
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range events {
			seen = append(seen, e.ID)
		}
	}
	same(t, len(seen)-1, writers*rounds)
	same(t, d.Get(id).Impact.Pods, writers*rounds)
}

func TestAnEventWaitsForItsClustersLockOnly(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	insert := func(cluster string) error {
		return d.Try(`SET lock_timeout = '200ms';
			INSERT INTO audit_events (at, cluster, actor_id, actor_name, channel, action, subject, message, reason)
			VALUES (now(), '` + cluster + `', 'a', '', '', 'x', '', '', '')`)
	}
	d.Change("prod", func(context.Context, *store.Tx) error {
		if insert("prod") == nil {
			t.Error("an event got its id while another transaction held the cluster")
		}
		return insert("staging")
	})
}

func TestAFrozenHolderLosesTheLock(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	ctx, r := t.Context(), d.Add(storetest.Rollout("prod", rollout.Running))
	frozen, result := make(chan struct{}), make(chan error)
	thawed, thaw := context.WithCancel(ctx)
	go func() {
		result <- d.InCluster(ctx, "prod", func(tx *store.Tx) error {
			err := tx.Append(ctx, storetest.Event(r.ID, "stale"))
			close(frozen)
			<-thawed.Done()
			return err
		})
	}()
	storetest.Receive(t, frozen)
	storetest.Open(t, d.URL).Log("prod", storetest.Event(r.ID, "fresh"))
	thaw()
	if storetest.Receive(t, result) == nil {
		t.Error("the frozen transaction committed")
	}
	same(t, storetest.Actions(d.History(r.ID)), []string{"fresh"})
}

func TestTimesAreTheDatabases(t *testing.T) {
	t.Parallel()
	d, clock := storetest.NewWithClock(t)
	clock.StopAt(storetest.Epoch)
	id := d.Add(storetest.Rollout("prod", rollout.Running)).ID
	d.Change("prod", func(ctx context.Context, tx *store.Tx) error {
		same(t, tx.Now(), storetest.Epoch)
		untimed := storetest.Event(id, "untimed")
		untimed.At = time.Time{}
		return tx.Append(ctx, untimed)
	})
	same(t, d.History(id)[0].At, storetest.Epoch)
}

// occupy keeps a transaction open until the test ends or it is told to go on.
func occupy(t *testing.T, d *storetest.DB, cluster string) (goOn func() error) {
	inside, result := make(chan struct{}), make(chan error, 1)
	waiting, stop := context.WithCancel(t.Context())
	go func() {
		result <- d.InCluster(t.Context(), cluster, func(*store.Tx) error {
			close(inside)
			<-waiting.Done()
			return nil
		})
	}()
	storetest.Receive(t, inside)
	return func() error {
		stop()
		return storetest.Receive(t, result)
	}
}

func TestThoseWhoWaitForOneClusterLeaveConnectionsForTheOthers(t *testing.T) {
	t.Parallel()
	other := storetest.New(t)
	d := storetest.Open(t, other.URL+"&pool_max_conns=2")
	goOn := occupy(t, other, "stuck")
	var waiters sync.WaitGroup
	for range 10 {
		waiters.Go(func() { same(t, d.InCluster(t.Context(), "stuck", func(*store.Tx) error { return nil }), nil) })
	}
	for waiting := 0; waiting == 0; {
		other.SQL("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'", &waiting)
	}
	d.Log("prod", storetest.Event(0, "undelayed"))
	// Had that waited, it would have been for Postgres to end this transaction.
	same(t, goOn(), nil)
	waiters.Wait()
}

func TestLeasesAreRenewedWhileEveryConnectionIsBusy(t *testing.T) {
	t.Parallel()
	d := storetest.Open(t, pgtest.URL(t)+"&pool_max_conns=1")
	goOn := occupy(t, d, "slow")
	term(t, d, "prod", "a")
	same(t, heartbeat(t, d, "a", "prod").Leases["prod"].Held(), true)
	same(t, goOn(), nil)
}
