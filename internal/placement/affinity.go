package placement

import (
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/internal/fleet"
)

// domain is one value of a topology key, such as one zone.
type domain struct{ key, value string }

type domains map[domain]bool

func (d domains) add(key string, n *fleet.Node) {
	if value, ok := n.Labels[key]; ok {
		d[domain{key, value}] = true
	}
}

func (d domains) has(key string, n *fleet.Node) bool {
	value, ok := n.Labels[key]
	return ok && d[domain{key, value}]
}

// term is a required pod affinity or anti-affinity term of some pod.
type term struct {
	corev1.PodAffinityTerm
	home     string
	selector labels.Selector
}

func newTerms(owner *fleet.Pod, terms []corev1.PodAffinityTerm) []term {
	parsed := make([]term, len(terms))
	for i, t := range terms {
		parsed[i] = term{t, owner.Namespace, selectorOf(t.LabelSelector)}
	}
	return parsed
}

// selectorOf parses a selector that the API server has validated.
func selectorOf(s *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(s)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}

// Namespace labels are not observed, so a term with a namespace selector may
// select a pod without surely selecting it.
func (t term) maySelect(p *fleet.Pod) bool {
	return (t.NamespaceSelector != nil || t.names(p.Namespace)) && t.selector.Matches(labels.Set(p.Labels))
}

func (t term) surelySelects(p *fleet.Pod) bool {
	everywhere := t.NamespaceSelector != nil && selectorOf(t.NamespaceSelector).Empty()
	return (everywhere || t.names(p.Namespace)) && t.selector.Matches(labels.Set(p.Labels))
}

func (t term) names(namespace string) bool {
	if len(t.Namespaces) == 0 && t.NamespaceSelector == nil {
		return namespace == t.home
	}
	return slices.Contains(t.Namespaces, namespace)
}

func affinityTerms(p *fleet.Pod) []corev1.PodAffinityTerm {
	if p.Affinity == nil || p.Affinity.PodAffinity == nil {
		return nil
	}
	return p.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

func antiAffinityTerms(p *fleet.Pod) []corev1.PodAffinityTerm {
	if p.Affinity == nil || p.Affinity.PodAntiAffinity == nil {
		return nil
	}
	return p.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

// neighbours yields those of pods that stay where they are, and every booked
// pod, leaving out the one being placed. A pod that is stopping still repels, but
// is no partner and does not count towards a spread.
func (r *Room) neighbours(pods []*fleet.Pod, placing *fleet.Pod, stoppingToo bool) iter.Seq[resident] {
	return func(yield func(resident) bool) {
		for _, p := range pods {
			node := r.index.Node(p.Node)
			if node != nil && !slices.Contains(r.removed, node) && p.UID != placing.UID && !p.Finished() && (stoppingToo || !p.Deleting) && !r.lifted[p.UID] && !yield(resident{p, node}) {
				return
			}
		}
		for _, b := range r.booked {
			if b.pod.UID != placing.UID && !yield(b) {
				return
			}
		}
	}
}

func (r *Room) affinityFilter(p *fleet.Pod) filter {
	barred := r.barredDomains(p)
	near := r.attraction(p)
	return func(n *fleet.Node) string {
		if len(barred) > 0 {
			for key := range n.Labels {
				if barred.has(key, n) {
					return "barred by pod anti-affinity"
				}
			}
		}
		if !near(n) {
			return "outside its pod affinity"
		}
		return ""
	}
}

// barredDomains holds the pods that p repels and the pods that repel p.
func (r *Room) barredDomains(p *fleet.Pod) domains {
	barred := domains{}
	for _, t := range newTerms(p, antiAffinityTerms(p)) {
		for other := range r.neighbours(r.index.Pods, p, true) {
			if t.maySelect(other.pod) {
				barred.add(t.TopologyKey, other.node)
			}
		}
	}
	for other := range r.neighbours(r.repellers, p, true) {
		for _, t := range newTerms(other.pod, antiAffinityTerms(other.pod)) {
			if t.maySelect(p) {
				barred.add(t.TopologyKey, other.node)
			}
		}
	}
	return barred
}

// attraction follows the scheduler: a partner must match all terms at once, and
// a pod that matches its own terms may go first.
func (r *Room) attraction(p *fleet.Pod) func(*fleet.Node) bool {
	terms := newTerms(p, affinityTerms(p))
	if len(terms) == 0 {
		return func(*fleet.Node) bool { return true }
	}
	all := func(test func(term) bool) bool {
		return !slices.ContainsFunc(terms, func(t term) bool { return !test(t) })
	}
	partners := domains{}
	first := all(func(t term) bool { return t.surelySelects(p) })
	for other := range r.neighbours(r.index.Pods, p, false) {
		first = first && !all(func(t term) bool { return t.maySelect(other.pod) })
		if all(func(t term) bool { return t.surelySelects(other.pod) }) {
			for _, t := range terms {
				partners.add(t.TopologyKey, other.node)
			}
		}
	}
	return func(n *fleet.Node) bool {
		return all(func(t term) bool {
			_, hasKey := n.Labels[t.TopologyKey]
			return hasKey && (first || partners.has(t.TopologyKey, n))
		})
	}
}

// entangled reports whether b's place can rule out nodes for a other than by
// taking their resources.
func entangled(a, b *fleet.Pod) bool {
	selects := func(t term) bool { return t.maySelect(b) }
	return portsClash(a, b) ||
		slices.ContainsFunc(newTerms(a, antiAffinityTerms(a)), selects) ||
		slices.ContainsFunc(newTerms(a, affinityTerms(a)), selects) ||
		slices.ContainsFunc(hardSpread(a), func(c corev1.TopologySpreadConstraint) bool { return spreadSelection(a, c)(b) })
}
