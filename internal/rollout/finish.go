package rollout

import (
	"cmp"
	"maps"
	"slices"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
)

// finish ends the rollout once it is done with every node and has put back all
// that it safely can.
func (p *pass) finish() {
	if p.r.State == Paused || p.untidy || p.nodesLeft() > 0 {
		return
	}
	for key, attempt := range p.r.Attempts {
		p.untidy = attempt.Action.Kind.OnCloud() && p.unseen(key) || p.untidy
	}
	if p.untidy || !p.fresh() {
		return
	}
	p.repay()
	// What cannot be put back is owed; it is no reason to pause a finished rollout.
	p.trouble = nil
	if !p.untidy && len(p.actions) == 0 {
		p.end()
	}
}

func (p *pass) end() {
	state, message, reason := Succeeded, "The rollout succeeded", "every planned node is replaced or gone"
	if held := p.count(func(n *Node) bool { return n.Step == Held }); p.r.State == Aborting {
		state, message, reason = Aborted, "The abort is complete", "no node is in flight or marked"
	} else if held > 0 {
		state, message, reason = Partial, "The rollout ended with "+Count(held, "node")+" held", "only nodes that are blocked past their deadline remain"
	}
	p.r.Leftovers = p.leftovers()
	p.r.Unplaced, p.waits = nil, nil
	maps.DeleteFunc(p.r.Attempts, func(_ string, attempt Attempt) bool { return len(p.r.Ledger) == 0 || !attempt.Action.Kind.OnCloud() })
	p.events = append(p.events, p.r.become(state, audit.System(), p.now, message, reason))
	for _, debt := range p.r.Owed() {
		p.log("rollout.owes", "", debt, "putting it back now is not safe or not possible")
	}
}

// leftovers names, for each group's surplus, that many of its newest replacements.
func (p *pass) leftovers() []string {
	var names []string
	for _, g := range p.groups {
		replacements := slices.SortedFunc(slices.Values(g.replacements()), func(a, b *fleet.Instance) int {
			return cmp.Or(b.LaunchedAt.Compare(a.LaunchedAt), cmp.Compare(a.ID, b.ID))
		})
		for _, instance := range replacements[:min(len(replacements), p.r.Ledger[g.Name].Surplus)] {
			name := instance.ID
			if node := p.x.NodeOf(instance.ID); node != nil {
				name = node.Name
			}
			names = append(names, name)
		}
	}
	return names
}
