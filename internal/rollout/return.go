package rollout

import (
	"fmt"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// holdAfter shows what a node in flight waits for, and holds it at the deadline.
func (p *pass) holdAfter(n *planned, obstacles []Obstacle, deadline time.Time) {
	if len(obstacles) > 0 && !p.now.Before(deadline) {
		p.hold(n, obstacles)
		return
	}
	for _, o := range obstacles {
		p.waitUntil(n.place(), o, deadline)
	}
}

// hold gives up on a node, and frees its slot for the others.
func (p *pass) hold(n *planned, obstacles []Obstacle) {
	n.Blockers, n.Standing = n.blockedBy(obstacles, p.now), standing(p.x, n.group.Group, n.instance, true)
	for i := range n.Blockers {
		n.Blockers[i].Since = p.since(n.place(), obstacles[i])
	}
	p.sendBack(n, Held, obstacles[0].clause())
}

// sendBack starts a node's return to service, unless AWS may be ending it.
func (p *pass) sendBack(n *planned, then Step, why string) {
	if !p.terminationUnseen(n) {
		n.Then, n.OnSurplus = then, false
		p.step(n.Node, Returning, why)
	}
}

func (p *pass) returnNodes() {
	for _, g := range p.groups {
		var inStandby []*planned
		for _, n := range g.at(Returning) {
			switch {
			case n.instance.Lifecycle == fleet.Standby:
				inStandby = append(inStandby, n)
			case !p.inService(n.InstanceID):
				p.wantsFresh = true
				p.waitUntil(n.place(), Obstacle{
					Code: "returning", Subject: "instance " + n.InstanceID, Cause: "AWS has yet to confirm that it is in service",
				}, noDeadline)
			case p.settled(n.node, 0):
				p.step(n.Node, n.Then, "it is back in service")
				n.Then = ""
			}
		}
		p.exitStandby(g, inStandby)
		if len(g.at(Returning)) == 0 {
			p.restoreMax(g.Group)
		}
	}
}

func (p *pass) inService(id string) bool {
	instance := p.x.Instance(id)
	return instance != nil && instance.Lifecycle == fleet.InService && !p.unseen(keyOf(EnterStandby, id)) && !p.unseen(keyOf(ExitStandby, id))
}

// Each exit adds one to desired capacity, which the maximum must allow.
func (p *pass) exitStandby(g *plannedGroup, nodes []*planned) {
	if len(nodes) == 0 || p.unseen(keyOf(SetMax, g.Name)) {
		return
	}
	if needed := g.Desired + len(nodes); needed > g.Max {
		p.do(g.place(), Action{
			Kind: SetMax, Group: g.Name, From: g.Max, To: needed,
			Why: fmt.Sprintf("%s cannot leave standby while desired capacity is %d", Count(len(nodes), "instance"), g.Desired),
		})
		return
	}
	for _, n := range nodes {
		p.do(n.place(), Action{Kind: ExitStandby, Group: g.Name, InstanceID: n.InstanceID, From: g.Desired, Why: "it is going back into service"})
	}
}
