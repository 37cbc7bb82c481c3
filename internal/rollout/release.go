package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// release waits for what outlives a node's pods, and says why it may then go.
func (p *pass) release(n *planned) (why string, released bool) {
	why = "it is empty and its workloads are ready elsewhere"
	volume, service := p.lingeringVolume(n.node), p.connectedService(n)
	if n.Step == Terminating || volume == "" && service == "" {
		return why, true
	}
	p.step(n.Node, Releasing, why)
	policy := p.r.Plan.Policy
	if service != "" {
		p.waitUntil(n.place(), p.connections(n.Label(), service), p.deregisteredAt(n))
	}
	// Kubernetes takes six minutes to force a volume off a node that died with it.
	if volume != "" {
		attached := Obstacle{Code: "volume_attached", Subject: "volume " + volume, Cause: "it is still attached to " + n.Label()}
		released = p.waitUntil(n.place(), attached, p.deadline(n.Since, policy.ReadyTimeout))
	}
	return fmt.Sprintf("volume %s, which no pod on it uses, did not detach in %s", volume, policy.ReadyTimeout), released && service == ""
}

func (p *pass) lingeringVolume(node *fleet.Node) string {
	var lingering []string
	for _, a := range p.x.Attachments {
		uses := func(pod *fleet.Pod) bool {
			return !pod.Finished() && slices.ContainsFunc(pod.Volumes, func(v fleet.Volume) bool { return v.Name == a.Volume })
		}
		if node != nil && a.Node == node.Name && !slices.ContainsFunc(p.x.PodsOn(node), uses) {
			lingering = append(lingering, a.Volume)
		}
	}
	return firstOf(lingering)
}

// connectedService names a Service whose connections may still pass through the node.
func (p *pass) connectedService(n *planned) string {
	if n.node == nil || !p.now.Before(p.deregisteredAt(n)) {
		return ""
	}
	return p.anyService()
}

func (p *pass) connections(node, service string) Obstacle {
	return Obstacle{
		Code: "connections", Subject: "connections through " + node,
		Cause: fmt.Sprintf("a load balancer of Service %s is given %s to let go of it", service, p.r.Plan.Policy.DeregistrationDelay),
	}
}

func (p *pass) anyService() string {
	names := make([]string, len(p.x.Services))
	for i, s := range p.x.Services {
		names[i] = s.String()
	}
	return firstOf(names)
}

func (p *pass) deregisteredAt(n *planned) time.Time {
	return cmp.Or(n.ExcludedAt, p.now).Add(time.Duration(p.r.Plan.Policy.DeregistrationDelay))
}

// servesLocally reports whether taking a node out of load balancers would cut off
// a pod that has yet to move.
func (p *pass) servesLocally(node *fleet.Node) bool {
	return slices.ContainsFunc(p.x.Occupants(node), func(pod *fleet.Pod) bool {
		return !p.leaving(pod) && slices.ContainsFunc(p.x.Services, func(s *fleet.Service) bool { return s.NeedsNodeOf(pod) })
	})
}

func firstOf(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return slices.Min(names)
}
