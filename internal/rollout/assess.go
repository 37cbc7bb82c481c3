package rollout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/placement"
)

// assess brings the blockers and the impact of a plan that has not started up to
// date. The plan and its digest stay as they are.
func (r *Rollout) assess(x *fleet.Index, now time.Time) {
	var pods []*fleet.Pod
	remaining := map[string]int{}
	for i := range r.Nodes {
		n := &r.Nodes[i]
		n.observe(x)
		g, instance := x.Group(n.Group), x.Instance(n.InstanceID)
		if g == nil || instance == nil || instance.Lifecycle.Leaving() {
			n.Step, n.Blockers = Gone, nil
			continue
		}
		n.Step, n.Blockers = Queued, n.blockedBy(blockersOf(x, g, instance, false), now)
		remaining[n.Group]++
		pods = append(pods, x.Occupants(x.NodeOf(n.InstanceID))...)
	}
	r.Impact = Impact{At: now, Workloads: workloadImpacts(x, pods), Warnings: warnings(pods)}
	for _, w := range r.Impact.Workloads {
		r.Impact.Pods += w.Moves
	}
	r.Impact.PeakExtra, r.Impact.Rounds = r.Plan.pace(remaining)
}

func (p Plan) pace(remaining map[string]int) (peakExtra, rounds int) {
	total := 0
	for _, g := range p.Groups {
		if nodes := remaining[g.Name]; nodes > 0 {
			total += nodes
			peakExtra += max(1, min(g.Window, nodes-1))
			rounds = max(rounds, 1+roundsOf(nodes-1, min(g.Window, p.Policy.MaxInFlight)))
		}
	}
	return min(peakExtra, p.Policy.MaxInFlight), max(rounds, roundsOf(total, p.Policy.MaxInFlight))
}

func roundsOf(nodes, atOnce int) int { return (nodes + atOnce - 1) / atOnce }

// workloadImpacts lists the workloads that move, those that will be down first.
func workloadImpacts(x *fleet.Index, pods []*fleet.Pod) []WorkloadImpact {
	byWorkload := map[fleet.Workload]WorkloadImpact{}
	for _, pod := range pods {
		if !pod.Movable() {
			continue
		}
		w, seen := byWorkload[pod.Owner]
		if !seen {
			w = WorkloadImpact{Workload: pod.Owner, Replicas: replicasOf(x, pod.Owner)}
			w.Downtime = w.Replicas == 1
		}
		if budgets := x.BudgetsOf(pod); len(budgets) > 0 {
			w.Budget = budgets[0].String()
		}
		w.Moves++
		byWorkload[pod.Owner] = w
	}
	impacts := slices.AppendSeq([]WorkloadImpact{}, maps.Values(byWorkload))
	slices.SortFunc(impacts, func(a, b WorkloadImpact) int {
		return cmp.Or(compareBools(b.Downtime, a.Downtime), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	return impacts
}

func replicasOf(x *fleet.Index, w fleet.Workload) int {
	if wanted, _ := x.Wanted(w); wanted > 0 {
		return wanted
	}
	return len(slices.DeleteFunc(slices.Clone(x.PodsOf(w)), func(pod *fleet.Pod) bool { return pod.Finished() || pod.Deleting }))
}

func warnings(pods []*fleet.Pod) []Warning {
	found := []Warning{}
	for _, pod := range pods {
		if pod.RunsToEnd() {
			found = append(found, Warning{"waited_for", fmt.Sprintf("Pod %s is waited for, not evicted: %s.", pod, whyRunsToEnd(pod))})
		}
		if pod.Movable() && len(pod.EmptyDirs) > 0 {
			found = append(found, Warning{"data_loss", fmt.Sprintf("%s loses what it keeps in emptyDir volumes (%s).", pod.Owner, strings.Join(pod.EmptyDirs, ", "))})
		}
		if pod.Movable() && placement.ToleratesCordon(pod.Constraints) {
			found = append(found, Warning{"tolerates_cordon", fmt.Sprintf("%s tolerates the cordon. If a pod of it comes back after its eviction, that node is held.", pod.Owner)})
		}
	}
	slices.SortFunc(found, func(a, b Warning) int { return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message)) })
	return slices.Compact(found)
}
