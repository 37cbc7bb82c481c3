package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// domains holds a pod in each of some values of some topology keys, such as zones.
type domains map[string]map[string]*fleet.Pod

func (d domains) add(key string, at resident) {
	value, ok := at.node.Labels[key]
	if !ok {
		return
	}
	if d[key] == nil {
		d[key] = map[string]*fleet.Pod{}
	}
	d[key][value] = firstByName(d[key][value], at.pod)
}

// in returns the pod in the node's domain, or nil.
func (d domains) in(key string, n *fleet.Node) *fleet.Pod {
	if value, ok := n.Labels[key]; ok {
		return d[key][value]
	}
	return nil
}

// firstByName keeps messages from depending on the order of observation.
func firstByName(a, b *fleet.Pod) *fleet.Pod {
	if a == nil || b != nil && b.String() < a.String() {
		return b
	}
	return a
}

func (r *Room) affinityFilter(p *fleet.Pod) filter {
	// A partner that is stopping counts for the scheduler until it is gone, and the
	// pod may be scheduled before that or after.
	return all(r.repulsion(p), r.attraction(p, true), r.attraction(p, false))
}

// repulsion bars the domains of the pods that p repels, and of those that repel p.
func (r *Room) repulsion(p *fleet.Pod) filter {
	barred := domains{}
	for _, t := range p.AntiAffinityTerms() {
		for other := range r.neighbours(r.scope(p, &t), r.booked, p, func(other *fleet.Pod) bool { return r.selects(p, &t, other) }) {
			barred.add(t.TopologyKey, other)
		}
	}
	repellers := slices.Concat(r.index.Repellers(p.Namespace), r.index.Repellers(""))
	for other := range r.neighbours(repellers, r.repelling, p, func(other *fleet.Pod) bool { return r.anySelects(other, other.AntiAffinityTerms(), p) }) {
		for _, t := range other.pod.AntiAffinityTerms() {
			if r.selects(other.pod, &t, p) {
				barred.add(t.TopologyKey, other)
			}
		}
	}
	if len(barred) == 0 {
		return anyNode
	}
	return func(n *fleet.Node) *objection {
		var rival *fleet.Pod
		for key := range barred {
			rival = firstByName(rival, barred.in(key, n))
		}
		if rival == nil {
			return nil
		}
		return &objection{reason: "barred by pod anti-affinity", detail: func() string { return "it must stay apart from pod " + rival.String() }}
	}
}

// attraction follows the scheduler: a partner must match all terms at once, and
// where there is none, a pod that matches its own terms may go first.
func (r *Room) attraction(p *fleet.Pod, stoppingToo bool) filter {
	terms := affinityTerms(p)
	if len(terms) == 0 {
		return anyNode
	}
	partners := domains{}
	isPartner := func(other *fleet.Pod) bool { return (stoppingToo || !other.Deleting) && r.allSelect(p, terms, other) }
	for other := range r.neighbours(r.scope(p, &terms[0]), r.booked, p, isPartner) {
		for _, t := range terms {
			partners.add(t.TopologyKey, other)
		}
	}
	first := len(partners) == 0 && r.allSelect(p, terms, p)
	return func(n *fleet.Node) *objection {
		i := slices.IndexFunc(terms, func(t corev1.PodAffinityTerm) bool {
			_, hasKey := n.Labels[t.TopologyKey]
			return !hasKey || !first && partners.in(t.TopologyKey, n) == nil
		})
		if i < 0 {
			return nil
		}
		return &objection{reason: "outside its pod affinity", detail: func() string {
			return "it needs a pod with " + metav1.FormatLabelSelector(terms[i].LabelSelector) + " in the same " + terms[i].TopologyKey
		}}
	}
}
