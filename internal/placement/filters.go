package placement

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"

	"github.com/noderoll/noderoll/internal/fleet"
)

// filter returns why a node will not do, worded to follow a count of nodes, or "".
type filter func(*fleet.Node) string

func firstObjection(filters []filter, n *fleet.Node) string {
	for _, f := range filters {
		if objection := f(n); objection != "" {
			return objection
		}
	}
	return ""
}

// Suits reports whether a node's labels and taints admit pods with these
// constraints.
func Suits(n *fleet.Node, c fleet.Constraints) bool { return nodeFilter(c)(n) == "" }

// Tolerates reports whether pods with these constraints tolerate a taint.
func Tolerates(c fleet.Constraints, taint corev1.Taint) bool {
	return slices.ContainsFunc(c.Tolerations, func(t corev1.Toleration) bool {
		return t.ToleratesTaint(klog.Logger{}, &taint, false)
	})
}

// ToleratesCordon reports whether the scheduler may put such pods on a cordoned
// node.
func ToleratesCordon(c fleet.Constraints) bool {
	return Tolerates(c, corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
}

func nodeFilter(c fleet.Constraints) filter {
	selects := nodeSelection(c)
	return func(n *fleet.Node) string {
		if !selects(n) {
			return "outside its node selector or affinity"
		}
		if key := repellingTaint(n, c); key != "" {
			return "tainted " + key
		}
		return ""
	}
}

func nodeSelection(c fleet.Constraints) func(*fleet.Node) bool {
	required := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: corev1.PodSpec{NodeSelector: c.NodeSelector, Affinity: c.Affinity}})
	return func(n *fleet.Node) bool {
		matches, err := required.Match(labelled(n))
		return err == nil && matches
	}
}

func labelled(n *fleet.Node) *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: n.Name, Labels: n.Labels}}
}

func repellingTaint(n *fleet.Node, c fleet.Constraints) string {
	for _, taint := range n.Taints {
		if taint.Effect != corev1.TaintEffectPreferNoSchedule && !Tolerates(c, taint) {
			return taint.Key
		}
	}
	return ""
}

func discouragement(n *fleet.Node, p *fleet.Pod) int {
	count := 0
	for _, taint := range n.Taints {
		if taint.Effect == corev1.TaintEffectPreferNoSchedule && !Tolerates(p.Constraints, taint) {
			count++
		}
	}
	return count
}

func volumeFilter(p *fleet.Pod) filter {
	return func(n *fleet.Node) string {
		for _, v := range p.Volumes {
			// A running pod's claims are bound, so this one is missing from the cache.
			if v.Name == "" && p.Phase == corev1.PodRunning {
				return "not known to reach volume " + v.Claim
			}
			if v.Reach == nil {
				continue
			}
			if matches, err := nodeaffinity.NewLazyErrorNodeSelector(v.Reach).Match(labelled(n)); err != nil || !matches {
				return "out of reach of volume " + v.Claim
			}
		}
		return ""
	}
}

func (r *Room) spaceFilter(p *fleet.Pod) filter {
	return func(n *fleet.Node) string {
		free := r.freeOn(n)
		if resource := free.Lacks(p.Requests); resource != "" {
			return "short of " + resource
		}
		if free.pods < 1 {
			return "at the pod limit"
		}
		return ""
	}
}

func (r *Room) portFilter(p *fleet.Pod) filter {
	return func(n *fleet.Node) string {
		if len(p.HostPorts) == 0 {
			return ""
		}
		if slices.ContainsFunc(r.index.PodsOn(n), func(other *fleet.Pod) bool { return !other.Finished() && portsClash(p, other) }) ||
			slices.ContainsFunc(r.booked, func(b resident) bool { return b.node == n && portsClash(p, b.pod) }) {
			return "with its host port taken"
		}
		return ""
	}
}

func portsClash(a, b *fleet.Pod) bool {
	const everyAddress = "0.0.0.0"
	for _, x := range a.HostPorts {
		for _, y := range b.HostPorts {
			xIP, yIP := cmp.Or(x.HostIP, everyAddress), cmp.Or(y.HostIP, everyAddress)
			if x.HostPort == y.HostPort && cmp.Or(x.Protocol, corev1.ProtocolTCP) == cmp.Or(y.Protocol, corev1.ProtocolTCP) &&
				(xIP == yIP || xIP == everyAddress || yIP == everyAddress) {
				return true
			}
		}
	}
	return false
}
