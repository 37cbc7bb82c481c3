package storetest

import (
	"context"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

// Scanned stores the scan that Rollout's plan comes from, and returns it. Besides the
// two outdated nodes it has a current one, node-3.
func (d *DB) Scanned(cluster string) drift.Scan {
	d.t.Helper()
	plan := Rollout(cluster, rollout.AwaitingApproval).Plan.Groups[0]
	group := drift.GroupReport{Name: plan.Name, Size: plan.Size, Target: plan.Target, Outdated: len(plan.Nodes), Current: 1}
	for _, n := range plan.Nodes {
		verdict := drift.Verdict{Status: drift.Outdated, Reason: n.Reason}
		group.Instances = append(group.Instances, drift.InstanceReport{ID: n.InstanceID, Node: n.Name, Zone: n.Zone, Launch: n.Launch, Verdict: verdict})
	}
	group.Instances = append(group.Instances, drift.InstanceReport{
		ID: "i-3", Node: "node-3", Zone: "eu-west-1a", Launch: plan.Target[0], Verdict: drift.Verdict{Status: drift.Current},
	})
	scan := drift.Scan{Cluster: cluster, At: Epoch, Groups: []drift.GroupReport{group}}
	d.Change(cluster, func(ctx context.Context, tx *store.Tx) error { return tx.SaveScan(ctx, scan) })
	return scan
}
