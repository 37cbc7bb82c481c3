package e2e

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/noderoll/noderoll/e2e/lab"
)

// Here a test is the cluster's owner, with kubectl.

func (s *stage) nodes() []corev1.Node {
	s.Helper()
	list, err := s.lab.Client.CoreV1().Nodes().List(s.Context(), metav1.ListOptions{})
	s.must(err)
	return list.Items
}

func (s *stage) pods() []corev1.Pod {
	s.Helper()
	list, err := s.lab.Client.CoreV1().Pods(lab.Namespace).List(s.Context(), metav1.ListOptions{})
	s.must(err)
	return list.Items
}

// awaitPods returns an app's running pods, once there are so many.
func (s *stage) awaitPods(app string, count int) (pods []corev1.Pod) {
	s.Helper()
	s.until(fmt.Sprintf("%s has %d running pods", app, count), func() bool {
		pods = slices.DeleteFunc(s.pods(), func(p corev1.Pod) bool {
			return p.Labels["app"] != app || p.Status.Phase != corev1.PodRunning || p.DeletionTimestamp != nil
		})
		return len(pods) == count
	})
	return pods
}

func (s *stage) node(name string) *corev1.Node {
	s.Helper()
	node, err := s.lab.Client.CoreV1().Nodes().Get(s.Context(), name, metav1.GetOptions{})
	s.must(err)
	return node
}

func (s *stage) awaitCordon(node string) {
	s.Helper()
	s.until(node+" is cordoned", func() bool { return s.node(node).Spec.Unschedulable })
}

func (s *stage) patchNode(name, patch string) {
	s.Helper()
	_, err := s.lab.Client.CoreV1().Nodes().Patch(s.Context(), name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	s.must(err)
}

// patchDeployment returns once the change has been rolled out.
func (s *stage) patchDeployment(name, patch string) {
	s.Helper()
	_, err := s.lab.Client.AppsV1().Deployments(lab.Namespace).Patch(s.Context(), name, types.StrategicMergePatchType, []byte(patch), metav1.PatchOptions{})
	s.must(err)
	s.must(s.lab.AwaitHealthy(s.Context()))
}
