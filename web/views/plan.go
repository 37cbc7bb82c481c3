package views

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

const originsListed = 5

// origin is a template version and image, and how many planned nodes run it.
type origin struct {
	source, image string
	nodes         int
}

func origins(g rollout.GroupPlan) []origin {
	counts := map[origin]int{}
	for _, n := range g.Nodes {
		counts[origin{source: n.Launch.Source(), image: n.Launch.Image}]++
	}
	all := slices.SortedFunc(maps.Keys(counts), func(a, b origin) int {
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.image, b.image))
	})
	for i := range all {
		all[i].nodes = counts[all[i]]
	}
	return all
}

// destinations are a target's launches, without those that differ only in
// instance type.
func destinations(target fleet.Target) []fleet.Launch {
	var distinct []fleet.Launch
	for _, l := range target {
		l.InstanceType = ""
		if !slices.Contains(distinct, l) {
			distinct = append(distinct, l)
		}
	}
	return distinct
}

func workloadName(w fleet.Workload) string { return w.Namespace + "/" + w.Name }

// Term is one part of a policy, in words.
type Term struct{ Name, Text string }

// Terms spells out a policy, for a plan's page and for the command line.
func Terms(p rollout.Policy) []Term {
	scratch := "Deleted with its pod."
	if p.KeepEmptyDirData {
		scratch = "Kept: a pod that has any blocks its node."
	}
	return []Term{
		{"Pace", fmt.Sprintf("One canary in each group, then %s of its nodes at a time; at most %d in the cluster.", p.MaxSurge, p.MaxInFlight)},
		{"Deadlines", fmt.Sprintf("Join %s, drain %s, moved pods ready %s, blocker cleared %s.", p.JoinTimeout, p.DrainTimeout, p.ReadyTimeout, p.BlockedTimeout)},
		{"Load balancers", fmt.Sprintf("A node may stay registered for %s after it is excluded. Where targets cannot be read, it waits that long.", p.DeregistrationDelay)},
		{"emptyDir data", scratch},
	}
}

// upTo qualifies an amount that counts blocked or skipped nodes, which may never be replaced.
func (v Rollout) upTo(amount string) string {
	if v.blockedNodes()+v.Tally().Skipped == 0 || amount == "0" {
		return amount
	}
	return "up to " + amount
}
