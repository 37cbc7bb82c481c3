package fleet

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
)

// namespace answers what selectors select without trying each pod or budget.
type namespace struct {
	pods []*Pod
	// podsByLabel has the keys that a selector has asked for.
	podsByLabel map[string]map[string][]*Pod
	// budgets are by one label that their pods must have, or else by the zero label.
	budgets    map[label][]*Budget
	budgetKeys []string
}

type label struct{ key, value string }

// required lists the labels that whatever a selector selects must have.
func required(selector labels.Selector) []label {
	var exact []label
	requirements, _ := selector.Requirements()
	for i := range requirements {
		if value, ok := selector.RequiresExactMatch(requirements[i].Key()); ok {
			exact = append(exact, label{requirements[i].Key(), value})
		}
	}
	return exact
}

func (x *podIndex) namespace(name string) *namespace {
	ns := x.namespaces[name]
	if ns == nil {
		ns = &namespace{podsByLabel: map[string]map[string][]*Pod{}, budgets: map[label][]*Budget{}}
		x.namespaces[name] = ns
	}
	return ns
}

func (x *podIndex) forgetIfEmpty(name string) {
	if ns := x.namespaces[name]; len(ns.pods)+len(ns.budgets) == 0 {
		delete(x.namespaces, name)
	}
}

func (ns *namespace) addPod(p *Pod) {
	ns.pods = insert(ns.pods, p, comparePods)
	for key, byValue := range ns.podsByLabel {
		if value, ok := p.Labels[key]; ok {
			byValue[value] = insert(byValue[value], p, comparePods)
		}
	}
}

func (ns *namespace) removePod(p *Pod) {
	ns.pods = remove(ns.pods, p, comparePods)
	for key, byValue := range ns.podsByLabel {
		removeFrom(byValue, p.Labels[key], p, comparePods)
	}
}

func (ns *namespace) podsWith(l label) []*Pod {
	byValue := ns.podsByLabel[l.key]
	if byValue == nil {
		byValue = map[string][]*Pod{}
		for _, p := range ns.pods {
			if value, ok := p.Labels[l.key]; ok {
				byValue[value] = append(byValue[value], p)
			}
		}
		ns.podsByLabel[l.key] = byValue
	}
	return byValue[l.value]
}

// PodNamespaces yields every namespace that has a pod, in no particular order.
func (x *podIndex) PodNamespaces() iter.Seq[string] { return maps.Keys(x.namespaces) }

// Shortlist returns pods of a namespace that include all that a selector selects.
func (x *podIndex) Shortlist(namespace string, selector labels.Selector) []*Pod {
	ns := x.namespaces[namespace]
	if ns == nil {
		return nil
	}
	shortest := ns.pods
	for _, l := range required(selector) {
		if pods := ns.podsWith(l); len(pods) < len(shortest) {
			shortest = pods
		}
	}
	return shortest
}

// CoveredBy returns the pods that a budget selects.
func (x *podIndex) CoveredBy(b *Budget) []*Pod {
	return slices.DeleteFunc(slices.Clone(x.Shortlist(b.Namespace, b.Selector)), func(p *Pod) bool { return !b.Covers(p) })
}

func compareBudgets(a, b *Budget) int { return cmp.Compare(a.Name, b.Name) }

func (b *Budget) filedUnder() label {
	if exact := required(b.Selector); len(exact) > 0 {
		return exact[0]
	}
	return label{}
}

func (x *podIndex) updateBudgets(gone, come []*Budget) {
	for _, b := range gone {
		removeFrom(x.namespaces[b.Namespace].budgets, b.filedUnder(), b, compareBudgets)
		x.forgetIfEmpty(b.Namespace)
	}
	for _, b := range come {
		ns, l := x.namespace(b.Namespace), b.filedUnder()
		ns.budgets[l] = insert(ns.budgets[l], b, compareBudgets)
		if !slices.Contains(ns.budgetKeys, l.key) {
			ns.budgetKeys = append(ns.budgetKeys, l.key)
		}
	}
}

// BudgetsOf returns the budgets that select a pod.
func (x *podIndex) BudgetsOf(p *Pod) []*Budget {
	ns := x.namespaces[p.Namespace]
	if ns == nil {
		return nil
	}
	var budgets []*Budget
	for _, key := range ns.budgetKeys {
		for _, b := range ns.budgets[label{key, p.Labels[key]}] {
			if b.Covers(p) {
				budgets = insert(budgets, b, compareBudgets)
			}
		}
	}
	return budgets
}
