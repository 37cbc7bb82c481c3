package store_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func fillIn(r *rollout.Rollout) {
	at := storetest.Epoch.Add(90*time.Second + 123456789)
	cart := fleet.Workload{Kind: fleet.KindDeployment, Namespace: "shop", Name: "cart"}
	obstacle := rollout.Obstacle{Code: "tight_budget", Subject: "pod shop/cart-1", Cause: "no disruption is allowed", Remedy: "Relax it."}
	place := rollout.Place{Group: "workers", InstanceID: "i-1", Node: "node-1"}
	evict := rollout.Action{Kind: rollout.EvictPod, Marks: fleet.Cordon | fleet.Steer, Why: "draining", Move: &rollout.Move{Workload: cart}}
	r.Stop = &rollout.Stop{By: audit.System(), At: at, Reason: "no node joined", Trouble: true, Remedy: "Look.", TargetMoved: true}
	r.ResumedAt = at
	r.Impact = rollout.Impact{
		At: at, Pods: 3, PeakExtra: 1,
		Workloads: []rollout.WorkloadImpact{{Workload: cart, Replicas: 3, Moves: 2, Budget: "cart"}},
		Warnings:  []rollout.Warning{{Code: "data_loss", Message: "Scratch data is lost."}},
	}
	r.Nodes[0] = rollout.Node{
		InstanceID: "i-1", Group: "workers", Name: "node-1", Step: rollout.Returning, Since: at, StartedAt: at, Canary: true,
		Pods: 3, PodsLeft: 1, OnSurplus: true, Residents: []string{"uid"}, Shed: []fleet.Workload{cart}, Then: rollout.Held,
		Blockers: []rollout.Blocker{{Obstacle: obstacle, Place: place, Since: at, Deadline: at}},
		Moved:    []rollout.Baseline{{Workload: cart, Pods: 3, Ready: 2}},
	}
	r.Groups = map[string]rollout.GroupProgress{"workers": {Members: []string{"i-1", "i-2"}, Bounds: &[2]int{1, 4}, Guarded: true, Proven: true}}
	r.Waits = []rollout.Wait{{Obstacle: obstacle, Place: place, Since: at}}
	r.Leftovers = []string{"i-3"}
	r.Record(evict, errors.New("no reply"), at)
	r.Ledger = map[string]rollout.Account{"workers": {
		Surplus: 1, Desired: 3, Suspended: []string{"AZRebalance"}, RaisedMax: &rollout.RaisedMax{From: 4, To: 5},
	}}
}

func TestRolloutRoundTrip(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	for _, state := range rollout.States() {
		r := d.Add(storetest.Rollout(string(state), state))
		same(t, d.Get(r.ID), r)
		fillIn(r)
		d.Change(r.Plan.Cluster, func(ctx context.Context, tx *store.Tx) error { return tx.Save(ctx, r) })
		same(t, d.Get(r.ID), r)
		same(t, d.Get(r.ID).Plan.Digest(), r.Digest)
	}
}

func TestSaveLeavesThePlanAlone(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	r := d.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	before := d.Get(r.ID)
	r.Plan.Groups[0].Window, r.Digest, r.Impact.Pods = 9, "other", 7
	d.Change("prod", func(ctx context.Context, tx *store.Tx) error { return tx.Save(ctx, r) })
	before.Impact.Pods = 7
	same(t, d.Get(r.ID), before)
}

func TestFindingAClustersRollouts(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	debtor := storetest.Rollout("prod", rollout.Aborted)
	debtor.Ledger = map[string]rollout.Account{"workers": {Surplus: 1}}
	d.Add(debtor)
	d.Add(storetest.Rollout("prod", rollout.Succeeded))
	executing := storetest.Rollout("prod", rollout.Paused)
	executing.Ledger = debtor.Ledger
	d.Add(executing)
	open := storetest.Rollout("prod", rollout.Approved)
	open.Plan.Groups[0].Name = "gpu"
	d.Add(open)

	find := func(cluster string) (ids []int64) {
		note := func(r *rollout.Rollout, err error) {
			if err != nil {
				t.Error(err)
			}
			if r == nil {
				r = &rollout.Rollout{}
			}
			ids = append(ids, r.ID)
		}
		d.Change(cluster, func(ctx context.Context, tx *store.Tx) error {
			note(tx.Open(ctx))
			note(tx.Executing(ctx))
			note(tx.Debtor(ctx))
			groups := []string{"workers", "gpu", "work"}
			latest, err := tx.Latest(ctx, groups)
			for _, group := range groups {
				note(latest[group], err)
			}
			return nil
		})
		return ids
	}
	same(t, find("prod"), []int64{open.ID, executing.ID, debtor.ID, executing.ID, open.ID, 0})
	same(t, find("staging"), make([]int64, 6))
}

func TestATransactionKeepsToItsCluster(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	ctx, r := t.Context(), d.Add(storetest.Rollout("prod", rollout.Running))
	for name, try := range map[string]func(*store.Tx) error{
		"read":                 func(tx *store.Tx) error { _, err := tx.Rollout(ctx, r.ID); return err },
		"save":                 func(tx *store.Tx) error { return tx.Save(ctx, r) },
		"insert":               func(tx *store.Tx) error { return tx.Insert(ctx, storetest.Rollout("prod", rollout.Rejected)) },
		"event of the rollout": func(tx *store.Tx) error { return tx.Append(ctx, storetest.Event(r.ID, "x")) },
		"event of the cluster": func(tx *store.Tx) error {
			return tx.Append(ctx, audit.Event{Cluster: "prod", Actor: audit.System(), Action: "x"})
		},
	} {
		if d.InCluster(ctx, "staging", try) == nil {
			t.Errorf("%s: allowed under another cluster's lock", name)
		}
	}
}

func TestAnyTextCanBeStored(t *testing.T) {
	t.Parallel()
	const raw, stored = "a\x00b\xffc \\u0000 \\\x00 é", "a\uFFFDb\uFFFDc \\u0000 \\\uFFFD é"
	d := storetest.New(t)
	r := storetest.Rollout("prod", rollout.Running)
	r.Plan.Groups[0].Nodes[0].Reason = raw
	d.Add(r)
	event := r.Record(rollout.Action{Kind: rollout.Terminate, InstanceID: raw}, errors.New(raw), storetest.Epoch)
	event.Actor = audit.Actor{ID: raw, Name: raw}
	r.Approvals[0].Reason = raw
	r.Ledger = map[string]rollout.Account{raw: {Surplus: 1}}
	d.Change("prod", func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.AddRequest(ctx, &rollout.Ask{Reason: raw})
		return errors.Join(err, tx.Save(ctx, r), tx.Append(ctx, event), tx.SaveScan(ctx, drift.Scan{Error: raw}))
	})

	got := d.Get(r.ID)
	scans, errScans := d.Scans(t.Context(), []string{"prod"})
	events, errEvents := d.Events(t.Context(), store.Scope{Clusters: []string{"prod", raw}}, store.EventFilter{Actor: raw}, store.Window{Limit: 1})
	if err := errors.Join(errScans, errEvents); err != nil || len(events) != 1 {
		t.Fatal(err, events)
	}
	for _, text := range []string{
		got.Plan.Groups[0].Nodes[0].Reason, got.Approvals[0].Reason, got.Attempts["instance.terminate "+stored].Error,
		scans["prod"].Error, events[0].Reason, events[0].Subject, events[0].Actor.Name,
	} {
		same(t, text, stored)
	}
	same(t, got.Ledger[stored].Surplus, 1)
}
