package lab

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"github.com/noderoll/noderoll/internal/sim"
)

// kubelets stands in for the kubelet of every instance, and for the cloud
// controller that deletes the Node of one that is gone. It runs no containers.
// A call that fails is made again in the next round.
type kubelets struct {
	client kubernetes.Interface
	cloud  *sim.Cloud
	// delay is how long a pod takes to start, and to stop.
	delay    time.Duration
	register func(sim.Instance, *corev1.Node)
	held     atomic.Pointer[[]string]

	// registered maps an instance id to the name of its Node.
	registered map[string]string
	due        map[chore]time.Time
}

// chore is the start or the stop of one pod.
type chore struct {
	pod  types.UID
	stop bool
}

func newKubelets(client kubernetes.Interface, cloud *sim.Cloud, delay time.Duration, register func(sim.Instance, *corev1.Node)) *kubelets {
	k := &kubelets{client: client, cloud: cloud, delay: delay, register: register, registered: map[string]string{}}
	k.Hold()
	return k
}

// Hold keeps new pods of these apps from becoming ready, which stops a rollout
// at a known step. It replaces the previous hold, so Hold() lets all go.
func (k *kubelets) Hold(apps ...string) { k.held.Store(&apps) }

func (k *kubelets) run(ctx context.Context) {
	pods := coreinformers.NewPodInformer(k.client, metav1.NamespaceAll, 0, cache.Indexers{})
	go pods.RunWithContext(ctx)
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		k.tendPods(ctx, pods.GetStore(), k.tendNodes(ctx))
	}, 50*time.Millisecond)
}

func joined(cloud *sim.Cloud) []sim.Instance {
	return slices.DeleteFunc(cloud.Instances(), func(i sim.Instance) bool { return !i.Joined })
}

// tendNodes returns the nodes whose kubelet is at work. That ends as soon as the
// instance is told to, so whatever was on it then stays there for all to see.
func (k *kubelets) tendNodes(ctx context.Context) (working map[string]bool) {
	nodes, on := k.client.CoreV1().Nodes(), map[string]bool{}
	working = map[string]bool{}
	for _, instance := range joined(k.cloud) {
		if k.registered[instance.ID] == "" {
			node := nodeOf(instance)
			if k.register != nil {
				k.register(instance, node)
			}
			if _, err := nodes.Create(ctx, node, metav1.CreateOptions{}); err != nil {
				continue
			}
			k.registered[instance.ID] = node.Name
		}
		on[instance.ID], working[k.registered[instance.ID]] = true, !instance.Lifecycle.Leaving()
	}
	for id, name := range k.registered {
		if on[id] {
			continue
		}
		if err := nodes.Delete(ctx, name, metav1.DeleteOptions{}); err == nil || apierrors.IsNotFound(err) {
			delete(k.registered, id)
		}
	}
	return working
}

func nodeOf(i sim.Instance) *corev1.Node {
	room := corev1.ResourceList{
		corev1.ResourceCPU:    *resource.NewMilliQuantity(i.Machine.CPU, resource.DecimalSI),
		corev1.ResourceMemory: *resource.NewQuantity(i.Machine.Memory<<20, resource.BinarySI),
		corev1.ResourcePods:   *resource.NewQuantity(int64(i.Machine.MaxPods), resource.DecimalSI),
	}
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: i.NodeName, Labels: map[string]string{
			corev1.LabelHostname: i.NodeName, corev1.LabelTopologyZone: i.Zone, corev1.LabelInstanceTypeStable: i.Launch.InstanceType,
			"example.com/image": i.Image.ID,
		}},
		Spec: corev1.NodeSpec{ProviderID: fmt.Sprintf("aws:///%s/%s", i.Zone, i.ID)},
		Status: corev1.NodeStatus{Capacity: room, Allocatable: room, Conditions: []corev1.NodeCondition{
			{Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady", LastHeartbeatTime: metav1.Now(), LastTransitionTime: metav1.Now()},
		}},
	}
}

func (k *kubelets) tendPods(ctx context.Context, pods cache.Store, working map[string]bool) {
	due := map[chore]time.Time{}
	for _, item := range pods.List() {
		pod := item.(*corev1.Pod)
		job := chore{pod.UID, pod.DeletionTimestamp != nil}
		starts := pod.Status.Phase == corev1.PodPending && !slices.Contains(*k.held.Load(), pod.Labels["app"])
		// A pod that has stopped is left to its finalizers.
		stops := job.stop && *pod.DeletionGracePeriodSeconds > 0
		if !working[pod.Spec.NodeName] || !stops && (job.stop || !starts) {
			continue
		}
		at, known := k.due[job]
		if !known {
			at = time.Now().Add(k.delay)
		}
		if due[job] = at; time.Now().Before(at) {
			continue
		}
		if job.stop {
			k.finish(ctx, pod)
		} else {
			_ = k.Report(ctx, pod, Running)
		}
	}
	k.due = due
}

func (k *kubelets) finish(ctx context.Context, pod *corev1.Pod) {
	options := metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))}
	_ = k.client.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, options)
}
