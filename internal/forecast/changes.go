package forecast

import (
	"context"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

// Change is how the replacements of some of a group's nodes will differ from them.
type Change struct {
	Group       string             `json:"group"`
	From        fleet.Launch       `json:"from"`
	To          fleet.Launch       `json:"to"`
	Nodes       int                `json:"nodes"`
	Differences []fleet.Difference `json:"differences"`
	// Error says why the differences are not known, or not all of them.
	Error string `json:"error,omitempty"`
}

// Comparer looks up what differs between two launches. It may return some
// differences along with an error.
type Comparer interface {
	CompareLaunches(ctx context.Context, from, to fleet.Launch) ([]fleet.Difference, error)
}

// Changes has an entry for each distinct launch that a plan replaces in each group.
func Changes(ctx context.Context, comparer Comparer, plan rollout.Plan) []Change {
	changes := []Change{}
	for _, g := range plan.Groups {
		first := len(changes)
		for _, n := range g.Nodes {
			i := slices.IndexFunc(changes[first:], func(c Change) bool { return c.From == n.Launch })
			if i < 0 {
				changes, i = append(changes, Change{Group: g.Name, From: n.Launch, To: successorOf(n.Launch, g.Target)}), len(changes)-first
			}
			changes[first+i].Nodes++
		}
	}
	for i := range changes {
		c := &changes[i]
		differences, err := comparer.CompareLaunches(ctx, c.From, c.To)
		if c.Differences = append([]fleet.Difference{}, differences...); err != nil {
			c.Error = err.Error()
		}
	}
	return changes
}

// successorOf picks the launch of the same instance type, or else the group's first choice.
func successorOf(old fleet.Launch, target fleet.Target) fleet.Launch {
	if len(target) == 0 {
		return fleet.Launch{}
	}
	return target[max(0, slices.IndexFunc(target, func(l fleet.Launch) bool { return l.InstanceType == old.InstanceType }))]
}
