package fleet_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/internal/fleet"
)

var (
	someNamespaces = []string{"shop", "bank"}
	someSelectors  = []string{"", "app=a", "app=b,tier=x", "tier=x", "app in (a,c)", "app!=a", "!tier", "tier="}
)

type dice struct {
	*rand.Rand
	serial int
}

func (d *dice) pick(options ...string) string { return options[d.IntN(len(options))] }

func (d *dice) name() string {
	d.serial++
	return fmt.Sprint(d.pick("a", "m", "cluster-autoscaler", "z"), d.serial)
}

func (d *dice) labels() map[string]string {
	return map[string]string{"app": d.pick("a", "b", "c"), d.pick("tier", "other"): d.pick("x", "y", "")}
}

func (d *dice) pod(nodes []*fleet.Node) *fleet.Pod {
	name := d.name()
	p := &fleet.Pod{
		PodRef: fleet.PodRef{Namespace: d.pick(someNamespaces...), Name: name, UID: name}, Labels: d.labels(),
		Owner:    fleet.Workload{Kind: d.pick(fleet.KindDeployment, fleet.KindDaemonSet), Name: d.pick("a", "b")},
		Phase:    corev1.PodPhase(d.pick("Running", "Running", "Succeeded")),
		Requests: fleet.Resources{MilliCPU: d.Int64N(100)},
	}
	if i := d.IntN(len(nodes) + 1); i < len(nodes) {
		p.Node = nodes[i].Name
	}
	if d.IntN(4) == 0 {
		terms := []corev1.PodAffinityTerm{{Namespaces: someNamespaces[:d.IntN(2)]}}
		p.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}}
	}
	return p
}

// churn replaces, adds and swap-removes a few items of a copy of the list.
func churn[T any](d *dice, list []T, size int, another func() T) []T {
	list = slices.Clone(list)
	for range d.IntN(3) {
		if i := d.IntN(len(list) + 1); i < len(list) && d.IntN(2) == 0 {
			list[i] = another()
		} else if i < len(list) {
			list[i] = list[len(list)-1]
			list = list[:len(list)-1]
		}
	}
	for len(list) < size-d.IntN(3) {
		list = append(list, another())
	}
	return list
}

func (d *dice) next(s fleet.Snapshot) *fleet.Snapshot {
	s.Nodes = churn(d, s.Nodes, 8, func() *fleet.Node {
		return &fleet.Node{NodeRef: fleet.NodeRef{Name: d.name()}, InstanceID: d.pick("", "i-1", "i-2", "i-3"), Ready: d.IntN(2) == 0, Labels: d.labels()}
	})
	s.Pods = churn(d, s.Pods, 40, func() *fleet.Pod { return d.pod(s.Nodes) })
	s.Budgets = churn(d, s.Budgets, 5, func() *fleet.Budget {
		return &fleet.Budget{Namespace: d.pick(someNamespaces...), Name: d.name(), Selector: selectorOf(d.pick(someSelectors...))}
	})
	s.Attachments = churn(d, s.Attachments, 6, func() fleet.Attachment {
		return fleet.Attachment{Volume: d.name(), Node: s.Nodes[d.IntN(len(s.Nodes))].Name}
	})
	return &s
}

func selectorOf(text string) labels.Selector {
	selector, err := labels.Parse(text)
	if err != nil {
		panic(err)
	}
	return selector
}

// answers puts every kind of question to an index.
func answers(x *fleet.Index) []string {
	lines := []string{fmt.Sprint(x.SortedNodes, x.Unbound(), x.HasAutoscaler(), x.Repellers(""), x.NodesBy("tier"))}
	for _, id := range []string{"", "i-1", "i-2", "i-3"} {
		lines = append(lines, fmt.Sprintf("%p", x.NodeOf(id)))
	}
	for _, n := range x.Nodes {
		attached := slices.SortedFunc(slices.Values(x.AttachedTo(n)), func(a, b fleet.Attachment) int { return strings.Compare(a.Volume, b.Volume) })
		lines = append(lines, fmt.Sprint(x.Node(n.Name) == n, x.PodsOn(n), x.LoadOf(n), attached))
	}
	for _, p := range x.Pods {
		lines = append(lines, fmt.Sprint(x.Pod(p.UID) == p, x.PodsOf(p.Owner), x.BudgetsOf(p), x.Repellers(p.Namespace)))
	}
	for _, b := range x.Budgets {
		lines = append(lines, fmt.Sprint(x.CoveredBy(b)))
	}
	return append(lines, slices.Sorted(x.PodNamespaces())...)
}

func TestAnUpdatedIndexAnswersAsANewOneDoes(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		d, s, x := &dice{Rand: rand.New(rand.NewPCG(seed, 0))}, &fleet.Snapshot{}, &fleet.Index{}
		for step := range 50 {
			s = d.next(*s)
			x.Update(s)
			if diff := cmp.Diff(answers(fleet.NewIndex(s)), answers(x)); diff != "" {
				t.Fatalf("seed %d, step %d (-new +updated):\n%s", seed, step, diff)
			}
		}
	}
}

func TestAnIndexFindsEveryBudgetOfAPodAndEveryPodOfABudget(t *testing.T) {
	t.Parallel()
	d, s, x := &dice{Rand: rand.New(rand.NewPCG(1, 0))}, &fleet.Snapshot{}, &fleet.Index{}
	used := map[string]bool{}
	for step := range 200 {
		s = d.next(*s)
		x.Update(s)
		for _, b := range s.Budgets {
			for _, p := range s.Pods {
				covers := b.Covers(p)
				if slices.Contains(x.BudgetsOf(p), b) != covers || slices.Contains(x.CoveredBy(b), p) != covers {
					t.Fatalf("step %d: whether %q selects %v is %t, and the index disagrees", step, b.Selector, p.Labels, covers)
				}
				used[b.Selector.String()] = used[b.Selector.String()] || covers
			}
		}
	}
	if maps.DeleteFunc(used, func(_ string, selected bool) bool { return !selected }); len(used) != len(someSelectors) {
		t.Errorf("only these selected a pod: %v", used)
	}
}
