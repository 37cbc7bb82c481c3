package kube

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

func toNode(n *corev1.Node) *fleet.Node {
	present, own := marksOf(n)
	return &fleet.Node{
		NodeRef:     fleet.NodeRef{Name: n.Name, UID: string(n.UID)},
		InstanceID:  instanceID(n.Spec.ProviderID),
		Labels:      n.Labels,
		Taints:      n.Spec.Taints,
		Allocatable: toResources(n.Status.Allocatable),
		MaxPods:     int(n.Status.Allocatable.Pods().Value()),
		Ready: slices.ContainsFunc(n.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
		}),
		Marks:    present,
		OwnMarks: own,
	}
}

// instanceID reads aws:///ZONE/ID, aws:////ID or a bare ID. Fargate and other
// providers give "".
func instanceID(providerID string) string {
	if scheme, _, found := strings.Cut(providerID, "://"); found && scheme != "aws" {
		return ""
	}
	if id := providerID[strings.LastIndexByte(providerID, '/')+1:]; strings.HasPrefix(id, "i-") {
		return id
	}
	return ""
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
