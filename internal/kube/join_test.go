package kube

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/noderoll/noderoll/internal/fleet"
)

type anyMirror interface {
	put(object)
	forget(object)
	beginList()
	endList(version string)
}

func storeOf(c *caches, o object) anyMirror {
	switch o.(type) {
	case *corev1.Node:
		return c.nodes
	case *corev1.Pod:
		return c.pods
	case *policyv1.PodDisruptionBudget:
		return c.budgets
	case *appsv1.Deployment:
		return c.deployments
	case *appsv1.StatefulSet:
		return c.statefulSets
	case *appsv1.ReplicaSet:
		return c.replicaSets
	case *corev1.Service:
		return c.services
	case *corev1.Namespace:
		return c.namespaces
	case *corev1.PersistentVolumeClaim:
		return c.claims
	case *storagev1.StorageClass:
		return c.classes
	case *storagev1.CSIDriver:
		return c.drivers
	case *storagev1.CSINode:
		return c.csiNodes
	case *corev1.PersistentVolume:
		return c.volumes
	}
	return c.attachments
}

// put gives the cache its own copy, as a watch does.
func put(c *caches, o object) { storeOf(c, o).put(o.DeepCopyObject().(object)) }

// churn is a cluster that changes at random, and caches that have followed it all along.
type churn struct {
	dice
	now      time.Time
	objects  map[string]object
	followed *caches
	signals  int
}

func newChurn(seed uint64) *churn {
	c := &churn{dice: dice{rand.New(rand.NewPCG(seed, 0))}, now: podsStart, objects: map[string]object{}}
	c.followed = newCaches(func() { c.signals++ })
	c.followed.now = func() time.Time { return c.now }
	return c
}

// change reports whether it removed a pod.
func (c *churn) change() bool {
	o := c.object()
	key, store := fmt.Sprintf("%T %s", o, o.GetName()), storeOf(c.followed, o)
	store.endList("")
	if _, exists := c.objects[key]; exists && c.IntN(3) == 0 {
		delete(c.objects, key)
		store.forget(o)
		return store == c.followed.pods
	}
	c.objects[key] = o
	put(c.followed, o)
	return false
}

// afresh joins the present objects once. The pods come last, so that none is joined again.
func (c *churn) afresh() fleet.Kube {
	fresh := newCaches(nil)
	fresh.now = c.followed.now
	for _, o := range c.objects {
		if storeOf(fresh, o) != fresh.pods {
			put(fresh, o)
		}
	}
	fresh.snapshot()
	for _, o := range c.objects {
		if storeOf(fresh, o) == fresh.pods {
			put(fresh, o)
		}
	}
	return fresh.snapshot()
}

func sorted[T any](list []T, key func(T) string) []T {
	return slices.SortedFunc(slices.Values(list), func(a, b T) int { return cmp.Compare(key(a), key(b)) })
}

func inOrder(k fleet.Kube) fleet.Kube {
	k.Nodes, k.Pods = sorted(k.Nodes, func(n *fleet.Node) string { return n.Name }), sorted(k.Pods, (*fleet.Pod).String)
	k.Budgets, k.Services = sorted(k.Budgets, (*fleet.Budget).String), sorted(k.Services, (*fleet.Service).String)
	k.Attachments = sorted(k.Attachments, func(a fleet.Attachment) string { return a.Volume + a.Node })
	k.Replicas, k.Namespaces = maps.Collect(maps.All(k.Replicas)), maps.Collect(maps.All(k.Namespaces))
	return k
}

func mustEqual(t *testing.T, what string, want, got fleet.Kube) {
	t.Helper()
	if want, got := inOrder(want), inOrder(got); !reflect.DeepEqual(want, got) {
		t.Fatalf("%s (-want +got):\n%s", what, gocmp.Diff(want, got, cmpopts.IgnoreFields(fleet.Budget{}, "Selector")))
	}
}

// kept counts the values that have not changed and how many of them have moved. Each
// must be the same pointer.
func kept[T any](t *testing.T, before, after []*T) (same, moved int) {
	t.Helper()
	for i, old := range before {
		if j := slices.IndexFunc(after, func(v *T) bool { return reflect.DeepEqual(v, old) }); j >= 0 {
			if same++; after[j] != old {
				t.Fatalf("%+v has not changed, but is a new pointer", old)
			}
			if j != i {
				moved++
			}
		}
	}
	return same, moved
}

