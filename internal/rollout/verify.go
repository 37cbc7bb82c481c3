package rollout

import (
	"fmt"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// verify ticks off the workloads that have left a node and recovered, and raises
// the alarm over any that takes too long.
func (p *pass) verify(n *planned, drained bool) {
	var outstanding []Baseline
	var overdue []Obstacle
	for _, b := range n.Moved {
		c := p.census(b.Workload)
		if c.ready >= c.owed(b) {
			if slices.ContainsFunc(p.x.Occupants(n.node), func(pod *fleet.Pod) bool { return pod.Owner == b.Workload }) {
				outstanding = append(outstanding, b)
			} else {
				n.Landed = n.Landed || p.readyOnNewNode(n.group, b.Workload)
			}
			continue
		}
		outstanding = append(outstanding, b)
		deadline := p.deadline(p.baseline(b.Workload, nodeInFlight).EvictedAt, p.r.Plan.Policy.ReadyTimeout)
		slow, onNewNode := p.notRecovered(b, c)
		if drained {
			p.waitUntil(n.place(), slow, deadline)
		}
		switch {
		case p.now.Before(deadline):
		case onNewNode:
			p.pause(fmt.Sprintf("%s has not recovered on the new nodes after %s: %s", b.Workload, p.r.Plan.Policy.ReadyTimeout, slow.Cause),
				"Look at the pod. Resume once it is ready, or revert the launch template and approve the plan that follows.")
		default:
			overdue = append(overdue, slow)
		}
	}
	n.Moved = outstanding
	if len(overdue) > 0 {
		p.hold(n, overdue)
	}
}

// notRecovered describes a workload by its most telling unready pod, and reports
// whether that is on a new node.
func (p *pass) notRecovered(b Baseline, c census) (o Obstacle, onNewNode bool) {
	o = Obstacle{Code: "not_recovered", Subject: b.Workload.String(), Cause: fmt.Sprintf("%d of %d replicas are ready", c.ready, c.owed(b))}
	detail := ""
	for _, pod := range p.x.PodsOf(b.Workload) {
		if pod.Ready || pod.Finished() || pod.Deleting || onNewNode {
			continue
		}
		onNewNode = slices.ContainsFunc(p.groups, func(g *plannedGroup) bool { return g.runsTarget(p.instanceUnder(pod)) })
		if onNewNode || detail == "" {
			detail = "; pod " + pod.String() + " " + unreadiness(pod)
		}
	}
	o.Cause += detail
	return o, onNewNode
}

func unreadiness(pod *fleet.Pod) string {
	switch {
	case pod.Unschedulable != "":
		return "cannot be scheduled: " + pod.Unschedulable
	case pod.Node == "":
		return "has no node yet"
	case pod.Failing != "":
		return "is in " + pod.Failing + " on " + pod.Node
	}
	return "is not ready on " + pod.Node
}

func (p *pass) instanceUnder(pod *fleet.Pod) *fleet.Instance {
	if node := p.x.Node(pod.Node); node != nil {
		return p.x.Instance(node.InstanceID)
	}
	return nil
}

func (p *pass) readyOnNewNode(g *plannedGroup, w fleet.Workload) bool {
	return slices.ContainsFunc(p.x.PodsOf(w), func(pod *fleet.Pod) bool {
		return pod.Ready && !pod.Deleting && g.runsTarget(p.instanceUnder(pod))
	})
}

// judgeCanary opens the group's window. If the canary has shown nothing, and a
// queued node could, that one is a canary too.
func (p *pass) judgeCanary(n *planned) {
	g := n.group
	if g.progress.CanaryPassed {
		return
	}
	why := "its workloads have recovered, and one has a ready pod on a new node"
	if !n.Landed {
		couldShow := func(other *planned) bool { return len(other.Blockers) == 0 && p.hasPodsToMove(other) }
		if n.OnSurplus || slices.ContainsFunc(g.at(Queued), couldShow) {
			return
		}
		why = "its replacement is usable, and no other node has pods to move"
	}
	g.progress.CanaryPassed = true
	p.log("group.canary_passed", g.Name, "The canary of group "+g.Name+" passed", why)
}
