package kube

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/noderoll/noderoll/internal/fleet"
)

// pin is the label, or the name, by which a volume is tied to one node.
type pin struct{ key, value string }

// pinOf is zero unless a selector names a single node. Drivers of local disks do so
// by host name, or by a key of their own such as openebs.io/nodename.
func pinOf(selector *corev1.NodeSelector) pin {
	if selector == nil || len(selector.NodeSelectorTerms) != 1 {
		return pin{}
	}
	term := selector.NodeSelectorTerms[0]
	for _, r := range slices.Concat(term.MatchFields, term.MatchExpressions) {
		name := r.Key[strings.LastIndexByte(r.Key, '/')+1:]
		if r.Operator == corev1.NodeSelectorOpIn && len(r.Values) == 1 && slices.Contains([]string{metav1.ObjectNameField, "hostname", "node", "nodeid", "nodename"}, name) {
			return pin{r.Key, r.Values[0]}
		}
	}
	return pin{}
}

// pinned holds the claimed local volumes. Those under the zero pin select their nodes
// in some other way, such as by a label of their owner's.
type pinned map[pin][]fleet.Volume

// repin finds the local volumes afresh, and reports whether they have changed. It
// leaves out those that go with their pod anyway.
func (c *caches) repin() bool {
	before := c.pinned
	c.pinned = pinned{}
	for _, claim := range c.claims.values {
		if bound := c.volumes.get("", claim.volume); bound != nil && bound.Local && !claim.ephemeral {
			volume, at := *bound, pinOf(bound.Reach)
			volume.Claim = claim.name
			c.pinned[at] = append(c.pinned[at], volume)
		}
	}
	return !reflect.DeepEqual(before, c.pinned)
}

func (p pinned) on(n *fleet.Node) []fleet.Volume {
	if len(p) == 0 {
		return nil
	}
	volumes := slices.Clone(p[pin{metav1.ObjectNameField, n.Name}])
	for key, value := range n.Labels {
		volumes = append(volumes, p[pin{key, value}]...)
	}
	for _, v := range p[pin{}] {
		if v.Reach != nil && selects(v.Reach, n) {
			volumes = append(volumes, v)
		}
	}
	slices.SortFunc(volumes, func(a, b fleet.Volume) int { return cmp.Compare(a.Claim, b.Claim) })
	return volumes
}

func selects(selector *corev1.NodeSelector, n *fleet.Node) bool {
	matches, _ := nodeaffinity.NewLazyErrorNodeSelector(selector).Match(&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: n.Name, Labels: n.Labels}})
	return matches
}
