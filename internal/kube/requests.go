package kube

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/component-helpers/resource"

	"github.com/noderoll/noderoll/internal/fleet"
)

// requestsOf is what the scheduler counts for a pod. During a resize in place,
// some of its versions compare the pod's totals before and after, and others
// compare container by container, so this takes the larger result.
func requestsOf(p *corev1.Pod) fleet.Resources {
	byTotal := resource.PodRequests(p, resource.PodResourcesOptions{UseStatusResources: true, InPlacePodLevelResourcesVerticalScalingEnabled: true})
	peak := corev1.Pod{Spec: p.Spec}
	peak.Spec.Containers = atPeak(p, p.Spec.Containers, p.Status.ContainerStatuses)
	peak.Spec.InitContainers = atPeak(p, p.Spec.InitContainers, p.Status.InitContainerStatuses)
	return toResources(byTotal).Max(toResources(resource.PodRequests(&peak, resource.PodResourcesOptions{})))
}

// atPeak gives each container the most of what it asks for, is promised and has.
func atPeak(p *corev1.Pod, containers []corev1.Container, statuses []corev1.ContainerStatus) []corev1.Container {
	containers = slices.Clone(containers)
	for _, status := range statuses {
		i := slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == status.Name })
		if i < 0 || status.Resources == nil {
			continue
		}
		amounts := []corev1.ResourceList{status.Resources.Requests, status.AllocatedResources}
		if !resource.IsPodResizeInfeasible(p) {
			amounts = append(amounts, containers[i].Resources.Requests)
		}
		containers[i].Resources.Requests = most(amounts)
	}
	return containers
}

func most(lists []corev1.ResourceList) corev1.ResourceList {
	most := corev1.ResourceList{}
	for _, list := range lists {
		for name, amount := range list {
			if amount.Cmp(most[name]) > 0 {
				most[name] = amount
			}
		}
	}
	return most
}

func toResources(list corev1.ResourceList) fleet.Resources {
	var r fleet.Resources
	for name, amount := range list {
		switch name {
		case corev1.ResourceCPU:
			r.MilliCPU = amount.MilliValue()
		case corev1.ResourceMemory:
			r.Memory = amount.Value()
		case corev1.ResourcePods:
		default:
			if r.Other == nil {
				r.Other = map[string]int64{}
			}
			r.Other[string(name)] = amount.Value()
		}
	}
	return r
}
