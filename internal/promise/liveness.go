package promise

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// CheckPause requires a rollout that has just paused by itself, with no fault at
// work, to have a reason in the model: a new node or its pods are unwell.
func (c *Checker) CheckPause(rolloutID int64) {
	defer c.catchUp()()
	r := c.record(rolloutID)
	if what := c.wrongInBoth(func(v view) string { return r.allWell(v) }); what != "" {
		c.broke(Liveness, "rollout %d paused because %s, but %s", r.id, r.Stop.Reason, what)
	}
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
			if named := strings.Contains(r.Stop.Reason, instance.ID); unwell || named && (r.flaw(v, g, instance) != "" || len(node.Taints) > 0) {
				return ""
			}
		}
	}
	return fmt.Sprintf("the new nodes of %v are well", r.plan.GroupNames())
}

// Stuck notes that a rollout has neither ended nor paused in all that time with no fault.
func (c *Checker) Stuck(rolloutID int64, calmFor time.Duration) {
	defer c.catchUp()()
	c.broke(Liveness, "rollout %d is still %s after %s with no fault", rolloutID, c.record(rolloutID).State, calmFor)
}
