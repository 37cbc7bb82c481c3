package e2e

import (
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/referee"
	"github.com/noderoll/noderoll/internal/sim"
)

// What the tests know here comes from the API server and the model of AWS, never
// from noderoll.

// effort counts the calls that move a rollout forward, granted or not.
type effort struct{ Evictions, Deletions, Surges, Terminations int }

func (s *stage) effort() effort {
	s.Helper()
	writes, err := s.lab.Writes()
	s.must(err)
	e := effort{Surges: len(s.lab.Cloud.Writes(sim.EnterStandby)), Terminations: len(s.lab.Cloud.Writes(sim.Terminate))}
	for _, write := range writes {
		if write.Object.Subresource == "eviction" {
			e.Evictions++
		} else if write.Verb == "delete" {
			e.Deletions++
		}
	}
	return e
}

// wantEffort leaves out the evictions that were told to come again later, since
// those depend on how soon a budget's status is written.
func (s *stage) wantEffort(want effort) {
	s.Helper()
	got := s.effort()
	for _, call := range s.referee.Calls() {
		if call.Verb == referee.Evict && call.Status == http.StatusTooManyRequests {
			got.Evictions--
		}
	}
	if got != want {
		s.Fatalf("noderoll has got to %+v, want %+v", got, want)
	}
}

// wantToStayAt is wantEffort once noderoll has had the chance to go on.
func (s *stage) wantToStayAt(want effort) {
	s.Helper()
	s.awaitPasses()
	s.wantEffort(want)
}

func (s *stage) wantNoWrites() {
	s.Helper()
	s.awaitPasses()
	writes, err := s.lab.Writes()
	s.must(err)
	if len(writes) > 0 || len(s.lab.Cloud.Writes()) > 0 {
		s.Fatalf("with nothing approved, noderoll sent Kubernetes %v and AWS %v", writes, s.lab.Cloud.Writes())
	}
}

// shape is how large and how full the cluster is.
type shape struct {
	Nodes, Zones, Pods, PodsUnderBudgets int
	PercentOfCPU                         float64
}

func (s *stage) wantFullFleet() {
	s.Helper()
	budgets, err := s.lab.Client.PolicyV1().PodDisruptionBudgets(lab.Namespace).List(s.Context(), metav1.ListOptions{})
	s.must(err)
	var got shape
	var offered, requested int64
	zones := map[string]bool{}
	for _, node := range s.nodes() {
		got.Nodes++
		zones[node.Labels[corev1.LabelTopologyZone]] = true
		offered += node.Status.Allocatable.Cpu().MilliValue()
	}
	for _, pod := range s.pods() {
		got.Pods++
		requested += pod.Spec.Containers[0].Resources.Requests.Cpu().MilliValue()
		for _, budget := range budgets.Items {
			if labels.SelectorFromSet(budget.Spec.Selector.MatchLabels).Matches(labels.Set(pod.Labels)) {
				got.PodsUnderBudgets++
			}
		}
	}
	got.Zones, got.PercentOfCPU = len(zones), float64(100*requested)/float64(offered)
	if want := (shape{Nodes: 6, Zones: 3, Pods: 36, PodsUnderBudgets: 36, PercentOfCPU: 78}); got != want {
		s.Fatalf("the cluster is %+v, want %+v", got, want)
	}
}

// oldLeft counts the instances from the start that the group still has.
func (s *stage) oldLeft() int {
	now := s.lab.Cloud.Instances()
	return len(slices.DeleteFunc(now, func(i sim.Instance) bool {
		return !slices.ContainsFunc(s.old, func(old sim.Instance) bool { return old.ID == i.ID })
	}))
}

func (s *stage) wantAllReplaced(version int64) {
	s.Helper()
	s.until("only six Nodes are left", func() bool { return len(s.nodes()) == 6 })
	s.wantFullFleet()
	for _, instance := range s.lab.Cloud.Instances() {
		if instance.Launch.Version != version {
			s.Errorf("%s runs %s", instance.ID, instance.Launch)
		}
	}
	if e := s.effort(); e.Surges != 6 || e.Terminations != 6 {
		s.Errorf("replacing six nodes took %+v", e)
	}
}

// awaitMidDrain needs the apps to be held. It waits until the first drain can go
// no further: each app on the cordoned node has used up its budget with one moved
// pod that is not ready, and pods remain.
func (s *stage) awaitMidDrain() {
	s.Helper()
	s.until("a drain is stuck halfway", func() bool {
		nodes := s.nodes()
		at := slices.IndexFunc(nodes, func(n corev1.Node) bool { return n.Spec.Unschedulable })
		if at < 0 {
			return false
		}
		var remaining, moved []string
		for _, pod := range s.pods() {
			switch {
			case pod.DeletionTimestamp != nil || pod.Spec.NodeName == "":
				return false
			case pod.Spec.NodeName == nodes[at].Name:
				remaining = append(remaining, pod.Labels["app"])
			case pod.Status.Phase == corev1.PodPending:
				moved = append(moved, pod.Labels["app"])
			}
		}
		return len(remaining) > 0 && !slices.ContainsFunc(remaining, func(app string) bool { return !slices.Contains(moved, app) })
	})
	// A call that was decided on a moment ago may still be on its way.
	s.awaitPasses()
}
