package promise

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// searchLimit bounds the search for a packing. One that is cut short counts as found.
const searchLimit = 5000

// lackOfRoom looks for any way to put a pod on a node, along with the evicted ones
// that still have none. It leaves out spread, and which node the scheduler would
// pick: those show as harm when the model's scheduler finds no node.
func (c *Checker) lackOfRoom(v view, pod *fleet.Pod) string {
	p := packing{view: v, on: map[string][]*fleet.Pod{}}
	for _, other := range v.Pods {
		if !c.gone(other) {
			p.on[other.Node] = append(p.on[other.Node], other)
		}
	}
	if !p.fits([]*fleet.Pod{pod}) {
		return "no node has room for it"
	}
	var homeless []*fleet.Pod
	counted := map[fleet.Workload]int{}
	for _, e := range slices.Backward(c.evictions) {
		// No successor is on its way for a pod that is stuck past its grace period.
		if stuck := v.pod(e.pod.UID); stuck != nil && stuck.Deleting && c.now.After(stuck.DeleteBy) && e.pod.Owner.Kind == fleet.KindStatefulSet {
			continue
		}
		// A StatefulSet's pod keeps its name, so its successor can be told.
		if slices.ContainsFunc(v.Pods, func(p *fleet.Pod) bool { return p.String() == e.pod.String() && p.UID != e.pod.UID && p.Node != "" }) {
			continue
		}
		if counted[e.pod.Owner]++; !e.unplaced && counted[e.pod.Owner] <= c.unbound(v, e.pod.Owner)-e.waiting {
			homeless = append(homeless, e.pod)
		}
	}
	// If those have lost their room already, that was not for this pod's sake.
	if !p.fits(append(homeless, pod)) && p.fits(homeless) {
		return fmt.Sprintf("its room is needed by %v, which were evicted before it", homeless)
	}
	return ""
}

type packing struct {
	view
	on    map[string][]*fleet.Pod
	tries int
}

func (p *packing) fits(pods []*fleet.Pod) bool {
	if p.tries++; len(pods) == 0 || p.tries > searchLimit {
		return true
	}
	for _, n := range p.Nodes {
		if !p.takes(n, pods[0]) {
			continue
		}
		had := p.on[n.Name]
		p.on[n.Name] = append(had, pods[0])
		found := p.fits(pods[1:])
		if p.on[n.Name] = had; found {
			return true
		}
	}
	return false
}

func (p *packing) takes(n *fleet.Node, pod *fleet.Pod) bool {
	if !n.Ready || n.Name == pod.Node && n.Cordoned() || len(p.on[n.Name]) >= n.MaxPods || !suits(n, pod.Constraints) {
		return false
	}
	cpu, memory := pod.Requests.MilliCPU, pod.Requests.Memory
	for _, other := range p.on[n.Name] {
		cpu, memory = cpu+other.Requests.MilliCPU, memory+other.Requests.Memory
		if clash(pod, other) {
			return false
		}
	}
	return cpu <= n.Allocatable.MilliCPU && memory <= n.Allocatable.Memory &&
		!slices.ContainsFunc(pod.Volumes, func(v fleet.Volume) bool { return !reaches(n, v.Reach) })
}

// clash knows the model's one kind of anti-affinity: against its own kind, by node.
func clash(a, b *fleet.Pod) bool {
	return a.Owner == b.Owner && a.Affinity != nil && a.Affinity.PodAntiAffinity != nil ||
		slices.ContainsFunc(a.HostPorts, func(port corev1.ContainerPort) bool { return slices.Contains(b.HostPorts, port) })
}

func suits(n *fleet.Node, wants fleet.Constraints) bool {
	for key, value := range wants.NodeSelector {
		if n.Labels[key] != value {
			return false
		}
	}
	return !slices.ContainsFunc(n.Taints, func(taint corev1.Taint) bool {
		return taint.Effect != corev1.TaintEffectPreferNoSchedule && !slices.ContainsFunc(wants.Tolerations, func(t corev1.Toleration) bool {
			return (t.Key == "" || t.Key == taint.Key) && (t.Effect == "" || t.Effect == taint.Effect)
		})
	})
}

// reaches knows the model's one kind of selector: a label with one of some values.
func reaches(n *fleet.Node, selector *corev1.NodeSelector) bool {
	return selector == nil || slices.ContainsFunc(selector.NodeSelectorTerms, func(term corev1.NodeSelectorTerm) bool {
		return !slices.ContainsFunc(term.MatchExpressions, func(e corev1.NodeSelectorRequirement) bool { return !slices.Contains(e.Values, n.Labels[e.Key]) })
	})
}
