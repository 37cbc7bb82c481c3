package rollout

import (
	"fmt"
	"maps"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// squareAccounts brings the ledger in line with the groups, given the calls whose
// effects show for the first time.
func (p *pass) squareAccounts(shown []Attempt) {
	byGroup := map[string][]Attempt{}
	for name := range p.r.Ledger {
		byGroup[name] = nil
	}
	for _, attempt := range shown {
		byGroup[attempt.Action.Group] = append(byGroup[attempt.Action.Group], attempt)
	}
	for _, name := range slices.Sorted(maps.Keys(byGroup)) {
		if g := p.x.Group(name); g != nil {
			p.square(g, byGroup[name])
		} else if p.vanished(Place{Group: name}, "group "+name) {
			delete(p.r.Ledger, name)
			p.log("group.gone", name, "Nothing is owed to group "+name+" any more", "AWS no longer lists it")
		}
	}
}

func (p *pass) square(g *fleet.Group, shown []Attempt) {
	before := p.r.Ledger[g.Name]
	account, added := before, 0
	for _, attempt := range shown {
		switch a := attempt.Action; {
		case a.Kind == ExitStandby:
			added++
		case a.Kind == Terminate && a.Decrement:
			added--
		case a.Kind == LowerDesired:
			added -= a.From - a.To
		case a.Kind == SetMax && a.To > a.From && attempt.Outcome != Refused:
			account.RaisedMax = &RaisedMax{From: account.ownersMax(a.From), To: a.To}
		}
	}
	if account.RaisedMax != nil && account.RaisedMax.To != g.Max {
		account.RaisedMax = nil
	}
	// Whatever someone else removes comes out of the surplus first, so that
	// noderoll never takes a group below what its owner wants.
	removed := 0
	if before.Surplus > 0 {
		removed = max(0, before.Desired+added-g.Desired)
	}
	account.Surplus, account.Desired = max(0, min(before.Surplus+added-removed, g.Desired-g.Min)), g.Desired
	if account.Surplus != before.Surplus {
		p.log("group.surplus", g.Name, fmt.Sprintf("Group %s has a surplus of %d", g.Name, account.Surplus),
			fmt.Sprintf("it had %d, and its desired capacity is now %d", before.Surplus, g.Desired))
	}
	p.book(g.Name, account)
}

func (p *pass) book(group string, account Account) {
	if account.empty() {
		delete(p.r.Ledger, group)
	} else {
		p.r.Ledger[group] = account
	}
}

// ownersMax is the maximum size that the group would have without noderoll.
func (a Account) ownersMax(current int) int {
	if a.RaisedMax != nil && a.RaisedMax.To == current {
		return a.RaisedMax.From
	}
	return current
}

// suspend reports whether a process is suspended, and sets about it if not. It
// is booked with the intent, so that no crash can leave it unowned.
func (p *pass) suspend(g *fleet.Group, process, why string) (suspended, hopeful bool) {
	if p.unseen(processKey(g.Name, process)) {
		return false, true
	}
	if g.IsSuspended(process) {
		return true, true
	}
	if account := p.r.Ledger[g.Name]; p.fresh() && !slices.Contains(account.Suspended, process) {
		account.Suspended = append(slices.Clip(account.Suspended), process)
		p.book(g.Name, account)
	}
	return false, p.do(Place{Group: g.Name}, Action{Kind: SuspendProcess, Group: g.Name, Process: process, Why: why})
}

// repay puts back whatever can be put back without making AWS end a node.
func (p *pass) repay() {
	for _, name := range slices.Sorted(maps.Keys(p.r.Ledger)) {
		g := p.x.Group(name)
		if g == nil {
			continue
		}
		p.resume(g, fleet.ProcessLaunch, true)
		p.resume(g, fleet.ProcessRebalance, g.Balanced())
		if raised := p.r.Ledger[name].RaisedMax; raised != nil && g.Desired <= raised.From {
			p.tidy(Place{Group: name}, Action{
				Kind: SetMax, Group: name, From: raised.To, To: raised.From,
				Why: "noderoll raised it, and desired capacity is within the owner's maximum again",
			})
		}
	}
}

// resume resumes a process if noderoll suspended it and it is safe to.
func (p *pass) resume(g *fleet.Group, process string, safe bool) {
	account := p.r.Ledger[g.Name]
	switch {
	case !slices.Contains(account.Suspended, process):
	case p.unseen(processKey(g.Name, process)):
		p.untidy = true
	case !g.IsSuspended(process):
		account.Suspended = slices.DeleteFunc(slices.Clone(account.Suspended), func(s string) bool { return s == process })
		p.book(g.Name, account)
	case safe:
		p.tidy(Place{Group: g.Name}, Action{Kind: ResumeProcess, Group: g.Name, Process: process, Why: "noderoll suspended it and no longer needs that"})
	}
}

// tidy takes an action that keeps the rollout from ending, unless it is hopeless.
func (p *pass) tidy(place Place, a Action) {
	if p.do(place, a) {
		p.untidy = true
	}
}
