package rollout

import "github.com/noderoll/noderoll/internal/fleet"

// surge puts starting nodes in standby. Their groups then launch replacements,
// with no write to desired capacity that could race cluster-autoscaler's.
func (p *pass) surge() {
	for _, g := range p.groups {
		p.releaseLostSurplus(g)
		for _, n := range g.at(Surging) {
			p.enterStandby(n)
		}
	}
}

func (p *pass) enterStandby(n *planned) {
	if p.unseen(keyOf(EnterStandby, n.InstanceID)) {
		return
	}
	if obstacles := p.obstacles(n); len(obstacles) > 0 {
		p.sendBack(n, Queued, obstacles[0].clause())
		return
	}
	if n.group.progress.Guarded && p.carries(n.node, fleet.KeepFromScaleDown) {
		p.do(n.place(), Action{
			Kind: EnterStandby, Group: n.Group, InstanceID: n.InstanceID,
			Why: "its group then launches a replacement while it serves on",
		})
	}
}
