package sim

import (
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Service puts a load balancer that targets instances in front of a workload.
// With local, each pod is reached only through its own node. It is only shown.
func (w *World) Service(workload string, local bool) {
	defer w.edit()()
	namespace, name, _ := strings.Cut(workload, "/")
	service := &fleet.Service{Namespace: namespace, Name: name}
	if local {
		service.Local = labels.SelectorFromValidatedSet(labels.Set{"app": name})
	}
	w.services = append(w.services, service)
}
