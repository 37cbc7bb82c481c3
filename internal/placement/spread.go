package placement

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/internal/fleet"
)

const (
	spreadObjection = "barred by its topology spread"
	// A node that is being drained still counts, as an empty domain.
	drainedDomainObjection = spreadObjection + ", which counts a node that takes no pods"
)

// HasHardSpread reports whether a topology spread can keep the pod off a node.
func HasHardSpread(p *fleet.Pod) bool { return len(hardSpread(p)) > 0 }

// honouringTaints returns the pod with nodeTaintsPolicy: Honor on its spreads.
func honouringTaints(p *fleet.Pod) *fleet.Pod {
	changed := *p
	changed.Spread = hardSpread(p)
	for i := range changed.Spread {
		changed.Spread[i].NodeTaintsPolicy = new(corev1.NodeInclusionPolicyHonor)
	}
	return &changed
}

func hardSpread(p *fleet.Pod) []corev1.TopologySpreadConstraint {
	return slices.DeleteFunc(slices.Clone(p.Spread), func(c corev1.TopologySpreadConstraint) bool {
		return c.WhenUnsatisfiable != corev1.DoNotSchedule
	})
}

// spreadSelection tells the pods that one of p's constraints counts.
func spreadSelection(p *fleet.Pod, c corev1.TopologySpreadConstraint) func(*fleet.Pod) bool {
	selector := selectorOf(c.LabelSelector)
	return func(other *fleet.Pod) bool {
		for _, key := range c.MatchLabelKeys {
			if value, ok := p.Labels[key]; ok && other.Labels[key] != value {
				return false
			}
		}
		return other.Namespace == p.Namespace && selector.Matches(labels.Set(other.Labels))
	}
}

func (r *Room) spreadFilter(p *fleet.Pod) filter {
	constraints := hardSpread(p)
	filters := make([]filter, len(constraints))
	for i, c := range constraints {
		filters[i] = r.skewFilter(p, c, r.spreadNodes(p, c, constraints))
	}
	return func(n *fleet.Node) string { return firstObjection(filters, n) }
}

// spreadNodes returns the nodes whose domains a constraint counts. Unless it
// honours taints, that includes cordoned nodes.
func (r *Room) spreadNodes(p *fleet.Pod, c corev1.TopologySpreadConstraint, all []corev1.TopologySpreadConstraint) map[*fleet.Node]bool {
	selects := nodeSelection(p.Constraints)
	honourAffinity := c.NodeAffinityPolicy == nil || *c.NodeAffinityPolicy == corev1.NodeInclusionPolicyHonor
	honourTaints := c.NodeTaintsPolicy != nil && *c.NodeTaintsPolicy == corev1.NodeInclusionPolicyHonor
	counted := map[*fleet.Node]bool{}
	for _, n := range r.nodes {
		lacksKey := slices.ContainsFunc(all, func(c corev1.TopologySpreadConstraint) bool {
			_, ok := n.Labels[c.TopologyKey]
			return !ok
		})
		// The pod's own node is cordoned by the time the pod leaves it.
		cordoned := (n.Cordoned() || slices.Contains(r.cordoned, n) || n.Name == p.Node) && !ToleratesCordon(p.Constraints)
		tainted := cordoned || repellingTaint(n, p.Constraints) != ""
		counted[n] = !lacksKey && (!honourAffinity || selects(n)) && (!honourTaints || !tainted)
	}
	return counted
}

func (r *Room) skewFilter(p *fleet.Pod, c corev1.TopologySpreadConstraint, counted map[*fleet.Node]bool) filter {
	sizes := map[string]int{}
	for n, counts := range counted {
		if counts {
			sizes[n.Labels[c.TopologyKey]] = 0
		}
	}
	selects := spreadSelection(p, c)
	for other := range r.neighbours(r.index.PodsIn(p.Namespace), p, false) {
		if counted[other.node] && selects(other.pod) {
			sizes[other.node.Labels[c.TopologyKey]]++
		}
	}
	smallest := 0
	if len(sizes) > 0 && (c.MinDomains == nil || len(sizes) >= int(*c.MinDomains)) {
		smallest = slices.Min(slices.Collect(maps.Values(sizes)))
	}
	itself := 0
	if selects(p) {
		itself = 1
	}
	objection := r.whySkewed(c.TopologyKey, sizes, smallest, counted)
	return func(n *fleet.Node) string {
		if !counted[n] || sizes[n.Labels[c.TopologyKey]]+itself-smallest > int(c.MaxSkew) {
			return objection
		}
		return ""
	}
}

// whySkewed names a domain in which the spread wants the pod.
func (r *Room) whySkewed(key string, sizes map[string]int, smallest int, counted map[*fleet.Node]bool) string {
	for _, n := range r.open {
		if counted[n] && sizes[n.Labels[key]] == smallest {
			return spreadObjection + ", which wants it in " + n.Labels[key]
		}
	}
	return drainedDomainObjection
}
