package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/placement"
)

// warnings are about the planned nodes, by group, and the pods on them.
func (in inspector) warnings(nodes map[string][]*fleet.Node, pods []*fleet.Pod) []Warning {
	found := []Warning{}
	add := func(code, message string) { found = append(found, Warning{code, message}) }
	for _, pod := range pods {
		if pod.RunsToEnd() {
			add("waited_for", fmt.Sprintf("Pod %s is waited for, up to %s, and not evicted: %s.", pod, in.policy.DrainTimeout, whyRunsToEnd(pod)))
		}
		if pod.Movable() && len(pod.EmptyDirs) > 0 && !in.policy.KeepEmptyDirData {
			add("data_loss", fmt.Sprintf("%s loses what it keeps in emptyDir volumes (%s).", pod.Owner, strings.Join(pod.EmptyDirs, ", ")))
		}
		if pod.Movable() && placement.ToleratesCordon(pod.Constraints) {
			add("tolerates_cordon", fmt.Sprintf("%s tolerates the cordon. If a pod of it comes back after its eviction, that node is held.", pod.Owner))
		}
	}
	for group, old := range nodes {
		if g := in.x.Group(group); g.WarmPool != nil {
			add("warm_pool", poolWarning(g))
		}
		for _, ds := range in.x.DaemonSets {
			if in.alreadyBroken(ds, old) {
				add("broken_daemonset", fmt.Sprintf("%s is unready on most old nodes of group %s, so new nodes are not checked for it.", ds, group))
			}
		}
	}
	slices.SortFunc(found, func(a, b Warning) int {
		return cmp.Or(compareBools(b.Code == "data_loss", a.Code == "data_loss"), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(found)
}

func poolWarning(g *fleet.Group) string {
	return fmt.Sprintf("The warm pool of group %s has %s. If it has any at the start, it is emptied and refills. It takes no instance back during the rollout.",
		g.Name, Count(len(poolMembers(g, drift.Outdated)), "outdated instance"))
}
