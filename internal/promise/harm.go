package promise

import (
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// blame is what it takes to tell whose doing a harm was.
type blame struct {
	// judged counts the harms that have been judged, and beforeCall those before the latest call.
	judged, beforeCall int
	// roomTakenAt is when others last took room away or asked for more.
	roomTakenAt time.Time
	// overriddenAt is when a pod that a person let go with no room was last evicted.
	overriddenAt time.Time
	// sacrificed are the workloads of the pods that a person let a termination take.
	sacrificed []fleet.Workload
}

func (b *blame) noteTermination(before view, instanceID string) {
	for _, pod := range before.occupants(before.nodeOf(instanceID)) {
		b.sacrificed = append(b.sacrificed, pod.Owner)
	}
}

// checkHarm judges the model's own record of damage, which knows nothing of why it
// came about. It is noderoll's unless someone else did what explains it. Pods that
// a termination kills need no second look: each call is judged, and the group's own
// choices are judged here.
func (c *Checker) checkHarm() {
	harms := c.Harms()
	for _, h := range harms[c.blame.judged:] {
		switch {
		case h.Kind == sim.EndedUndrained && !c.othersEnded(h):
			c.broke(Emptiness, "%s, and nobody else had lowered its size or let it rebalance", h)
		case h.Kind == sim.PodUnschedulable && !c.othersDisplaced(h):
			c.broke(Readiness, "%s, and nobody else had taken its room", h)
		}
	}
	c.blame.judged = len(harms)
	for i := range c.truth.Groups {
		a := c.account(&c.truth.Groups[i])
		a.shrunk = a.shrunk && excess(&c.truth.Groups[i]) > 0
	}
	c.forgetEvictions()
}

// rebalanceTakes is ample for AZRebalance to launch an instance and then end another.
const rebalanceTakes = 5 * time.Minute

// othersEnded may count on AZRebalance being its owner's doing: to surge while it
// runs, or to resume it too soon, is judged at that call.
func (c *Checker) othersEnded(h sim.Harm) bool {
	groups := c.truth.Groups
	if node := c.truth.nodeNamed(h.Subject); node != nil {
		if g, _ := c.truth.instance(node.InstanceID); g != nil {
			groups = []fleet.Group{*g}
		}
	}
	return slices.ContainsFunc(groups, func(g fleet.Group) bool {
		a := c.account(&g)
		return a.shrunk || a.raced || c.now.Sub(a.rebalancingAt) < rebalanceTakes
	})
}

// othersDisplaced reports whether a pod stands in for one that noderoll did not evict,
// or that a person let it evict, or lost its room too late for noderoll to know.
func (c *Checker) othersDisplaced(h sim.Harm) bool {
	pod := find(c.truth.Pods, func(p *fleet.Pod) bool { return p.String() == h.Subject })
	if pod == nil || slices.Contains(c.blame.sacrificed, pod.Owner) {
		return true
	}
	at := slices.IndexFunc(c.evictions, func(e eviction) bool { return e.pod.Owner == pod.Owner && !e.landed })
	if at < 0 {
		return true
	}
	ours := c.evictions[at]
	// If a sibling that was waiting has taken its place, the workload has lost nothing.
	swapped := c.unbound(c.truth, pod.Owner) <= ours.waiting
	overridden := c.blame.overriddenAt.After(ours.at) ||
		slices.ContainsFunc(c.evictions, func(e eviction) bool { return e.unplaced && e.pod.Owner == pod.Owner })
	// A node that joins is a spread domain at once, and one with none of the pods.
	newDomain := len(pod.Spread) > 0 && slices.ContainsFunc(c.truth.Nodes, func(n *fleet.Node) bool { return ours.known.node(n.NodeRef) == nil })
	return swapped || overridden || newDomain || ours.at.Sub(c.blame.roomTakenAt) <= cloudLag
}

// roomTaken reports whether, since the last look, others have closed or removed a
// node, or brought more pods. Noderoll's own writes never come between two looks.
func (c *Checker) roomTaken(before view) bool {
	for _, was := range before.Nodes {
		switch is := c.truth.node(was.NodeRef); {
		case c.terminated[was.InstanceID] && len(before.occupants(was)) == 0:
		case is == nil, was.Ready && !is.Ready, len(is.Taints) > len(was.Taints), before.staying(was.InstanceID) && !c.truth.staying(was.InstanceID):
			return true
		}
	}
	for w, replicas := range c.truth.Replicas {
		if replicas > before.Replicas[w] {
			return true
		}
	}
	return slices.ContainsFunc(c.truth.Pods, func(p *fleet.Pod) bool {
		if p.Deleting {
			was := before.pod(p.UID)
			return was != nil && !was.Deleting && p.Owner.Kind != fleet.KindDaemonSet
		}
		return (p.Bare() || p.Owner.Kind == fleet.KindJob) && before.pod(p.UID) == nil
	})
}
