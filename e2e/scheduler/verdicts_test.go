package scheduler_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/placement"
)

// verdict is the nodes that would take a probe, and otherwise why none would.
type verdict struct {
	nodes []string
	why   string
}

// askPlacement asks about each node in turn, with the others closed.
func askPlacement(t *testing.T, all fleet.Kube, s *scene) verdict {
	snapshot := &fleet.Snapshot{Kube: all}
	snapshot.Nodes = slices.DeleteFunc(slices.Clone(all.Nodes), func(n *fleet.Node) bool {
		return !slices.ContainsFunc(s.nodes, func(own *corev1.Node) bool { return own.Name == n.Name })
	})
	snapshot.Pods = slices.DeleteFunc(slices.Clone(all.Pods), func(p *fleet.Pod) bool { return p.Labels[sceneLabel] != s.probe.Labels[sceneLabel] })
	x := fleet.NewIndex(snapshot)
	pod := x.Pods[slices.IndexFunc(x.Pods, func(p *fleet.Pod) bool { return p.Name == s.subject() })]

	var v verdict
	for _, n := range x.SortedNodes {
		if _, misfit := placement.NewRoom(x, func(other *fleet.Node) bool { return other != n }).Place(pod); misfit == nil {
			v.nodes = append(v.nodes, n.Name)
		}
	}
	// This is what an eviction rests on.
	safe, misfit := placement.NewRoom(x, func(*fleet.Node) bool { return false }).NewRace().Enter(pod)
	if misfit != nil {
		v.why = misfit.Cause()
	}
	if safe != (len(v.nodes) > 0) {
		t.Errorf("%s: the pod fits on %v, yet whether it may be evicted is %t (%s)", s, v.nodes, safe, v.why)
	}
	return v
}

// extender notes the nodes that have passed the scheduler's filters for each pod.
// The scheduler does not call it when there are none.
type extender struct {
	mu     sync.Mutex
	passed map[string][]string
}

func (e *extender) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var call struct {
		Pod       metav1.PartialObjectMetadata
		NodeNames []string
	}
	if err := json.NewDecoder(r.Body).Decode(&call); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.passed[call.Pod.Name] == nil {
		e.passed[call.Pod.Name] = slices.Sorted(slices.Values(call.NodeNames))
	}
	_ = json.NewEncoder(w).Encode(map[string][]string{"NodeNames": call.NodeNames}) // The scheduler reports a lost answer.
}

func (e *extender) nodesFor(pod string) []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.passed[pod]
}

// askScheduler starts the scheduler and returns its verdict on each scene's probe.
func askScheduler(t *testing.T, plane *controlplane.Plane, scenes []*scene) []verdict {
	seen := &extender{passed: map[string][]string{}}
	server := httptest.NewServer(seen)
	defer server.Close()
	scheduler, err := plane.StartScheduler(fmt.Sprintf("percentageOfNodesToScore: 100\nextenders: [{urlPrefix: %q, filterVerb: filter, nodeCacheCapable: true}]", server.URL))
	must(t, err)
	defer scheduler.Kill()

	verdicts := make([]verdict, 0, len(scenes))
	must(t, scheduler.Await(patiently(t), func() error {
		for _, s := range scenes[len(verdicts):] {
			pod, err := plane.Client.CoreV1().Pods(home).Get(t.Context(), s.probe.Name, metav1.GetOptions{})
			if err != nil {
				return err
			}
			v := verdict{seen.nodesFor(pod.Name), refusal(pod)}
			if !v.borneOutBy(s, pod) {
				return fmt.Errorf("%s: the nodes %v have passed the filters, and the pod has node %q and conditions %v", s, v.nodes, pod.Spec.NodeName, pod.Status.Conditions)
			}
			verdicts = append(verdicts, v)
		}
		return nil
	}))
	return verdicts
}

// borneOutBy holds the extender's notes against what became of the pod. One that
// waits for a new volume is never bound, since nothing makes volumes here.
func (v verdict) borneOutBy(s *scene, pod *corev1.Pod) bool {
	if len(v.nodes) == 0 {
		return v.why != ""
	}
	waits := slices.ContainsFunc(s.objects, func(o object) bool {
		_, isClass := o.(*storagev1.StorageClass)
		return isClass
	})
	return v.why == "" && (waits || slices.Contains(v.nodes, pod.Spec.NodeName))
}

func refusal(pod *corev1.Pod) string {
	for _, c := range pod.Status.Conditions {
		if c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable {
			return c.Message
		}
	}
	return ""
}
