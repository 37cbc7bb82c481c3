package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/placement"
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
	ready = p.ownNodesLast(ready)
	for _, g := range p.groups {
		p.fillWindow(g, slices.DeleteFunc(slices.Clone(ready), func(n *planned) bool { return n.group != g }))
	}
	if len(stuck) == p.nodesLeft() {
		for _, s := range stuck {
			s.Blockers, s.Standing = s.blockedBy(s.obstacles, p.now), p.standing(s.Node)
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
	if o := unknownTarget(g.Group); p.waitUpTo(g.place(), o, p.policy.BlockedTimeout) {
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
	if obstacles, overdue = p.noteBlockers(n); len(obstacles) > 0 {
		return obstacles, overdue
	}
	if delay, ok := p.delay(n); ok {
		return []Obstacle{delay}, p.waitUpTo(n.place(), delay, max(p.policy.BlockedTimeout, Duration(joinGrace+time.Minute)))
	}
	return nil, false
}

func (p *pass) noteBlockers(n *planned) (obstacles []Obstacle, overdue bool) {
	obstacles = p.blockers(n.Node)
	// Foresight is costly, so it only checks again what the plan foresaw.
	if n.blocker(hardSpreadCode) >= 0 {
		obstacles = append(obstacles, p.spreadBlockers(n.Node, func() *placement.Room { return p.withoutDrained(p.bookedRoom()) })...)
	}
	before := n.Blockers
	n.Blockers = n.blockedBy(obstacles, p.now)
	overdue = true
	for i := range n.Blockers {
		b := &n.Blockers[i]
		b.Deadline = p.deadline(b.Since, p.policy.BlockedTimeout)
		overdue = overdue && !p.now.Before(b.Deadline)
		if !slices.ContainsFunc(before, func(old Blocker) bool { return old.Code == b.Code }) {
			p.logBlocker(n.Node, *b)
		}
	}
	if len(obstacles) == 0 && len(before) > 0 {
		p.log("node.unblocked", n.Label(), "Node "+n.Label()+" is no longer blocked", "what stood in its way has gone")
	}
	return obstacles, overdue
}

func (p *pass) logBlocker(n *Node, b Blocker) {
	p.log("node.blocked", n.Label(), "Node "+n.Label()+" is blocked", b.clause())
}

// window is how many of a group's nodes may be in flight now.
func (g *plannedGroup) window() int {
	if g.progress.CanaryPassed {
		return g.plan.Window
	}
	return 1
}

// freeSlots is how many more of a group's nodes may be put in flight.
func (p *pass) freeSlots(g *plannedGroup) int {
	return min(
		g.window()-p.count(func(n *Node) bool { return n.Group == g.Name && n.Step.InFlight() }),
		p.policy.MaxInFlight-p.count(nodeInFlight))
}

func (p *pass) fillWindow(g *plannedGroup, ready []*planned) {
	if len(ready) == 0 || !p.poolIsRenewed(g) || g.crowded || p.freeSlots(g) <= 0 || !p.fresh() {
		return
	}
	if !g.started() {
		g.start()
		g.progress.Inherited = p.r.Ledger[g.Name].Surplus
		p.watchSettings(g)
	}
	ready = p.inTurn(g, ready)
	for _, n := range p.surplusTakers(g, ready, p.freeSlots(g)) {
		p.start(n, true)
	}
	for _, n := range g.withoutLast(ready) {
		if p.freeSlots(g) <= 0 {
			return
		}
		onSurplus := p.spareSurplus(g) > 0 && (p.surplusIsBooting(g) || !p.mayAddToSurplus(g))
		// Surplus that no node can use takes up the approved surge, but never all of it.
		withinSurge := onSurplus || p.extra(g) < g.plan.Window || len(g.inFlight()) == 0
		if n.Step == Queued && withinSurge {
			p.start(n, onSurplus)
		}
	}
}

// inTurn puts a group's ready nodes in the order in which they start.
func (p *pass) inTurn(g *plannedGroup, ready []*planned) []*planned {
	// A dead node's pods may be what keeps the other nodes' budgets spent, and a bad
	// one's replacement turns the surplus into one that the others can use.
	suspects := p.suspects(g)
	dead := func(n *planned) bool { return n.node != nil && !n.node.Ready || slices.Contains(suspects, n.instance) }
	// Only a node with pods to move can show that they run on the new nodes.
	if !g.progress.CanaryPassed && slices.ContainsFunc(ready, p.hasPodsToMove) {
		ready = slices.DeleteFunc(ready, func(n *planned) bool { return !p.hasPodsToMove(n) && !dead(n) })
	}
	if len(g.LoadBalancers) > 0 {
		g.evenOut(ready)
	}
	slices.SortStableFunc(ready, func(a, b *planned) int {
		return cmp.Or(compareBools(dead(b), dead(a)), compareBools(b == g.next, a == g.next))
	})
	return ready
}

func (p *pass) start(n *planned, onSurplus bool) {
	n.StartedAt, n.Canary, n.Landed, n.OnSurplus = p.now, !n.group.progress.CanaryPassed, false, onSurplus
	why := fmt.Sprintf("its group has a free slot in its window of %d", n.group.window())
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

func (p *pass) hasPodsToMove(n *planned) bool { return len(p.toPlace(n)) > 0 }
