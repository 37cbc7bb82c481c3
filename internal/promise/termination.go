package promise

import (
	"fmt"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

// joinGrace is how long after its launch an instance with no Node may yet join.
const joinGrace = 15 * time.Minute

// judgeTermination is promise 4.
func (c *Checker) judgeTermination(i *intent) {
	r, id := i.rollout, i.action.InstanceID
	g, instance := c.truth.instance(id)
	if instance == nil || instance.Lifecycle.Leaving() {
		return
	}
	if r.planned(id) && runs(instance, r.plan.Group(g.Name).Target) {
		c.broke(Emptiness, "%s: it is not outdated", i)
	}
	if r.lifted(id, "", rollout.LiftNode) && c.wrongInBoth(func(v view) string { return stillReady(v, id) }) == "" {
		return
	}
	look, wrong := c.looks[id], ""
	if !look.at.Before(i.at) {
		wrong = r.occupied(look.truth, id)
	} else if look = c.looks[nodeList]; !look.at.Before(i.at) {
		wrong = c.mayHaveNode(r, look.truth, g.Name, instance)
	} else {
		wrong = "no fresh read since the intent has shown it empty"
	}
	if wrong != "" {
		c.broke(Emptiness, "%s: %s", i, wrong)
	}
}

func stillReady(v view, instanceID string) string {
	if node := v.nodeOf(instanceID); node != nil && node.Ready {
		return "its node is Ready"
	}
	return ""
}

func (r *record) occupied(v view, instanceID string) string {
	node := v.nodeOf(instanceID)
	if !node.Cordoned() {
		return "its node is not cordoned"
	}
	for _, pod := range v.occupants(node) {
		if !r.lifted(instanceID, pod.UID, rollout.LiftPod) {
			return "its node holds pod " + pod.String()
		}
	}
	return ""
}

func (c *Checker) mayHaveNode(r *record, v view, group string, instance *fleet.Instance) string {
	own := r.replacement(group, instance.ID) || c.launchedAtStart(r, group, instance)
	switch age := c.now.Sub(instance.LaunchedAt); {
	case v.nodeOf(instance.ID) != nil:
		return "it has a Node, which no fresh read has shown empty"
	case !slices.ContainsFunc(v.Nodes, func(n *fleet.Node) bool { g, _ := v.instance(n.InstanceID); return g != nil }):
		return "it has no Node, but nor has any other instance"
	case age < joinGrace && (r.planned(instance.ID) || !own):
		return fmt.Sprintf("it has no Node, but was launched only %s ago", age)
	}
	return ""
}

func (c *Checker) bookTermination(i *intent, before view, id string) {
	g, instance := before.instance(id)
	if g == nil {
		return
	}
	if !instance.Lifecycle.Leaving() {
		c.terminated[id] = true
		c.blame.noteTermination(before, id)
	}
	delete(c.inStandby, id)
	c.bookSize(i, g)
}
