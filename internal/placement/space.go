package placement

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

func (r *Room) freeOn(n *fleet.Node) space {
	used, taken := r.index.LoadOf(n), r.taken[n]
	return space{n.Allocatable.Minus(used.Requests).Minus(taken.Resources), n.MaxPods - used.Pods - taken.pods}
}

func (r *Room) spaceFilter(p *fleet.Pod) filter {
	requests := p.NextRequests()
	return func(n *fleet.Node) *objection {
		free := r.freeOn(n)
		if resource := free.Lacks(requests); resource != "" {
			return &objection{reason: "short of " + resource, nearness: free.Of(resource), detail: func() string {
				return fmt.Sprintf("it needs %s, and the most free on a suitable node is %s", requests.Amount(resource), free.Amount(resource))
			}}
		}
		if free.pods < 1 {
			return &objection{reason: fmt.Sprintf("at the pod limit of %d", n.MaxPods)}
		}
		return nil
	}
}

func (r *Room) portFilter(p *fleet.Pod) filter {
	if len(p.HostPorts) == 0 {
		return anyNode
	}
	return func(n *fleet.Node) *objection {
		for other := range r.residents(n) {
			if port := clashingPort(p, other); port != nil {
				return &objection{
					reason: fmt.Sprintf("with host port %d/%s taken", port.HostPort, protocolOf(*port)),
					detail: func() string { return "pod " + other.String() + " has it" },
				}
			}
		}
		return nil
	}
}

// clashingPort returns a port of a's that keeps it off a node where b is, or nil.
func clashingPort(a, b *fleet.Pod) *corev1.ContainerPort {
	const everyAddress = "0.0.0.0"
	for i, x := range a.HostPorts {
		for _, y := range b.HostPorts {
			xIP, yIP := cmp.Or(x.HostIP, everyAddress), cmp.Or(y.HostIP, everyAddress)
			if x.HostPort == y.HostPort && protocolOf(x) == protocolOf(y) && (xIP == yIP || xIP == everyAddress || yIP == everyAddress) {
				return &a.HostPorts[i]
			}
		}
	}
	return nil
}

func protocolOf(port corev1.ContainerPort) corev1.Protocol {
	return cmp.Or(port.Protocol, corev1.ProtocolTCP)
}
