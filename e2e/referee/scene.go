package referee

import (
	"context"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// scene is the truth at one moment, from uncached reads.
type scene struct {
	groups    map[string]fleet.Group
	instances []sim.Instance
	nodes     []corev1.Node
	pods      []corev1.Pod
}

// look fills in what AWS shows even if Kubernetes fails.
func (r *Referee) look(ctx context.Context) (*scene, error) {
	s := &scene{groups: map[string]fleet.Group{}, instances: r.lab.Cloud.Instances()}
	for _, i := range s.instances {
		s.groups[i.Group] = r.lab.Cloud.Group(i.Group)
	}
	nodes, errNodes := r.lab.Client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	pods, errPods := r.lab.Client.CoreV1().Pods(metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
	if err := errors.Join(errNodes, errPods); err != nil {
		return s, err
	}
	s.nodes, s.pods = nodes.Items, pods.Items
	return s, nil
}

func find[T any](items []T, match func(*T) bool) *T {
	for i := range items {
		if match(&items[i]) {
			return &items[i]
		}
	}
	return nil
}

func count[T any](items []T, match func(*T) bool) (n int) {
	for i := range items {
		if match(&items[i]) {
			n++
		}
	}
	return n
}

func (s *scene) instance(id string) *sim.Instance {
	return find(s.instances, func(i *sim.Instance) bool { return i.ID == id })
}

func (s *scene) node(name string) *corev1.Node {
	return find(s.nodes, func(n *corev1.Node) bool { return n.Name == name })
}

func (s *scene) nodeOf(instanceID string) *corev1.Node {
	return find(s.nodes, func(n *corev1.Node) bool { return instanceOf(n) == instanceID })
}

func (s *scene) pod(name string) *corev1.Pod {
	return find(s.pods, func(p *corev1.Pod) bool { return nameOf(p) == name })
}

// ended reports whether an instance is gone or on its way.
func (s *scene) ended(instanceID string) bool {
	i := s.instance(instanceID)
	return i == nil || strings.HasPrefix(string(i.Lifecycle), "Terminat")
}

func (s *scene) cordoned(instanceID string) bool {
	node := s.nodeOf(instanceID)
	return node != nil && node.Spec.Unschedulable
}

// occupants are the pods that may not go down with a node.
func (s *scene) occupants(node *corev1.Node) []corev1.Pod {
	return slices.DeleteFunc(slices.Clone(s.pods), func(p corev1.Pod) bool {
		_, mirror := p.Annotations[corev1.MirrorPodAnnotationKey]
		return node == nil || p.Spec.NodeName != node.Name || mirror || isDaemon(&p) || p.Status.Phase == corev1.PodSucceeded || p.Status.Phase == corev1.PodFailed
	})
}

func (s *scene) readyReplicas(workload string) int {
	return count(s.pods, func(p *corev1.Pod) bool { return workloadOf(p) == workload && isReady(p) })
}

func instanceOf(node *corev1.Node) string {
	if node == nil {
		return ""
	}
	return node.Spec.ProviderID[strings.LastIndexByte(node.Spec.ProviderID, '/')+1:]
}

func nameOf(pod *corev1.Pod) string { return pod.Namespace + "/" + pod.Name }

// workloadOf names a pod's controller, with all ReplicaSets of a Deployment as one.
func workloadOf(pod *corev1.Pod) string {
	owner := metav1.GetControllerOf(pod)
	if owner == nil {
		return nameOf(pod)
	}
	return pod.Namespace + "/" + strings.TrimSuffix(owner.Name, "-"+pod.Labels["pod-template-hash"])
}

func isDaemon(pod *corev1.Pod) bool {
	owner := metav1.GetControllerOf(pod)
	return owner != nil && owner.Kind == "DaemonSet"
}

func isReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && has(pod, corev1.PodReady, corev1.ConditionTrue, "")
}

func has(pod *corev1.Pod, kind corev1.PodConditionType, status corev1.ConditionStatus, reason string) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == kind && c.Status == status && c.Reason == reason
	})
}
