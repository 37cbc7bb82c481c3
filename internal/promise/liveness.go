package promise

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

// CheckPause requires a rollout that has just paused by itself, with no fault at
// work, to have a reason in the model: a new node or its pods are unwell, or
// cluster-autoscaler has done what the rollout says.
func (c *Checker) CheckPause(rolloutID int64) {
	defer c.catchUp()()
	r := c.record(rolloutID)
	if slices.ContainsFunc(r.plan.GroupNames(), func(group string) bool { return c.meddledWith(r, group) }) {
		return
	}
	if what := c.wrongInBoth(func(v view) string { return r.allWell(v) }); what != "" {
		c.broke(Liveness, "rollout %d paused because %s, but %s", r.id, r.Stop.Reason, what)
	}
}

func (c *Checker) meddledWith(r *record, group string) bool {
	says := func(words string) bool { return strings.Contains(r.Stop.Reason, words) }
	a, since := c.accounts[group], r.StartedAt.Add(-cloudLag)
	return says("grow group "+group+" past its own maximum") && (a.outgrownAt.After(since) || a.raced && a.desiredAt.After(since)) ||
		says("changed the desired capacity") && says("group "+group) && a.desiredAt.After(since)
}

func (r *record) allWell(v view) string {
	for _, plan := range r.plan.Groups {
		g := v.group(plan.Name)
		for i := range g.Instances {
			instance := &g.Instances[i]
			if !instance.Lifecycle.Active() || r.planned(instance.ID) {
				continue
			}
			node := v.nodeOf(instance.ID)
			unwell := node != nil && slices.ContainsFunc(v.Pods, func(p *fleet.Pod) bool { return p.Node == node.Name && !p.Ready && !finished(p) })
			if named := strings.Contains(r.Stop.Reason, instance.ID); unwell || named && (r.flaw(v, g, instance) != "" || len(node.Taints) > 0 || r.failsChecks(v, g, instance)) {
				return ""
			}
		}
	}
	return fmt.Sprintf("the new nodes of %v are well", r.plan.GroupNames())
}

// failsChecks reports whether a new member, however long it has been trusted, is unhealthy
// in a load balancer that the old nodes give no reason to disregard.
func (r *record) failsChecks(v view, g *fleet.Group, instance *fleet.Instance) bool {
	return slices.ContainsFunc(g.LoadBalancers, func(balancer string) bool {
		ailing := func(id string) bool {
			return !slices.Contains(g.Instance(id).HealthyIn, balancer) && !v.nodeOf(id).Cordoned()
		}
		return !g.Brief && !slices.Contains(instance.HealthyIn, balancer) && !r.mostOld(v, g, ailing)
	})
}

// asksForRoom reports whether a rollout asks a person for room in a group that others
// have truly filled, past its owner's maximum.
func (c *Checker) asksForRoom(r *record) bool {
	return slices.ContainsFunc(r.Waits, func(w rollout.Wait) bool {
		g := c.truth.group(w.Group)
		return w.Code == "outgrown" && w.Overdue && g.Desired == g.Max && g.Desired-c.account(g).kept > c.account(g).ownersMax
	})
}

// Stuck notes that a rollout has neither ended nor paused in all that time with no fault.
func (c *Checker) Stuck(rolloutID int64, calmFor time.Duration) {
	defer c.catchUp()()
	if c.asksForRoom(c.record(rolloutID)) {
		return
	}
	c.broke(Liveness, "rollout %d is still %s after %s with no fault", rolloutID, c.record(rolloutID).State, calmFor)
}