func TestSnapshotsEqualAFreshJoinAndStayAsTheyWere(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		c := newChurn(seed)
		var handedOut, truths []fleet.Kube
		for step := range 150 {
			changes := 1 + c.IntN(4)
			if step%50 == 0 {
				changes = 100
			}
			for range changes {
				c.change()
			}
			c.now = c.now.Add(time.Minute)
			handedOut, truths = append(handedOut, c.followed.snapshot()), append(truths, c.afresh())
			mustEqual(t, fmt.Sprintf("seed %d, step %d", seed, step), truths[step], handedOut[step])
		}
		for step := range handedOut {
			mustEqual(t, fmt.Sprintf("seed %d: the snapshot of step %d has been written to", seed, step), truths[step], handedOut[step])
		}
	}
}

func TestWhatHasNotChangedKeepsItsPointerAndItsPlace(t *testing.T) {
	t.Parallel()
	c, unchanged := newChurn(1), 0
	for range 3000 {
		before, signals := c.followed.snapshot(), c.signals
		removedPod := c.change()
		after := c.followed.snapshot()
		kept(t, before.Nodes, after.Nodes)
		kept(t, before.Budgets, after.Budgets)
		same, moved := kept(t, before.Pods, after.Pods)
		if unchanged += same; moved > 1 || moved == 1 && !removedPod {
			t.Fatalf("%d pods moved", moved)
		}
		if c.signals == signals {
			mustEqual(t, "a change was not signalled", before, after)
		}
	}
	if unchanged == 0 {
		t.Fatal("no pod outlasted a change")
	}
}

func TestANewListDropsWhatHasGoneAndKeepsWhatHasNotChanged(t *testing.T) {
	t.Parallel()
	c, unchanged := newChurn(1), 0
	mirrors := map[anyMirror]bool{}
	for range 500 {
		c.change()
		mirrors[storeOf(c.followed, c.object())] = true
	}
	for range 50 {
		followed, before := c.followed, c.followed.snapshot()
		c.followed = newCaches(func() {}) // The watches are broken.
		for range 30 {
			c.change()
		}
		c.followed = followed
		for m := range mirrors {
			m.beginList()
		}
		for _, o := range c.objects {
			put(followed, o)
		}
		for m := range mirrors {
			m.endList("")
		}
		after := followed.snapshot()
		mustEqual(t, "after a new list", c.afresh(), after)
		same, _ := kept(t, before.Budgets, after.Budgets)
		unchanged += same
	}
	if unchanged == 0 {
		t.Fatal("nothing outlasted a list")
	}
}

func TestAnEndedSessionChangesNothing(t *testing.T) {
	t.Parallel()
	s := &session{caches: newCaches(nil)}
	s.ctx, s.fail = context.WithCancelCause(t.Context())
	store := sessionStore[podRecord]{s, s.pods}
	early := store.Add(replica("early", "web"))
	s.fail(errBehind)
	if late := store.Add(replica("late", "web")); early != nil || late == nil || len(s.snapshot().Pods) != 1 {
		t.Errorf("got %v, then %v, and the pods %v", early, late, s.snapshot().Pods)
	}
}

func TestMoreChangesThanAreToldApartAreAllJoined(t *testing.T) {
	t.Parallel()
	c := newChurn(1)
	for range 20 {
		c.followed.snapshot()
		for _, changed := range c.followed.changes {
			for n := range mostChanges + 1 {
				changed.note(cache.NewObjectName("other", fmt.Sprint(n)))
			}
		}
		for range 30 {
			c.change()
		}
		mustEqual(t, "after an overflow", c.afresh(), c.followed.snapshot())
	}
}

func TestNoiseIsNotSignalled(t *testing.T) {
	t.Parallel()
	c := newChurn(1)
	for range 500 {
		c.change()
	}
	before, signals := c.followed.snapshot(), c.signals
	for _, o := range c.objects {
		o.SetResourceVersion("99")
		o.SetManagedFields([]metav1.ManagedFieldsEntry{{Manager: "kubelet"}})
		switch o := o.(type) {
		case *corev1.Node:
			o.Status.Conditions[0].LastHeartbeatTime, o.Status.Images = metav1.Now(), []corev1.ContainerImage{{SizeBytes: 1}}
		case *corev1.Pod:
			o.Status.ContainerStatuses = []corev1.ContainerStatus{{RestartCount: 1}}
		case *appsv1.Deployment:
			o.Status.ReadyReplicas++
		case *appsv1.ReplicaSet:
			if len(o.OwnerReferences) > 0 {
				*o.Spec.Replicas++
			}
		}
		put(c.followed, o)
	}
	put(c.followed, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "cluster-ip"}})
	if after := c.followed.snapshot(); c.signals != signals || &after.Pods[0] != &before.Pods[0] {
		t.Errorf("%d signals; the list of pods is the same: %t", c.signals-signals, &after.Pods[0] == &before.Pods[0])
	}
}
