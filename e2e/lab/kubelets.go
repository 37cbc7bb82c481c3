package lab

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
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
	delay time.Duration
	held  atomic.Pointer[[]string]

	registered map[string]bool
	due        map[chore]time.Time
}

// chore is the start or the stop of one pod.
type chore struct {
	pod  types.UID
	stop bool
}

func newKubelets(client kubernetes.Interface, cloud *sim.Cloud, delay time.Duration) *kubelets {
	k := &kubelets{client: client, cloud: cloud, delay: delay, registered: map[string]bool{}}
	k.held.Store(&[]string{})
	return k
}

func (k *kubelets) run(ctx context.Context) {
	pods := coreinformers.NewPodInformer(k.client, metav1.NamespaceAll, 0, cache.Indexers{})
	go pods.RunWithContext(ctx)
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		k.tendPods(ctx, pods.GetStore(), k.tendNodes(ctx))
	}, 50*time.Millisecond)
}

// tendNodes returns the nodes whose kubelet is at work. That ends as soon as the
// instance is told to, so whatever was on it then stays there for all to see.
func (k *kubelets) tendNodes(ctx context.Context) (working map[string]bool) {
	nodes, on := k.client.CoreV1().Nodes(), map[string]bool{}
	working = map[string]bool{}
	for _, instance := range k.cloud.Instances() {
		if !instance.Joined {
			continue
		}
		name := instance.NodeName
		on[name], working[name] = true, !instance.Lifecycle.Leaving()
		if !k.registered[name] {
			_, err := nodes.Create(ctx, nodeOf(instance), metav1.CreateOptions{})
			k.registered[name] = err == nil
		}
	}
	for name := range k.registered {
		if !on[name] && nodes.Delete(ctx, name, metav1.DeleteOptions{}) == nil {
			delete(k.registered, name)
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
		if !working[pod.Spec.NodeName] || !job.stop && !starts {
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
			k.start(ctx, pod)
		}
	}
	k.due = due
}

func (k *kubelets) start(ctx context.Context, cached *corev1.Pod) {
	pod, now := cached.DeepCopy(), metav1.Now()
	pod.Status.Phase, pod.Status.StartTime = corev1.PodRunning, &now
	pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: now})
	for _, c := range pod.Spec.Containers {
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, corev1.ContainerStatus{
			Name: c.Name, Image: c.Image, Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: now}},
		})
	}
	_, _ = k.client.CoreV1().Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
}

func (k *kubelets) finish(ctx context.Context, pod *corev1.Pod) {
	options := metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))}
	_ = k.client.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, options)
}
