package views

import (
	"cmp"
	"maps"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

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

// down lists the workloads that have no replica up while they move.
func down(impact rollout.Impact) []string {
	var names []string
	for _, w := range impact.Workloads {
		if w.Downtime {
			names = append(names, workloadName(w.Workload))
		}
	}
	return names
}

// blockedPodsStay qualifies the downtime, which is forecast for blocked nodes too.
const blockedPodsStay = "A replica on a blocked node stays up, and moves only if that node's blockers clear."

// upTo qualifies an amount that counts blocked nodes, which may never be replaced.
func (v Rollout) upTo(amount string) string {
	if v.Tally().Blocked == 0 || amount == "0" {
		return amount
	}
	return "up to " + amount
}
