package kube

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/internal/fleet"
)

// toService returns nil for a Service whose traffic passes through no node's
// ports. A NodePort Service counts: that is how an ALB reaches instances.
func toService(s *corev1.Service) *fleet.Service {
	const prefix = "service.beta.kubernetes.io/aws-load-balancer-"
	targetsPods := s.Annotations[prefix+"nlb-target-type"] == "ip" || s.Annotations[prefix+"type"] == "nlb-ip"
	if s.Spec.Type != corev1.ServiceTypeNodePort && (s.Spec.Type != corev1.ServiceTypeLoadBalancer || targetsPods) {
		return nil
	}
	service := &fleet.Service{Namespace: s.Namespace, Name: s.Name}
	if s.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal && len(s.Spec.Selector) > 0 {
		service.Local = labels.SelectorFromValidatedSet(s.Spec.Selector)
	}
	return service
}
