package metrics

import (
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
)

// obstacle is one kind of obstacle at one node, however many of its pods have it. That of
// a group or of the whole rollout has no instance.
type obstacle struct {
	group, instanceID, code string
	// blocks is set if it needs a person. Otherwise it is a wait.
	blocks bool
}

// obstaclesOf returns since when each has stood in the way of an executing rollout.
func obstaclesOf(r *rollout.Rollout) map[obstacle]time.Time {
	if !r.State.Executing() {
		return nil
	}
	all := map[obstacle]time.Time{}
	note := func(o obstacle, notBefore ...time.Time) {
		since := slices.MaxFunc(append(notBefore, r.StartedAt), time.Time.Compare)
		if earlier, found := all[o]; !found || since.Before(earlier) {
			all[o] = since
		}
	}
	for _, w := range r.Waits {
		note(obstacle{w.Group, w.InstanceID, w.Code, w.NeedsPerson}, w.Since)
	}
	for i := range r.Nodes {
		n := &r.Nodes[i]
		for _, b := range n.Blockers {
			// A held node's blocker dates from the wait that it was before, which has been counted.
			note(obstacle{n.Group, n.InstanceID, b.Code, true}, b.Since, n.Since)
		}
	}
	return all
}
