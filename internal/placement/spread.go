package placement

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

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

// countedNodes are the nodes whose domains a constraint counts.
type countedNodes struct {
	has func(*fleet.Node) bool
	// among has all of them, and may have others.
	among [][]*fleet.Node
}

// spreadNodes includes cordoned nodes, unless the constraint honours taints.
func (r *Room) spreadNodes(p *fleet.Pod, c corev1.TopologySpreadConstraint, hasKeys filter) countedNodes {
	selects := nodeSelection(p.Constraints)
	honourAffinity := c.NodeAffinityPolicy == nil || *c.NodeAffinityPolicy == corev1.NodeInclusionPolicyHonor
	honourTaints := c.NodeTaintsPolicy != nil && *c.NodeTaintsPolicy == corev1.NodeInclusionPolicyHonor
	tainted := func(n *fleet.Node) bool {
		// The pod's own node is cordoned by the time the pod leaves it.
		cordoned := n.Cordoned() || slices.Contains(r.cordoned, n) || n.Name == p.Node
		return cordoned && !ToleratesCordon(p.Constraints) || repellingTaint(n, p.Constraints) != nil
	}
	nodes := r.index.SortedNodes
	if tightest, few := r.tightest(selectionPins(p.Constraints)); few && honourAffinity {
		nodes = r.allowedBy(tightest)
	}
	return countedNodes{among: [][]*fleet.Node{nodes, r.imagined}, has: func(n *fleet.Node) bool {
		return hasKeys(n) == nil && (!honourAffinity || selects(n)) && (!honourTaints || !tainted(n)) && !slices.Contains(r.removed, n)
	}}
}

// domainSizes counts the pods in each domain that has any. Of the empty ones it lists
// only enough to show that there is one, and that minDomains is met.
func (r *Room) domainSizes(p *fleet.Pod, c corev1.TopologySpreadConstraint, counted countedNodes) map[string]int {
	sizes, key := map[string]int{}, c.TopologyKey
	for other := range r.neighbours(r.index.Shortlist(p.Namespace, r.selectors.of(c.LabelSelector)), r.booked, p, r.spreadSelection(p, c)) {
		if !other.pod.Deleting && counted.has(other.node) {
			sizes[other.node.Labels[key]]++
		}
	}
	enough := len(sizes) + 1
	if c.MinDomains != nil {
		enough = max(enough, int(*c.MinDomains))
	}
	if key != corev1.LabelHostname && len(r.imagined) == 0 && len(sizes) == len(r.index.NodesBy(key)) {
		return sizes
	}
	unlisted := func(n *fleet.Node) bool {
		_, listed := sizes[n.Labels[key]]
		return !listed && counted.has(n)
	}
	for n := range only(unlisted, counted.among...) {
		if sizes[n.Labels[key]] = 0; len(sizes) >= enough {
			break
		}
	}
	return sizes
}

func (r *Room) skewFilter(p *fleet.Pod, c corev1.TopologySpreadConstraint, counted countedNodes) filter {
	sizes, smallest, itself := r.domainSizes(p, c, counted), 0, 0
	tooFew := c.MinDomains != nil && len(sizes) < int(*c.MinDomains)
	if !tooFew && len(sizes) > 0 {
		smallest = slices.Min(slices.Collect(maps.Values(sizes)))
	}
	if r.spreadSelection(p, c)(p) {
		itself = 1
	}
	reason := sync.OnceValue(func() string {
		if tooFew {
			return fmt.Sprintf("barred by its topology spread, which wants %d domains and finds %d", *c.MinDomains, len(sizes))
		}
		return "barred by its topology spread, which " + r.whySkewed(c.TopologyKey, sizes, smallest, counted)
	})
	return func(n *fleet.Node) *objection {
		skew := sizes[n.Labels[c.TopologyKey]] + itself - smallest
		if skew <= int(c.MaxSkew) {
			return nil
		}
		return &objection{reason: reason(), nearness: int64(-skew), detail: func() string {
			return fmt.Sprintf("the skew over %s would be %d, and maxSkew is %d", c.TopologyKey, skew, c.MaxSkew)
		}}
	}
}

// whySkewed names a domain in which the spread wants the pod.
func (r *Room) whySkewed(key string, sizes map[string]int, smallest int, counted countedNodes) string {
	why := ""
	for n := range only(func(n *fleet.Node) bool { return sizes[n.Labels[key]] == smallest && counted.has(n) }, counted.among...) {
		if r.isOpen(n) {
			return "wants it in " + n.Labels[key]
		}
		why = cmp.Or(why, "counts a node that takes no pods, in "+n.Labels[key])
	}
	return why
}
