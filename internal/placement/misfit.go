package placement

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// objection is why one node will not do.
type objection struct {
	// reason is worded to follow a count of the nodes that share it.
	reason string
	// detail, if set, gives names and numbers. Of the nodes that share a reason, it
	// is shown for the one with the greatest nearness to fitting.
	detail   func() string
	nearness int64
}

// Misfit is a pod that fits nowhere.
type Misfit struct {
	Pod *fleet.Pod
	// objections holds the first of each open node.
	objections []*objection
	bySpread   bool
	// obstacle and remedy are set where no node would help.
	obstacle, remedy string
}

const doubtRemedy = "Put that right, or make sure that it can run elsewhere and then move it yourself or override."

// BySpread reports whether the pod would fit, were it not that its topology
// spread counts nodes that take no pods, such as a drained one.
func (m *Misfit) BySpread() bool { return m.bySpread }

// Cause says what the pod needs and why each open node will not do.
func (m *Misfit) Cause() string {
	if len(m.objections) == 0 {
		return cmp.Or(m.obstacle, "no other node is ready and schedulable")
	}
	byReason := map[string][]*objection{}
	for _, o := range m.objections {
		byReason[o.reason] = append(byReason[o.reason], o)
	}
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		part := fmt.Sprintf("%d %s", len(byReason[reason]), reason)
		if nearest := slices.MaxFunc(byReason[reason], func(a, b *objection) int { return cmp.Compare(a.nearness, b.nearness) }); nearest.detail != nil {
			part += ": " + nearest.detail()
		}
		parts = append(parts, part)
	}
	return fmt.Sprintf("it requests %s and fits no other node (%s)", m.Pod.NextRequests(), strings.Join(parts, "; "))
}

// Remedy says what a person can do about it.
func (m *Misfit) Remedy() string {
	if m.bySpread {
		return "Set nodeTaintsPolicy: Honor on the constraint, raise its maxSkew, or add a node where this one is."
	}
	return cmp.Or(m.remedy, "Add a node that suits it, or free up room on one.")
}

// describeNodes words a node selector, such as "topology.kubernetes.io/zone=eu-west-1a".
func describeNodes(selector *corev1.NodeSelector) string {
	if selector == nil {
		return ""
	}
	var terms []string
	for _, term := range selector.NodeSelectorTerms {
		var rules []string
		for _, rule := range slices.Concat(term.MatchExpressions, term.MatchFields) {
			rules = append(rules, describeRule(rule))
		}
		terms = append(terms, strings.Join(slices.Compact(rules), ","))
	}
	return strings.Join(terms, " or ")
}

func describeRule(rule corev1.NodeSelectorRequirement) string {
	switch {
	case len(rule.Values) == 0:
		return fmt.Sprintf("%s %s", rule.Key, rule.Operator)
	case rule.Operator == corev1.NodeSelectorOpIn && len(rule.Values) == 1:
		return rule.Key + "=" + rule.Values[0]
	}
	return fmt.Sprintf("%s %s (%s)", rule.Key, rule.Operator, strings.Join(rule.Values, ","))
}
