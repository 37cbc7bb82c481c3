package kube_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/noderoll/noderoll/internal/fleet"
)

var webPods = &metav1.LabelSelector{MatchLabels: map[string]string{"app": "web"}}

// addBudget waits until the disruption controller has counted healthy pods.
func (w *world) addBudget(name string, minAvailable, healthy int32) {
	w.Helper()
	create(w, w.admin.PolicyV1().PodDisruptionBudgets(w.name), &policyv1.PodDisruptionBudget{
		ObjectMeta: named(name),
		Spec:       policyv1.PodDisruptionBudgetSpec{Selector: webPods, MinAvailable: new(intstr.FromInt32(minAvailable))},
	})
	eventually(w.T, func() error {
		budget, err := w.admin.PolicyV1().PodDisruptionBudgets(w.name).Get(w.Context(), name, metav1.GetOptions{})
		if err == nil && budget.Status.CurrentHealthy != healthy {
			return fmt.Errorf("budget status is %+v", budget.Status)
		}
		return err
	})
}

func (w *world) deleting(name string) bool {
	w.Helper()
	pod, err := w.admin.CoreV1().Pods(w.name).Get(w.Context(), name, metav1.GetOptions{})
	w.must(err)
	return pod.DeletionTimestamp != nil
}

func (w *world) wantRefusal(err error, words ...string) {
	w.Helper()
	w.must(says(err, words...))
	if !fleet.IsRefused(err) {
		w.Fatalf("%q is not marked as a refusal", err)
	}
}

func TestEvictionStopsAtTheBudget(t *testing.T) {
	w := newWorld(t)
	first, second := w.addPod("first"), w.addPod("second")
	w.addBudget("web", 1, 2)
	cluster := w.connect(slowWatches)

	w.must(cluster.Evict(t.Context(), first))
	w.see(cluster, func(x *fleet.Index) error {
		if !x.Pod(first.UID).Deleting {
			t.Fatal("the next read does not show the eviction")
		}
		return nil
	})
	w.must(cluster.Evict(t.Context(), first))

	w.wantRefusal(cluster.Evict(t.Context(), second), "would violate the pod's disruption budget", "budget web")
	if w.deleting("second") {
		t.Fatal("the budget was bypassed")
	}
}

func TestTwoBudgetsAreARefusal(t *testing.T) {
	w := newWorld(t)
	pod := w.addPod("web")
	w.addBudget("one", 0, 1)
	w.addBudget("two", 0, 1)
	w.wantRefusal(w.connect().Evict(t.Context(), pod), "more than one PodDisruptionBudget")
}

func TestANamesakePodIsNotEvicted(t *testing.T) {
	w := newWorld(t)
	old := w.addPod("db-0")
	cluster := w.connect(beforeFirstWrite(func() {
		w.removePod("db-0")
		w.addPod("db-0")
	}))
	// First the namesake comes between the read and the eviction, then before both.
	for range 2 {
		w.must(cluster.Evict(t.Context(), old))
		if w.deleting("db-0") {
			t.Fatal("the namesake was evicted")
		}
	}
	w.must(cluster.Evict(t.Context(), fleet.PodRef{Namespace: w.name, Name: "never-was", UID: "1"}))
}

func TestAnEvictionIsSentOnce(t *testing.T) {
	w := newWorld(t)
	pod := w.addPod("web")
	var sent, status atomic.Int32
	cluster := w.connect(func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method != http.MethodPost {
			return next.RoundTrip(r)
		}
		sent.Add(1)
		if status.Load() == 0 {
			return nil, io.ErrUnexpectedEOF
		}
		return &http.Response{StatusCode: int(status.Load()), Header: http.Header{"Retry-After": {"1"}}, Body: http.NoBody}, nil
	})
	for code, refused := range map[int32]bool{http.StatusTooManyRequests: true, http.StatusNotFound: true, http.StatusGatewayTimeout: false, 0: false} {
		status.Store(code)
		err := cluster.Evict(t.Context(), pod)
		if times := sent.Swap(0); err == nil || fleet.IsRefused(err) != refused || times != 1 {
			t.Errorf("answer %d: sent %d times and got %v, refused %t", code, times, err, fleet.IsRefused(err))
		}
	}
}

func TestConfirmEmpty(t *testing.T) {
	w := newWorld(t)
	cluster := w.connect(slowWatches)
	confirm := func() error { return cluster.ConfirmEmpty(t.Context(), w.node) }
	w.must(says(confirm(), "not cordoned"))
	w.patchNode(`{"spec": {"unschedulable": true}}`)
	w.must(confirm())

	w.addPod("static", func(p *corev1.Pod) { p.Annotations = map[string]string{corev1.MirrorPodAnnotationKey: "1"} })
	w.addPod("finished")
	w.setStatus("finished", `{"phase":"Succeeded"}`)
	w.addDaemonSet()
	w.must(confirm())

	bare := w.addPod("bare", func(p *corev1.Pod) { p.Spec.Volumes = []corev1.Volume{{Name: "scratch"}} })
	w.must(says(confirm(), "still holds "+w.name+"/bare"))
	w.must(cluster.Evict(t.Context(), bare))
	w.must(says(confirm(), "still holds "+w.name+"/bare"))
	w.removePod("bare")
	w.must(confirm())

	w.must(says(cluster.ConfirmEmpty(t.Context(), fleet.NodeRef{Name: w.name, UID: "another"}), "no longer the node"))
	w.must(says(cluster.ConfirmEmpty(t.Context(), fleet.NodeRef{Name: "never-was", UID: "1"}), "not found"))
}

func TestAFailedListIsNotEmpty(t *testing.T) {
	w := newWorld(t)
	w.patchNode(`{"spec": {"unschedulable": true}}`)
	cluster := w.connect(func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if strings.Contains(r.URL.RawQuery, "spec.nodeName") {
			return nil, errors.New("cable cut")
		}
		return next.RoundTrip(r)
	})
	w.must(says(cluster.ConfirmEmpty(t.Context(), w.node), "cable cut"))
}

func TestNodeInstances(t *testing.T) {
	w := newWorld(t)
	ids, err := w.connect().NodeInstances(t.Context())
	w.must(err)
	if !slices.Contains(ids, "i-"+w.name) {
		t.Fatalf("got %v", ids)
	}
}

// addDaemonSet waits until its pod is on the world's node.
func (w *world) addDaemonSet() {
	w.Helper()
	template := w.template()
	template.Labels = map[string]string{"app": "agent"}
	template.Spec.NodeName, template.Spec.NodeSelector = "", map[string]string{"test": w.name}
	create(w, w.admin.AppsV1().DaemonSets(w.name), &appsv1.DaemonSet{
		ObjectMeta: named("agent"),
		Spec:       appsv1.DaemonSetSpec{Selector: &metav1.LabelSelector{MatchLabels: template.Labels}, Template: template},
	})
	eventually(w.T, func() error {
		pods, err := w.admin.CoreV1().Pods(w.name).List(w.Context(), metav1.ListOptions{LabelSelector: "app=agent", FieldSelector: "spec.nodeName=" + w.name})
		if err == nil && len(pods.Items) == 0 {
			return errors.New("the DaemonSet has no pod on the node")
		}
		return err
	})
}
