package rollout

import (
	"cmp"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/fleet"
)

// Survey reports what is outdated in a cluster, and what noderoll cannot roll.
func Survey(s *fleet.Snapshot, selector fleet.GroupSelector, now time.Time) drift.Scan {
	return survey(fleet.NewIndex(s), selector, now)
}

func survey(x *fleet.Index, selector fleet.GroupSelector, now time.Time) drift.Scan {
	scan := drift.Scan{Cluster: x.Cluster, At: now, Groups: drift.Survey(x), GroupsAt: x.GroupsReadAt, Notice: selector.Unmatched(x.Groups)}
	instances := 0
	for i := range scan.Groups {
		report := &scan.Groups[i]
		instances += len(report.Instances)
		if report.Unsupported = unsupported(x.Group(report.Name)); report.Outdated > 0 {
			report.NotPlanned = report.Unsupported
		}
	}
	if scan.Notice == "" && instances > 0 && !x.AnyJoined() {
		scan.Notice = wrongCluster + "; check that the kubeconfig and the groups belong to the same cluster"
	}
	return scan
}

// unsupported says why noderoll must leave a group alone, or returns "".
func unsupported(g *fleet.Group) string {
	switch {
	case g.Operator != "":
		return "it is managed by " + g.Operator + ", which alone may change it"
	case g.Deleting:
		return "it is being deleted"
	case g.Weighted:
		return "its capacity is weighted, so one instance out is not one instance in"
	}
	return ""
}

// Draft plans the replacement of every outdated instance that noderoll can roll.
// It returns nil if there is none.
func Draft(s *fleet.Snapshot, policy Policy, now time.Time) *Rollout {
	x := fleet.NewIndex(s)
	r := draft(x, survey(x, fleet.GroupSelector{}, now), policy, nil, now)
	if r != nil {
		r.assess(x, now)
	}
	return r
}

// draft leaves the assessment to its caller, since most scans discard the result.
func draft(x *fleet.Index, scan drift.Scan, policy Policy, ledger map[string]Account, now time.Time) *Rollout {
	plan := Plan{Cluster: x.Cluster, Policy: policy}
	goesLast := func(id string) bool { return hostsNoderoll(x, x.NodeOf(id)) }
	for _, report := range scan.Groups {
		if report.Outdated > 0 && report.NotPlanned == "" {
			plan.Groups = append(plan.Groups, GroupPlan{
				Name: report.Name, Size: report.Size, Target: report.Target,
				Window: policy.MaxSurge.Of(report.Desired - ledger[report.Name].Surplus), Nodes: inOrder(report, goesLast),
			})
		}
	}
	if len(plan.Groups) == 0 {
		return nil
	}
	r := New(plan, now)
	return &r
}

// inOrder puts the newest version first, which after a revert is the bad one, and
// takes the zones in turn, so that a window does not empty one zone.
func inOrder(report drift.GroupReport, goesLast func(instanceID string) bool) []PlannedNode {
	var nodes []PlannedNode
	turns, turnOf := map[string]int{}, map[string]int{}
	for _, instance := range report.Instances {
		if instance.Status == drift.Outdated {
			nodes = append(nodes, plannedNode(&instance))
			turnOf[instance.ID] = turns[instance.Zone]
			turns[instance.Zone]++
		}
	}
	slices.SortStableFunc(nodes, func(a, b PlannedNode) int {
		return cmp.Or(
			compareBools(goesLast(a.InstanceID), goesLast(b.InstanceID)),
			cmp.Compare(b.Launch.Version, a.Launch.Version),
			cmp.Compare(turnOf[a.InstanceID], turnOf[b.InstanceID]),
			cmp.Compare(a.Zone, b.Zone))
	})
	return nodes
}

func plannedNode(instance *drift.InstanceReport) PlannedNode {
	return PlannedNode{InstanceID: instance.ID, Name: instance.Node, Zone: instance.Zone, Launch: instance.Launch, Reason: instance.Reason}
}
