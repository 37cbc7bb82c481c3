package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/internal/fleet"
)

// selectors keeps the label selectors that have been parsed, which is slow.
type selectors map[*metav1.LabelSelector]labels.Selector

func (s selectors) of(written *metav1.LabelSelector) labels.Selector {
	if written != nil && len(written.MatchExpressions) == 0 {
		return labels.ValidatedSetSelector(written.MatchLabels)
	}
	selector, known := s[written]
	if !known {
		var err error
		if selector, err = metav1.LabelSelectorAsSelector(written); err != nil {
			// The API server has validated it, so this does not happen.
			selector = labels.Nothing()
		}
		s[written] = selector
	}
	return selector
}

func affinityTerms(p *fleet.Pod) []corev1.PodAffinityTerm {
	if p.Affinity == nil || p.Affinity.PodAffinity == nil {
		return nil
	}
	return p.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

// selects reports whether a term of owner's is about p. The API server has already
// merged the term's matchLabelKeys and mismatchLabelKeys into its selector.
func (r *Room) selects(owner *fleet.Pod, t *corev1.PodAffinityTerm, p *fleet.Pod) bool {
	return r.covers(owner, t, p.Namespace) && r.selectors.of(t.LabelSelector).Matches(labels.Set(p.Labels))
}

func (r *Room) covers(owner *fleet.Pod, t *corev1.PodAffinityTerm, namespace string) bool {
	if len(t.Namespaces) == 0 && t.NamespaceSelector == nil {
		return namespace == owner.Namespace
	}
	return slices.Contains(t.Namespaces, namespace) || r.selectors.of(t.NamespaceSelector).Matches(labels.Set(r.index.Namespaces[namespace]))
}

func (r *Room) anySelects(owner *fleet.Pod, terms []corev1.PodAffinityTerm, p *fleet.Pod) bool {
	for i := range terms {
		if r.selects(owner, &terms[i], p) {
			return true
		}
	}
	return false
}

func (r *Room) allSelect(owner *fleet.Pod, terms []corev1.PodAffinityTerm, p *fleet.Pod) bool {
	for i := range terms {
		if !r.selects(owner, &terms[i], p) {
			return false
		}
	}
	return true
}

// scope returns pods that include all that a term of owner's can select.
func (r *Room) scope(owner *fleet.Pod, t *corev1.PodAffinityTerm) []*fleet.Pod {
	selector := r.selectors.of(t.LabelSelector)
	if len(t.Namespaces) == 0 && t.NamespaceSelector == nil {
		return r.index.Shortlist(owner.Namespace, selector)
	}
	var pods []*fleet.Pod
	for namespace := range r.index.PodNamespaces() {
		if r.covers(owner, t, namespace) {
			pods = append(pods, r.index.Shortlist(namespace, selector)...)
		}
	}
	return pods
}
