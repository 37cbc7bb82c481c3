package lab

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Fate is what has become of a pod's containers.
type Fate int

// The fates.
const (
	Running Fate = iota
	CrashLooping
	Completed
)

// Report sets a pod's status as its kubelet would. It fails if the pod has
// changed since it was read.
func (k *kubelets) Report(ctx context.Context, read *corev1.Pod, fate Fate) error {
	pod, now := read.DeepCopy(), metav1.Now()
	phase, ready := corev1.PodRunning, corev1.ConditionFalse
	var state corev1.ContainerState
	switch fate {
	case Running:
		ready, state.Running = corev1.ConditionTrue, &corev1.ContainerStateRunning{StartedAt: now}
	case CrashLooping:
		state.Waiting = &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}
	case Completed:
		phase, state.Terminated = corev1.PodSucceeded, &corev1.ContainerStateTerminated{Reason: "Completed", FinishedAt: now}
	}
	status := &pod.Status
	status.Phase, status.StartTime, status.ContainerStatuses = phase, &now, nil
	status.Conditions = append(slices.DeleteFunc(status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady }),
		corev1.PodCondition{Type: corev1.PodReady, Status: ready, LastTransitionTime: now})
	for _, c := range pod.Spec.Containers {
		status.ContainerStatuses = append(status.ContainerStatuses, corev1.ContainerStatus{Name: c.Name, Image: c.Image, Ready: fate == Running, State: state})
	}
	_, err := k.client.CoreV1().Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}
