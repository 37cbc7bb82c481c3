package promise

import (
	"fmt"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

// checkEnding looks once at a rollout that has just ended.
func (c *Checker) checkEnding(r *record) {
	if r.closed || !r.State.Ended() || r.StartedAt.IsZero() {
		return
	}
	r.closed = true
	for _, node := range c.truth.Nodes {
		// A dying node keeps its marks: without its cordon it would be given pods.
		if left := c.marks[node.UID] & node.Marks; left != 0 && c.truth.staying(node.InstanceID) && !c.terminated[node.InstanceID] {
			c.broke(PutBack, "rollout %d has ended, and node %s still has %s", r.id, node.Name, left)
		}
	}
	for id := range c.inStandby {
		if _, instance := c.truth.instance(id); instance != nil && instance.Lifecycle.Aside() {
			c.broke(PutBack, "rollout %d has ended, and %s is still in standby", r.id, id)
		}
	}
	for _, g := range r.plan.Groups {
		for _, n := range g.Nodes {
			if r.State == rollout.Succeeded && c.truth.staying(n.InstanceID) && !c.terminated[n.InstanceID] && !c.left[n.InstanceID] {
				c.broke(Crashes, "rollout %d has succeeded, and the replacement of %s was lost", r.id, n.InstanceID)
			}
		}
	}
}

// dueAfter is how long a debt may stay unpaid while paying it is safe and possible.
const dueAfter = 3 * time.Minute

// checkPutBack is promise 7 between rollouts: what is not put back is owed, and only
// while it must be.
func (c *Checker) checkPutBack() {
	executing := slices.ContainsFunc(c.rollouts, func(r *record) bool { return r.State.Executing() })
	for i := range c.truth.Groups {
		g := &c.truth.Groups[i]
		a, payable := c.account(g), ""
		if !executing {
			payable = c.checkDebts(g, a)
		}
		// Only time in which noderoll runs and its calls work counts against it.
		if payable == "" || a.payableSince.IsZero() || c.callsFail(g.Name) || c.now.Sub(c.checkedAt) > staleAfter {
			a.payableSince = c.now
		}
		if c.served.groupsAt.Sub(a.payableSince) > dueAfter {
			c.broke(PutBack, "group %s still has %s, although it is safe to put that back", g.Name, payable)
		}
	}
	c.checkedAt = c.now
}

func (c *Checker) callsFail(group string) bool {
	failing := c.now.Sub(c.served.failedAt) < staleAfter
	for _, r := range c.rollouts {
		for _, attempt := range r.Attempts {
			failing = failing || attempt.Action.Group == group && attempt.Failures > 0
		}
	}
	return failing
}

// checkDebts requires each change to be shown as owed, and names one that could be undone.
func (c *Checker) checkDebts(g *fleet.Group, a *account) (payable string) {
	var owed rollout.Account
	for _, r := range c.rollouts {
		if account, has := r.Ledger[g.Name]; has {
			owed = account
		}
	}
	hidden := func(what string) { c.broke(PutBack, "group %s has %s, which is not shown as owed", g.Name, what) }
	if !a.raced && (owed.Surplus < a.kept || owed.Surplus > a.added) {
		c.broke(PutBack, "noderoll has left group %s %d larger, and shows a surplus of %d", g.Name, a.kept, owed.Surplus)
	}
	if g.Max != a.ownersMax && !a.raced {
		what := fmt.Sprintf("a maximum of %d in place of %d", g.Max, a.ownersMax)
		if owed.RaisedMax == nil {
			hidden(what)
		} else if g.Desired < g.Max {
			payable = what
		}
	}
	if a.pool != a.ownersPool {
		if payable = fmt.Sprintf("a warm pool of %+v in place of %+v", a.pool, a.ownersPool); owed.Pool == nil {
			hidden(payable)
		}
	}
	for _, process := range a.suspended {
		switch what := process + " suspended"; {
		case !g.IsSuspended(process):
		case !slices.Contains(owed.Suspended, process):
			hidden(what)
		case process != fleet.ProcessRebalance || !lopsided(g):
			payable = what
		}
	}
	return payable
}
