package placement

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/internal/fleet"
)

func hardSpread(p *fleet.Pod) []corev1.TopologySpreadConstraint {
	return slices.DeleteFunc(slices.Clone(p.Spread), func(c corev1.TopologySpreadConstraint) bool {
		return c.WhenUnsatisfiable != corev1.DoNotSchedule
	})
}

// honouringTaints returns the pod with nodeTaintsPolicy: Honor on its spreads.
func honouringTaints(p *fleet.Pod) *fleet.Pod {
	changed := *p
	changed.Spread = hardSpread(p)
	for i := range changed.Spread {
		changed.Spread[i].NodeTaintsPolicy = new(corev1.NodeInclusionPolicyHonor)
	}
	return &changed
}

// spreadSelection tells the pods that one of p's constraints counts.
func (r *Room) spreadSelection(p *fleet.Pod, c corev1.TopologySpreadConstraint) func(*fleet.Pod) bool {
	selector, alike := r.selectors.of(c.LabelSelector), labels.Set{}
	for _, key := range c.MatchLabelKeys {
		if value, ok := p.Labels[key]; ok {
			alike[key] = value
		}
	}
	// Unlike everywhere else, an empty selector counts no pods.
	none, sameValues := selector.Empty() && len(alike) == 0, labels.ValidatedSetSelector(alike)
	return func(other *fleet.Pod) bool {
		return !none && other.Namespace == p.Namespace && selector.Matches(labels.Set(other.Labels)) && sameValues.Matches(labels.Set(other.Labels))
	}
}

func (r *Room) spreadFilter(p *fleet.Pod) filter {
	constraints := hardSpread(p)
	if len(constraints) == 0 {
		return anyNode
	}
	hasKeys := func(n *fleet.Node) *objection {
		for _, c := range constraints {
			if _, ok := n.Labels[c.TopologyKey]; !ok {
				return &objection{reason: "without the label " + c.TopologyKey + " that its topology spread needs"}
			}
		}
		return nil
	}
	filters := []filter{hasKeys}
	for _, c := range constraints {
		filters = append(filters, r.skewFilter(p, c, r.spreadNodes(p, c, hasKeys)))
	}
	return all(filters...)
}

// spreadNodes returns the nodes whose domains a constraint counts. Unless it
// honours taints, that includes cordoned nodes.
func (r *Room) spreadNodes(p *fleet.Pod, c corev1.TopologySpreadConstraint, hasKeys filter) map[*fleet.Node]bool {
	selects := nodeSelection(p.Constraints)
	honourAffinity := c.NodeAffinityPolicy == nil || *c.NodeAffinityPolicy == corev1.NodeInclusionPolicyHonor
	honourTaints := c.NodeTaintsPolicy != nil && *c.NodeTaintsPolicy == corev1.NodeInclusionPolicyHonor
	tainted := func(n *fleet.Node) bool {
		// The pod's own node is cordoned by the time the pod leaves it.
		cordoned := n.Cordoned() || slices.Contains(r.cordoned, n) || n.Name == p.Node
		return cordoned && !ToleratesCordon(p.Constraints) || repellingTaint(n, p.Constraints) != nil
	}
	counted := make(map[*fleet.Node]bool, len(r.nodes))
	for _, n := range r.nodes {
		if hasKeys(n) == nil && (!honourAffinity || selects(n)) && (!honourTaints || !tainted(n)) {
			counted[n] = true
		}
	}
	return counted
}

func (r *Room) skewFilter(p *fleet.Pod, c corev1.TopologySpreadConstraint, counted map[*fleet.Node]bool) filter {
	sizes := map[string]int{}
	for n := range counted {
		sizes[n.Labels[c.TopologyKey]] = 0
	}
	selects := r.spreadSelection(p, c)
	for other := range r.neighbours(r.index.PodsIn(p.Namespace), p, selects) {
		if counted[other.node] && !other.pod.Deleting {
			sizes[other.node.Labels[c.TopologyKey]]++
		}
	}
	smallest, why := 0, ""
	if c.MinDomains != nil && len(sizes) < int(*c.MinDomains) {
		why = fmt.Sprintf("wants %d domains and finds %d", *c.MinDomains, len(sizes))
	} else if len(sizes) > 0 {
		smallest = slices.Min(slices.Collect(maps.Values(sizes)))
		why = r.whySkewed(c.TopologyKey, sizes, smallest, counted)
	}
	itself := 0
	if selects(p) {
		itself = 1
	}
	return func(n *fleet.Node) *objection {
		skew := sizes[n.Labels[c.TopologyKey]] + itself - smallest
		if skew <= int(c.MaxSkew) {
			return nil
		}
		return &objection{reason: "barred by its topology spread, which " + why, nearness: int64(-skew), detail: func() string {
			return fmt.Sprintf("the skew over %s would be %d, and maxSkew is %d", c.TopologyKey, skew, c.MaxSkew)
		}}
	}
}

// whySkewed names a domain in which the spread wants the pod.
func (r *Room) whySkewed(key string, sizes map[string]int, smallest int, counted map[*fleet.Node]bool) string {
	emptiest := func(n *fleet.Node) bool { return counted[n] && sizes[n.Labels[key]] == smallest }
	if i := slices.IndexFunc(r.open, emptiest); i >= 0 {
		return "wants it in " + r.open[i].Labels[key]
	}
	return "counts a node that takes no pods, in " + r.nodes[slices.IndexFunc(r.nodes, emptiest)].Labels[key]
}
