package rollout

import (
	"fmt"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// startNodes fills the free slots with queued nodes that nothing stands against.
func (p *pass) startNodes() {
	var ready []*planned
	var stuck []stuckNode
	for _, g := range p.groups {
		if p.inDoubt(g) {
			continue
		}
		for _, n := range g.where(func(n *planned) bool { return n.Step == Queued }) {
			if obstacles, overdue := p.vet(n); len(obstacles) == 0 {
				ready = append(ready, n)
			} else if overdue {
				stuck = append(stuck, stuckNode{n, obstacles})
			}
		}
	}
	// Draining noderoll's own node interrupts it, so that comes last.
	if others := slices.DeleteFunc(slices.Clone(ready), p.hostsNoderoll); len(others) > 0 {
		ready = others
	}
	for _, g := range p.groups {
		p.fillWindow(g, slices.DeleteFunc(slices.Clone(ready), func(n *planned) bool { return n.group != g }))
	}
	if len(stuck) == p.nodesLeft() {
		for _, s := range stuck {
			s.Blockers, s.Standing = s.blockedBy(s.obstacles, p.now), standing(p.x, s.group.Group, s.instance, false)
			p.step(s.Node, Held, s.obstacles[0].clause())
		}
	}
}

// inDoubt reports whether a group must start nothing for now, through no fault of
// any one node.
func (p *pass) inDoubt(g *plannedGroup) bool {
	if g.TargetError == "" || !g.unfinished() {
		return g.progress.Relapse != nil
	}
	if o := unknownTarget(g.Group); p.waitUpTo(g.place(), o, p.r.Plan.Policy.BlockedTimeout) {
		p.pause(o.clause(), o.Remedy)
	}
	return true
}

type stuckNode struct {
	*planned
	obstacles []Obstacle
}

// vet returns what keeps a queued node from starting, and whether that has lasted
// past its deadline.
func (p *pass) vet(n *planned) (obstacles []Obstacle, overdue bool) {
	obstacles = p.blockers(n)
	before := n.Blockers
	n.Blockers = n.blockedBy(obstacles, p.now)
	overdue = true
	for i := range n.Blockers {
		b := &n.Blockers[i]
		b.Deadline = p.deadline(b.Since, p.r.Plan.Policy.BlockedTimeout)
		overdue = overdue && !p.now.Before(b.Deadline)
		if !slices.ContainsFunc(before, func(old Blocker) bool { return old.Code == b.Code }) {
			p.log("node.blocked", n.Label(), "Node "+n.Label()+" is blocked", b.clause())
		}
	}
	if len(obstacles) > 0 {
		return obstacles, overdue
	}
	if len(before) > 0 {
		p.log("node.unblocked", n.Label(), "Node "+n.Label()+" is no longer blocked", "what stood in its way has gone")
	}
	if delay, ok := p.delay(n); ok {
		return []Obstacle{delay}, p.waitUpTo(n.place(), delay, max(p.r.Plan.Policy.BlockedTimeout, Duration(joinGrace+time.Minute)))
	}
	return nil, false
}

func (p *pass) fillWindow(g *plannedGroup, ready []*planned) {
	window := g.plan.Window
	if !g.progress.CanaryPassed {
		window = 1
		// Only a node with pods to move can show that they run on the new nodes.
		if slices.ContainsFunc(ready, p.hasPodsToMove) {
			ready = slices.DeleteFunc(ready, func(n *planned) bool { return !p.hasPodsToMove(n) })
		}
	}
	free := min(len(ready),
		window-p.count(func(n *Node) bool { return n.Group == g.Name && n.Step.InFlight() }),
		p.r.Plan.Policy.MaxInFlight-p.count(nodeInFlight))
	if free <= 0 || !p.fresh() {
		return
	}
	if !g.started() {
		g.start()
		g.progress.Inherited = p.r.Ledger[g.Name].Surplus
		p.watchSettings(g)
	}
	onSurplus := p.surplusTakers(g, ready, free)
	for _, n := range onSurplus {
		p.start(n, window, true)
	}
	ready = slices.DeleteFunc(ready, func(n *planned) bool { return n.Step != Queued })
	for _, n := range ready[:free-len(onSurplus)] {
		p.start(n, window, p.spareSurplus(g) > 0 && (p.surplusIsBooting(g) || !p.mayAddToSurplus(g)))
	}
}

func (p *pass) start(n *planned, window int, onSurplus bool) {
	n.StartedAt, n.Canary, n.Landed, n.OnSurplus = p.now, !n.group.progress.CanaryPassed, false, onSurplus
	why := fmt.Sprintf("its group has a free slot in its window of %d", window)
	if n.Canary {
		why = "it is its group's canary"
	}
	if onSurplus {
		p.step(n.Node, Proving, why+", and a surplus instance stands in for it")
	} else {
		p.step(n.Node, Surging, why)
	}
}

func (p *pass) count(test func(*Node) bool) int {
	count := 0
	for i := range p.r.Nodes {
		if test(&p.r.Nodes[i]) {
			count++
		}
	}
	return count
}

func (p *pass) nodesLeft() int { return p.count(func(n *Node) bool { return !n.Step.Final() }) }

func (p *pass) hasPodsToMove(n *planned) bool { return len(p.movable(n.node)) > 0 }

func (p *pass) hostsNoderoll(n *planned) bool { return hostsNoderoll(p.x, n.node) }

func hostsNoderoll(x *fleet.Index, node *fleet.Node) bool {
	return slices.ContainsFunc(x.PodsOn(node), func(pod *fleet.Pod) bool {
		return pod.Occupies() && pod.Labels["app.kubernetes.io/name"] == "noderoll"
	})
}
