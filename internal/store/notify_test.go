package store_test

import (
	"context"
	"errors"
	"testing"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// wakes reports whether the change wakes a subscriber of the cluster.
// Notifications arrive in commit order, so once a later one has come, any
// for the change has been passed on.
func wakes(t *testing.T, d *storetest.DB, cluster string, change func()) bool {
	t.Helper()
	marker, cancelMarker := d.Subscribe("marker")
	defer cancelMarker()
	flush := func() {
		d.Log("marker", storetest.Event(0, "marker"))
		storetest.Receive(t, marker)
	}
	flush()
	wake, cancel := d.Subscribe(cluster)
	defer cancel()
	change()
	flush()
	return len(wake) > 0
}

func TestOnlyACommittedChangeWakes(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	replica := storetest.Open(t, d.URL).Listening()
	ctx, r := t.Context(), storetest.Rollout("prod", rollout.Running)
	lease := store.Lease{Cluster: "prod", Holder: "a", Term: term(t, d, "prod", "a")}
	rollback := errors.New("roll back")
	for _, step := range []struct {
		name  string
		wakes bool
		do    func(*store.Tx) error
	}{
		{"insert", true, func(tx *store.Tx) error { return tx.Insert(ctx, r) }},
		{"save a change", true, func(tx *store.Tx) error { fillIn(r); return tx.Save(ctx, r) }},
		{"save no change", false, func(tx *store.Tx) error { clone := r.Clone(); return tx.Save(ctx, &clone) }},
		{"append", true, func(tx *store.Tx) error { return tx.Append(ctx, storetest.Event(r.ID, "x")) }},
		{"append nothing", false, func(tx *store.Tx) error { return tx.Append(ctx) }},
		{"scan", true, func(tx *store.Tx) error { return tx.SaveScan(ctx, drift.Scan{At: storetest.Epoch}) }},
		{"request", true, func(tx *store.Tx) error { _, err := tx.AddRequest(ctx, nil); return err }},
		{"answer", true, func(tx *store.Tx) error { return tx.Answer(ctx, 1) }},
		{"answer again", false, func(tx *store.Tx) error { return tx.Answer(ctx, 1) }},
		{"hold the lease", false, func(tx *store.Tx) error { return tx.HoldLease(ctx, lease) }},
		{"roll back", false, func(tx *store.Tx) error { return errors.Join(tx.Append(ctx, storetest.Event(r.ID, "x")), rollback) }},
	} {
		got := wakes(t, replica, "prod", func() {
			if err := d.InCluster(ctx, "prod", step.do); err != nil && !errors.Is(err, rollback) {
				t.Fatalf("%s: %v", step.name, err)
			}
		})
		if got != step.wakes {
			t.Errorf("%s: woke = %v", step.name, got)
		}
	}
}

func TestSubscriptionsAreByCluster(t *testing.T) {
	t.Parallel()
	d := storetest.New(t).Listening()
	every, cancel := d.Subscribe("")
	defer cancel()
	cancelled, cancelNow := d.Subscribe("prod")
	cancelNow()
	same(t, wakes(t, d, "staging", func() { d.Log("prod", storetest.Event(0, "x")) }), false)
	storetest.Receive(t, every)
	same(t, len(cancelled), 0)
}

func TestListenReconnects(t *testing.T) {
	t.Parallel()
	d := storetest.New(t).Listening()
	wake, cancel := d.Subscribe("prod")
	defer cancel()
	d.SQL("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'")
	storetest.Receive(t, wake)
	d.Log("prod", storetest.Event(0, "x"))
	storetest.Receive(t, wake)
}

func TestRequestsFoldAndALaterOneSurvivesTheAnswer(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	add := func(cluster string, ask *rollout.Ask) (id int64) {
		d.Change(cluster, func(ctx context.Context, tx *store.Tx) (err error) { id, err = tx.AddRequest(ctx, ask); return err })
		return id
	}
	afterAnswering := func(cluster string, id int64) (request *store.Request) {
		d.Change(cluster, func(ctx context.Context, tx *store.Tx) (err error) {
			if err := tx.Answer(ctx, id); err != nil {
				return err
			}
			request, err = tx.Request(ctx)
			return err
		})
		return request
	}
	other := add("staging", nil)
	add("prod", &rollout.Ask{By: audit.System(), Reason: "first"})
	add("prod", &rollout.Ask{})
	read := add("prod", nil)
	same(t, afterAnswering("prod", 0), &store.Request{ID: read, Ask: &rollout.Ask{With: []audit.Actor{audit.System()}}})
	later := add("prod", nil)
	same(t, afterAnswering("prod", read), &store.Request{ID: later})
	same(t, afterAnswering("prod", later), nil)
	same(t, afterAnswering("staging", 0), &store.Request{ID: other})
}
