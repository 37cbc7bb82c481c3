package promise

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noderoll/noderoll/internal/fleet"
)

// bookSuspension claims a process unless its owner was seen to have suspended it.
func (c *Checker) bookSuspension(before *fleet.Group, process string) {
	shown := c.lagging().group(before.Name)
	if a := c.account(before); !slices.Contains(a.suspended, process) && (!before.IsSuspended(process) || shown != nil && !shown.IsSuspended(process)) {
		a.suspended = append(a.suspended, process)
	}
}

func (c *Checker) judgeResumption(i *intent) {
	g, process := c.truth.group(i.action.Group), i.action.Process
	if g == nil || !g.IsSuspended(process) {
		return
	}
	switch a := c.account(g); {
	case slices.Contains(a.suspended, process):
	case c.now.Sub(a.resumedUnawares) <= cloudLag+staleAfter:
		c.race(a, "%s: someone else suspended %s again while the call to resume it had no answer", i, process)
	default:
		c.broke(PutBack, "%s: someone else had suspended %s", i, process)
	}
	c.require(PutBack, i, func(v view) string {
		if g := v.group(g.Name); process == fleet.ProcessRebalance && g != nil && lopsided(g) {
			return "the zones are more than one apart, so AZRebalance will end an undrained node"
		}
		return ""
	})
}

func poolOf(g *fleet.Group) fleet.PoolSettings {
	if g.WarmPool == nil {
		return fleet.PoolSettings{}
	}
	return g.WarmPool.PoolSettings
}

// judgePool is promise 4 for the instances that a pool of size 0 ends.
func (c *Checker) judgePool(i *intent) {
	if to := i.action.Pool.To; to.MinSize > 0 || to.MaxPrepared != 0 {
		return
	}
	c.require(Emptiness, i, func(v view) string {
		if g := v.group(i.subject); g != nil && g.WarmPool != nil {
			for _, member := range g.WarmPool.Members {
				if pods := v.occupants(v.nodeOf(member.ID)); len(pods) > 0 && !strings.Contains(string(member.Lifecycle), "Terminat") {
					return fmt.Sprintf("that ends %s, which holds pod %s", member.ID, pods[0])
				}
			}
		}
		return ""
	})
}

func (c *Checker) bookPool(i *intent, before *fleet.Group) {
	c.account(before).pool = poolOf(c.truth.group(before.Name))
	if before.WarmPool == nil {
		c.broke(PutBack, "%s gave a warm pool to a group that had none", i)
	}
}
