package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// pin says that a pod can run only on nodes whose label has one of some values. Pins
// only spare work; the filters still judge each node.
type pin struct {
	key    string
	values []string
}

func pinsOf(p *fleet.Pod) []pin {
	pins := selectionPins(p.Constraints)
	for i := range p.Volumes {
		pins = appendPins(pins, p.Volumes[i].Reach)
	}
	return pins
}

func selectionPins(c fleet.Constraints) []pin {
	var pins []pin
	for key, value := range c.NodeSelector {
		pins = append(pins, pin{key, []string{value}})
	}
	return appendPins(pins, requiredNodes(c))
}

// Terms are alternatives, so only a lone one pins anything.
func appendPins(pins []pin, selector *corev1.NodeSelector) []pin {
	if selector == nil || len(selector.NodeSelectorTerms) != 1 {
		return pins
	}
	for _, rule := range selector.NodeSelectorTerms[0].MatchExpressions {
		if rule.Operator == corev1.NodeSelectorOpIn {
			pins = append(pins, pin{rule.Key, slices.Compact(slices.Sorted(slices.Values(rule.Values)))})
		}
	}
	return pins
}

// apart reports whether no node can satisfy both.
func apart(a, b []pin) bool {
	for _, x := range a {
		for _, y := range b {
			if x.key == y.key && !slices.ContainsFunc(x.values, func(value string) bool { return slices.Contains(y.values, value) }) {
				return true
			}
		}
	}
	return false
}

// tightest returns the pin that allows the fewest nodes, if those are a small part of
// the cluster.
func (r *Room) tightest(pins []pin) (tightest pin, few bool) {
	fewest := len(r.index.SortedNodes)/8 + 1
	for _, p := range pins {
		count, byValue := 0, r.index.NodesBy(p.key)
		for _, value := range p.values {
			count += len(byValue[value])
		}
		if count < fewest || few && count == fewest && p.key < tightest.key {
			tightest, fewest, few = p, count, true
		}
	}
	return tightest, few
}

func (r *Room) allowedBy(p pin) []*fleet.Node {
	var nodes []*fleet.Node
	for _, value := range p.values {
		nodes = append(nodes, r.index.NodesBy(p.key)[value]...)
	}
	return nodes
}
