package sim

import (
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/internal/fleet"
)

// ServiceDraining is how long a Service's load balancer lets connections finish.
const ServiceDraining = 2 * time.Minute

// Service puts a load balancer named NAMESPACE-NAME, which targets instances, in
// front of a workload. With local, each pod is reached only through its own node.
func (w *World) Service(workload string, local bool) {
	defer w.edit()()
	namespace, name := splitName(workload)
	service := &fleet.Service{Namespace: namespace, Name: name}
	if local {
		service.Local = labels.SelectorFromValidatedSet(labels.Set{appLabel: name})
	}
	w.services = append(w.services, service)
	w.addBalancer(Balancer{Name: namespace + "-" + name, Draining: ServiceDraining})
}
