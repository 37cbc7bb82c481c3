package rollout

import (
	"fmt"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// retire takes each cordoned node as far towards termination as the snapshot
// allows, and back again if it no longer does.
func (p *pass) retire() {
	for _, n := range p.at(Draining, Verifying, Releasing, Terminating) {
		if p.terminationUnseen(n) {
			p.waitUntil(n.place(), Obstacle{Code: "termination", Subject: "instance " + n.InstanceID, Cause: "AWS has yet to show whether it is being terminated"}, noDeadline)
			continue
		}
		drained := n.PodsLeft == 0 && len(p.obstacles(n)) == 0 && (n.node == nil || p.cordoned(n.node))
		if !drained {
			p.step(n.Node, Draining, "it is not empty, or something stands against its termination")
		}
		if p.verify(n, drained); !drained || n.Step == Returning {
			continue
		}
		if len(n.Moved) > 0 {
			p.step(n.Node, Verifying, "it is empty")
			continue
		}
		p.judgeCanary(n)
		if why, released := p.release(n); released {
			p.step(n.Node, Terminating, why)
			p.do(n.place(), p.termination(n.group, n.InstanceID, n.OnSurplus, "it is outdated and drained"))
		}
	}
}

// release waits for the evicted pods' volumes. Kubernetes takes six minutes to
// force one off a node that has died with it.
func (p *pass) release(n *planned) (why string, released bool) {
	volume := p.lingeringVolume(n.node)
	if volume == "" || n.Step == Terminating {
		return "it is empty and its workloads are ready elsewhere", true
	}
	p.step(n.Node, Releasing, "its workloads are ready elsewhere")
	attached := Obstacle{Code: "volume_attached", Subject: "volume " + volume, Cause: "it is still attached to " + n.Label()}
	limit := p.r.Plan.Policy.ReadyTimeout
	return fmt.Sprintf("volume %s, which no pod on it uses, did not detach in %s", volume, limit),
		p.waitUntil(n.place(), attached, p.deadline(n.Since, limit))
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
	if len(lingering) == 0 {
		return ""
	}
	return slices.Min(lingering)
}

func (p *pass) termination(g *plannedGroup, instanceID string, decrement bool, why string) Action {
	a := Action{Kind: Terminate, Group: g.Name, InstanceID: instanceID, Decrement: decrement, Why: why}
	if node := p.x.NodeOf(instanceID); node != nil {
		a.Node = node.NodeRef
	} else {
		a.Siblings = p.x.Joined()
	}
	return a
}
