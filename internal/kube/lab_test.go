package kube_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/kube"
	"github.com/noderoll/noderoll/internal/prereq"
)

var (
	startOnce sync.Once
	shared    *controlplane.Plane
	errStart  error
)

func TestMain(m *testing.M) {
	if server := os.Getenv(measureAt); server != "" {
		if err := measure(server); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	code := m.Run()
	if shared != nil {
		if err := shared.Stop(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.Exit(code)
}

// world is one test's corner of a real control plane: a namespace and a node,
// both called name.
type world struct {
	*testing.T
	plane *controlplane.Plane
	admin kubernetes.Interface
	name  string
	node  fleet.NodeRef
}

func requirePrograms(t *testing.T) {
	t.Helper()
	if err := controlplane.Installed(); err != nil {
		prereq.Missing(t, err.Error())
	}
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	requirePrograms(t)
	startOnce.Do(func() { shared, errStart = controlplane.Start(context.Background(), "") })
	if errStart != nil {
		t.Fatal(errStart)
	}
	return worldOn(t, shared)
}

func worldOn(t *testing.T, plane *controlplane.Plane) *world {
	t.Helper()
	w := &world{T: t, plane: plane, admin: plane.Client, name: "t-" + strings.ToLower(rand.Text()[:10])}
	create(w, w.admin.CoreV1().Namespaces(), &corev1.Namespace{ObjectMeta: named(w.name)})
	w.node = w.addNode()
	return w
}

func (w *world) addNode() fleet.NodeRef {
	room := corev1.ResourceList{"cpu": resource.MustParse("3920m"), "memory": resource.MustParse("16Gi"), "pods": resource.MustParse("58"), "nvidia.com/gpu": resource.MustParse("2")}
	node := create(w, w.admin.CoreV1().Nodes(), &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: w.name, Labels: map[string]string{"test": w.name}},
		Spec:       corev1.NodeSpec{ProviderID: "aws:///eu-west-1a/i-" + w.name},
		Status: corev1.NodeStatus{Capacity: room, Allocatable: room, Conditions: []corev1.NodeCondition{
			{Type: corev1.NodeReady, Status: corev1.ConditionTrue}, {Type: "KernelDeadlock", Status: corev1.ConditionFalse},
		}},
	})
	return fleet.NodeRef{Name: node.Name, UID: string(node.UID)}
}

func (w *world) getNode() *corev1.Node {
	w.Helper()
	node, err := w.admin.CoreV1().Nodes().Get(w.Context(), w.name, metav1.GetOptions{})
	w.must(err)
	return node
}

func (w *world) patchNode(patch string) {
	w.Helper()
	_, err := w.admin.CoreV1().Nodes().Patch(w.Context(), w.name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	w.must(err)
}

// template is a pod on the world's node.
func (w *world) template() corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "web"}},
		Spec:       corev1.PodSpec{NodeName: w.name, Containers: []corev1.Container{{Name: "main", Image: "none"}}},
	}
}

// addPod creates a running, ready pod with no controller.
func (w *world) addPod(name string, edits ...func(*corev1.Pod)) fleet.PodRef {
	w.Helper()
	template := w.template()
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	pod.Name = name
	for _, edit := range edits {
		edit(pod)
	}
	pod = create(w, w.admin.CoreV1().Pods(w.name), pod)
	w.setStatus(name, `{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}`)
	return fleet.PodRef{Namespace: w.name, Name: name, UID: string(pod.UID)}
}

func (w *world) setStatus(pod, status string) {
	w.Helper()
	_, err := w.admin.CoreV1().Pods(w.name).Patch(w.Context(), pod, types.MergePatchType, []byte(`{"status":`+status+`}`), metav1.PatchOptions{}, "status")
	w.must(err)
}

func (w *world) removePod(name string) {
	w.Helper()
	w.must(w.admin.CoreV1().Pods(w.name).Delete(w.Context(), name, *metav1.NewDeleteOptions(0)))
}

// connect returns a synced adapter that has noderoll's documented rights. Its
// requests pass through intercept, if one is given.
func (w *world) connect(intercept ...interceptor) *kube.Cluster {
	w.Helper()
	config := w.plane.Config(controlplane.Noderoll)
	for _, through := range intercept {
		config.Wrap(func(next http.RoundTripper) http.RoundTripper {
			return roundTripper(func(r *http.Request) (*http.Response, error) { return through(r, next) })
		})
	}
	cluster := run(w.T, fixed(config))
	w.see(cluster, func(*fleet.Index) error { return nil })
	return cluster
}

type interceptor func(r *http.Request, next http.RoundTripper) (*http.Response, error)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func fixed(config *rest.Config) kube.Source {
	return func(context.Context) (*rest.Config, error) { return rest.CopyConfig(config), nil }
}

func run(t *testing.T, source kube.Source) *kube.Cluster {
	cluster := kube.New(source, slog.New(slog.DiscardHandler))
	var running sync.WaitGroup
	running.Go(func() { cluster.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return cluster
}

// see waits until a read satisfies check.
func (w *world) see(cluster *kube.Cluster, check func(*fleet.Index) error) {
	w.Helper()
	eventually(w.T, func() error {
		k, err := cluster.Read(w.Context())
		if err != nil {
			return err
		}
		return check(fleet.NewIndex(&fleet.Snapshot{Kube: k}))
	})
}

// readFails waits until Read fails with these words.
func readFails(t *testing.T, cluster *kube.Cluster, words ...string) {
	t.Helper()
	eventually(t, func() error {
		_, err := cluster.Read(t.Context())
		return says(err, words...)
	})
}

// says returns nil if err is one line that holds all the words.
func says(err error, words ...string) error {
	if err == nil {
		return errors.New("got no error")
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) || strings.Contains(err.Error(), "\n") {
			return fmt.Errorf("want one line with %q, got: %w", word, err)
		}
	}
	return nil
}

func eventually(t *testing.T, check func() error) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: name} }

func create[T any](w *world, client interface {
	Create(context.Context, T, metav1.CreateOptions) (T, error)
}, object T) T {
	w.Helper()
	created, err := client.Create(w.Context(), object, metav1.CreateOptions{})
	w.must(err)
	return created
}
