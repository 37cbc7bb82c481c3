package fleet

import "k8s.io/apimachinery/pkg/labels"

// Budget is a PodDisruptionBudget and its status.
type Budget struct {
	Namespace string
	Name      string
	// Selector is never nil; a budget with none has labels.Nothing.
	Selector labels.Selector

	Allowed  int
	Healthy  int
	Required int
	Expected int
	// Stale is set while the status describes an earlier spec.
	Stale bool
	// AlwaysEvictUnready is unhealthyPodEvictionPolicy: AlwaysAllow.
	AlwaysEvictUnready bool
	// OperatorOwned is set where a controller owns the budget. Database
	// operators lift theirs once a drain begins.
	OperatorOwned bool
}

// String is namespace/name.
func (b *Budget) String() string { return b.Namespace + "/" + b.Name }

// Covers reports whether the budget selects the pod.
func (b *Budget) Covers(p *Pod) bool {
	return b.Namespace == p.Namespace && b.Selector.Matches(labels.Set(p.Labels))
}
