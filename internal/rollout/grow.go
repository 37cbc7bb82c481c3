package rollout

import (
	"fmt"
	"time"
)

// autoscalerMemory is how old the desired capacity may be that cluster-autoscaler
// adds to and writes back: its cache lasts a minute.
const autoscalerMemory = 70 * time.Second

// raiseDesired adds up to count instances to a group's surplus.
func (p *pass) raiseDesired(g *plannedGroup, count int, why string) {
	if !p.poolIsRenewed(g) || !g.progress.Guarded || p.resizing(g.Name) {
		return
	}
	if count = p.mayRise(g, count); count > 0 && p.hasHeadroom(g, count, why) {
		p.do(g.place(), Action{Kind: RaiseDesired, Group: g.Name, From: g.Desired, To: g.Desired + count, Why: why})
	}
}

// mayRise says by how much of count desired capacity may rise now. The least that
// cluster-autoscaler writes is what it remembers plus one; were noderoll further
// ahead than that, AWS would end an undrained node.
func (p *pass) mayRise(g *plannedGroup, count int) int {
	if !p.x.HasAutoscaler() {
		return count
	}
	if safeAt := p.r.Ledger[g.Name].RaisedAt.Add(autoscalerMemory); p.now.Before(safeAt) {
		p.waitUntil(g.place(), Obstacle{
			Code: "autoscaler_cache", Subject: "cluster-autoscaler",
			Cause: "it may still remember a lower desired capacity of group " + g.Name + ", which therefore rises by one at a time",
		}, safeAt)
		return 0
	}
	if p.resizing(g.Name) {
		return 0
	}
	return 1
}

// hasHeadroom reports whether the maximum leaves room for count more instances, and
// raises it if not.
func (p *pass) hasHeadroom(g *plannedGroup, count int, why string) bool {
	g.growing = true
	if p.unseen(keyOf(SetMax, g.Name)) {
		return false
	}
	if g.Desired+count > g.Max && !p.outgrown(g) {
		p.do(g.place(), Action{
			Kind: SetMax, Group: g.Name, From: g.Max, To: g.Desired + count,
			Why: fmt.Sprintf("%s, and desired capacity is %d", why, g.Desired),
		})
	}
	return g.Desired+count <= g.Max
}

// mostOutgrown is how many places others may take, of those that noderoll makes.
const mostOutgrown = 3

// outgrown ends a chase: an autoscaler whose pods fit nowhere fills every rise of the
// maximum, and a pause or an abort, which must return its nodes, would raise it for ever.
func (p *pass) outgrown(g *plannedGroup) bool {
	if p.excess(g)-g.progress.Excess < mostOutgrown {
		return false
	}
	p.wantsFresh = true
	p.waitUpTo(g.place(), Obstacle{
		Code: "outgrown", Subject: "group " + g.Name,
		Cause: fmt.Sprintf("someone fills each rise of its maximum, and it is now %s past its own maximum of %d",
			Count(p.excess(g), "instance"), p.r.Ledger[g.Name].ownersMax(g.Max)),
		Remedy: "Stop what grows the group, then raise its maximum. Do not lower desired capacity: AWS would end nodes without draining them.",
	}, callTimeout)
	return true
}

// excess is how far others have grown a group past its owner's maximum.
func (p *pass) excess(g *plannedGroup) int {
	account := p.r.Ledger[g.Name]
	return max(0, g.Desired-account.Surplus-account.ownersMax(g.Max))
}

// shrinkMax lowers a raised maximum as soon as it can, or an autoscaler would use
// it. A group that launches nothing without it keeps it.
func (p *pass) shrinkMax(g *plannedGroup) {
	needed := p.r.State == Running && g.unfinished() && g.progress.Cramped
	if !needed && !g.growing && len(g.at(Returning)) == 0 {
		p.restoreMax(g.Group)
	}
}

// extra is how many instances the rollout has added to a group, or is about to.
func (p *pass) extra(g *plannedGroup) int {
	return p.inFlightOf[g.Name] + max(0, min(p.unclaimedSurplus(g), p.ownSurplus(g)))
}
