package store_test

import (
	"context"
	"errors"
	"testing"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func edit(d *storetest.DB, id int64, change func(*rollout.Rollout)) (edited *rollout.Rollout) {
	d.Change("prod", func(ctx context.Context, tx *store.Tx) (err error) {
		if edited, err = tx.Rollout(ctx, id); err != nil {
			return err
		}
		change(edited)
		return tx.Save(ctx, edited)
	})
	return edited
}

func TestEveryChangeIsStoredEvenOneMadeInPlace(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	replica := storetest.Open(t, d.URL)
	r := storetest.Rollout("prod", rollout.Running)
	fillIn(r)
	d.Add(r)
	for _, change := range []func(*rollout.Rollout){
		func(r *rollout.Rollout) { r.Nodes[0].Blockers[0].Cause = "another" },
		func(r *rollout.Rollout) { r.Groups["workers"].Members[0] = "i-9" },
		func(r *rollout.Rollout) { r.Groups["workers"].Bounds[1]++ },
		func(r *rollout.Rollout) { r.Ledger["workers"].RaisedMax.To++ },
		func(r *rollout.Rollout) { r.Impact.Workloads[0].Moves++ },
		func(r *rollout.Rollout) { r.Waits[0].Overdue = true },
		func(r *rollout.Rollout) { r.Stop.Reason = "" },
		func(r *rollout.Rollout) { r.Approvals[0].Reason = "go" },
		func(r *rollout.Rollout) { r.Nodes[0].Blockers = nil },
		func(r *rollout.Rollout) { r.Nodes = r.Nodes[:1] },
		func(r *rollout.Rollout) { r.Nodes = append(r.Nodes, rollout.Node{}) },
		func(r *rollout.Rollout) { r.Groups["gpu"] = rollout.GroupProgress{} },
		func(r *rollout.Rollout) { delete(r.Groups, "workers") },
		func(r *rollout.Rollout) { r.Ledger = nil },
		func(r *rollout.Rollout) { r.State = rollout.Paused },
	} {
		want := edit(d, r.ID, change)
		same(t, d.Get(r.ID), want)
		same(t, replica.Get(r.ID), want)
		// The two take turns, so each must notice what the other wrote.
		d, replica = replica, d
	}
}

func TestAPartThatAnotherReplicaChangesBackIsReadAgain(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	replica := storetest.Open(t, d.URL)
	r := replica.Add(storetest.Rollout("prod", rollout.Running))
	set := func(count int) func(*rollout.Rollout) {
		return func(r *rollout.Rollout) {
			r.Nodes[1].Pods, r.Impact.Pods, r.Groups = count, count, map[string]rollout.GroupProgress{"workers": {Excess: count}}
		}
	}
	edit(replica, r.ID, set(1))
	edit(d, r.ID, set(2))
	want := edit(replica, r.ID, set(1))
	same(t, d.Get(r.ID), want)
}

func TestASaveThatIsRolledBackLeavesNoTrace(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	ctx, r, rollback := t.Context(), d.Add(storetest.Rollout("prod", rollout.Running)), errors.New("roll back")
	err := d.InCluster(ctx, "prod", func(tx *store.Tx) error {
		changed := must(tx.Executing(ctx))
		changed.Nodes[0].Pods = 7
		if err := tx.Save(ctx, changed); err != nil {
			return err
		}
		same(t, must(tx.Executing(ctx)), changed)
		same(t, d.Get(r.ID), r)
		return rollback
	})
	same(t, errors.Is(err, rollback), true)
	same(t, d.Get(r.ID), r)
	want := edit(d, r.ID, func(r *rollout.Rollout) { r.Nodes[0].Pods = 7 })
	same(t, storetest.Open(t, d.URL).Get(r.ID), want)
}

func TestTheTablesAreTheTruth(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	ctx, r := t.Context(), d.Add(storetest.Rollout("prod", rollout.Running))
	d.Foresee(r, storetest.Forecast(r))
	d.Change("prod", func(ctx context.Context, tx *store.Tx) error { return tx.SaveScan(ctx, drift.Scan{}) })
	same(t, must(d.Scans(ctx, []string{"prod"}))["prod"].Error, "")
	same(t, must(d.Forecast(ctx, r.ID)).Replaced, 2)

	d.SQL(`UPDATE rollout_nodes SET progress = (progress::jsonb || '{"step": "replaced"}')::json WHERE position = 1;
		UPDATE scans SET report = '{"error": "by hand"}'; UPDATE forecasts SET report = '{"replaced": 9}'`)
	same(t, d.Get(r.ID).Nodes[1].Step, rollout.Replaced)
	same(t, must(d.Synopses(ctx, store.Scope{All: true}, "", store.Window{Limit: 1}))[0].Tally.Removed, 1)
	same(t, must(d.Scans(ctx, []string{"prod"}))["prod"].Error, "by hand")
	same(t, must(d.Forecast(ctx, r.ID)).Replaced, 9)

	err := d.InCluster(ctx, "prod", func(tx *store.Tx) error {
		stale := must(tx.Executing(ctx))
		d.SQL(`UPDATE rollouts SET ledger = '{"workers": {"surplus": 1}}'`)
		stale.Nodes[0].Pods++
		return tx.Save(ctx, stale)
	})
	if err == nil {
		t.Error("a save went ahead on what was no longer stored")
	}
	d.SQL("DELETE FROM rollout_nodes WHERE position = 0")
	if r, err := d.Rollout(ctx, r.ID); err == nil {
		t.Errorf("with a node missing, it read %+v", r.Nodes)
	}
}

func TestASaveWritesOnlyTheNodesThatChanged(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	r := d.Add(storetest.Rollout("prod", rollout.Running))
	edit(d, r.ID, func(r *rollout.Rollout) { r.Nodes[0].Residents, r.Nodes[1].Pods = []string{}, 3 })
	var rewritten []int32
	d.SQL("SELECT array_agg(position) FROM rollout_nodes WHERE xmin = (SELECT xmin FROM rollouts)", &rewritten)
	same(t, rewritten, []int32{1})
}
