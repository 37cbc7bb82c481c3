package rollout

import "slices"

// retire takes each cordoned node as far towards termination as the snapshot
// allows, and back again if it no longer does.
func (p *pass) retire() {
	for _, n := range p.at(Draining, Verifying, Releasing, Terminating) {
		if p.terminationUnseen(n) {
			p.waitUpTo(n.place(), Obstacle{Code: "termination", Subject: "instance " + n.InstanceID, Cause: "AWS has yet to show whether it is being terminated"}, callTimeout)
			continue
		}
		drained := len(p.toRemove(n)) == 0 && len(p.obstacles(n)) == 0 && (n.node == nil || p.cordoned(n.node))
		if !drained {
			p.step(n.Node, Draining, "it is not empty, or something stands against its termination")
		}
		if p.verify(n, drained); !drained || n.Step == Returning {
			continue
		}
		if slices.ContainsFunc(n.Moved, func(b Baseline) bool { return !b.Excused }) {
			p.step(n.Node, Verifying, "it is empty")
			continue
		}
		p.judgeCanary(n)
		if why, released := p.release(n); released {
			p.step(n.Node, Terminating, why)
			a := p.termination(n.group, n.InstanceID, n.OnSurplus, "it is outdated and drained"+n.waivers(""))
			for _, pod := range p.x.Occupants(n.node) {
				a.Abandoned = append(a.Abandoned, pod.PodRef)
			}
			p.do(n.place(), a)
		}
	}
}

func (p *pass) termination(g *plannedGroup, instanceID string, decrement bool, why string) Action {
	a := Action{Kind: Terminate, Group: g.Name, InstanceID: instanceID, Decrement: decrement, From: g.Desired, Why: why}
	if node := p.x.NodeOf(instanceID); node != nil {
		a.Node = node.NodeRef
	} else {
		a.Siblings = p.x.Joined()
	}
	return a
}
