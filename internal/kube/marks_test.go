package kube_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

const allMarks = fleet.KeepFromScaleDown | fleet.Steer | fleet.Cordon | fleet.LeaveLoadBalancers

// surface is what a mark can touch, less the taints that Kubernetes manages.
type surface struct {
	Labels, Annotations map[string]string
	Taints              []string
	Cordoned            bool
}

func (w *world) surface() surface {
	node := w.getNode()
	s := surface{Labels: node.Labels, Annotations: map[string]string{}, Cordoned: node.Spec.Unschedulable}
	for key, value := range node.Annotations {
		if !strings.HasPrefix(key, "node.alpha.kubernetes.io/") {
			s.Annotations[key] = value
		}
	}
	for _, taint := range node.Spec.Taints {
		if !strings.HasPrefix(taint.Key, "node.kubernetes.io/") {
			s.Taints = append(s.Taints, taint.ToString())
		}
	}
	return s
}

func (w *world) wantSurface(want surface) {
	w.Helper()
	if diff := cmp.Diff(want, w.surface()); diff != "" {
		w.Fatalf("node (-want +got):\n%s", diff)
	}
}

func TestMarksAreSetInOneWriteAndUndone(t *testing.T) {
	w := newWorld(t)
	var writes atomic.Int32
	cluster := w.connect(func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		response, err := next.RoundTrip(r)
		if err == nil && r.Method != http.MethodGet && response.StatusCode == http.StatusOK {
			writes.Add(1)
		}
		return response, err
	})
	before := w.surface()

	for range 2 {
		w.must(cluster.SetMarks(t.Context(), w.node, allMarks))
	}
	if writes.Load() != 1 {
		t.Errorf("setting the marks twice took %d writes, want 1", writes.Load())
	}
	w.wantSurface(surface{
		Labels: map[string]string{"test": w.name, "node.kubernetes.io/exclude-from-external-load-balancers": "true"},
		Annotations: map[string]string{
			"cluster-autoscaler.kubernetes.io/scale-down-disabled": "true",
			"noderoll.io/marks": "scale-down-disabled,steering-taint,cordon,load-balancer-exclusion",
		},
		Taints:   []string{"noderoll.io/outdated:PreferNoSchedule"},
		Cordoned: true,
	})

	w.must(cluster.SetMarks(t.Context(), w.node, 0))
	w.wantSurface(before)
}

func TestForeignMarksAreNeitherClaimedNorRemoved(t *testing.T) {
	w := newWorld(t)
	w.patchNode(`{
		"metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/scale-down-disabled": "false", "team": "data"}},
		"spec": {"unschedulable": true, "taints": [{"key": "dedicated", "value": "data", "effect": "NoSchedule"}]}}`)
	cluster, before := w.connect(), w.surface()

	w.must(cluster.SetMarks(t.Context(), w.node, allMarks))
	if own := w.surface().Annotations[fleet.OwnMarksAnnotation]; own != "steering-taint,load-balancer-exclusion" {
		t.Errorf("noderoll claims %q", own)
	}
	w.must(cluster.SetMarks(t.Context(), w.node, 0))
	w.wantSurface(before)
}

// beforeFirstWrite runs meddle between the adapter's read and its first write.
func beforeFirstWrite(meddle func()) interceptor {
	var done atomic.Bool
	return func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method != http.MethodGet && !done.Swap(true) {
			meddle()
		}
		return next.RoundTrip(r)
	}
}

func TestAWriteInBetweenIsNotLost(t *testing.T) {
	w := newWorld(t)
	cluster := w.connect(beforeFirstWrite(func() {
		w.patchNode(`{"spec": {"unschedulable": true, "taints": [{"key": "repair", "effect": "NoSchedule"}]}}`)
	}))
	w.must(cluster.SetMarks(t.Context(), w.node, fleet.Steer|fleet.Cordon))
	got := w.surface()
	if !slices.Equal(got.Taints, []string{"repair:NoSchedule", "noderoll.io/outdated:PreferNoSchedule"}) || got.Annotations[fleet.OwnMarksAnnotation] != "steering-taint" {
		t.Fatalf("got %+v", got)
	}
}

func TestANamesakeNodeIsLeftAlone(t *testing.T) {
	w := newWorld(t)
	cluster, before := w.connect(beforeFirstWrite(func() {
		w.must(w.admin.CoreV1().Nodes().Delete(t.Context(), w.name, metav1.DeleteOptions{}))
		w.addNode()
	})), w.surface()

	w.must(cluster.SetMarks(t.Context(), w.node, allMarks))
	w.wantSurface(before)
	if string(w.getNode().UID) == w.node.UID {
		t.Fatal("the node was not replaced")
	}
}

func TestAnUncordonByHandLeavesNoClaimBehind(t *testing.T) {
	w := newWorld(t)
	cluster, before := w.connect(), w.surface()
	w.must(cluster.SetMarks(t.Context(), w.node, fleet.Cordon))
	w.patchNode(`{"spec": {"unschedulable": false}}`)
	w.must(cluster.SetMarks(t.Context(), w.node, 0))
	w.wantSurface(before)
}
