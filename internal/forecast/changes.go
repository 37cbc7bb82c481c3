package forecast

import (
	"context"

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
	return []Change{}
}
