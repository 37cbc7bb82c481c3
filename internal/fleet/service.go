package fleet

import "k8s.io/apimachinery/pkg/labels"

// Service is a Service that a load balancer may reach through the nodes' own
// ports. Its connections can pass through a node that runs none of its pods.
type Service struct {
	Namespace string
	Name      string
	// Local selects its pods if each can be reached only through its own node
	// (externalTrafficPolicy: Local). Otherwise it is nil.
	Local labels.Selector
}

// String is namespace/name.
func (s *Service) String() string { return s.Namespace + "/" + s.Name }

// NeedsNodeOf reports whether the pod would be cut off if its node left the load
// balancer.
func (s *Service) NeedsNodeOf(p *Pod) bool {
	return s.Local != nil && s.Namespace == p.Namespace && s.Local.Matches(labels.Set(p.Labels))
}
