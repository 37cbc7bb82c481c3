package forecast

import (
	"context"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

// Scene is what a rehearsal starts from. Nothing in it is changed.
type Scene struct {
	Snapshot *fleet.Snapshot
	// Rollout has not ended, and is not void.
	Rollout *rollout.Rollout
	// Ledger is what an earlier rollout has left in the groups, if this one has not started.
	Ledger map[string]rollout.Account
	// History is, by group, what its latest earlier rollouts measured, the newest first.
	History map[string][]rollout.Measures
	Now     time.Time
}

// Rehearse returns an error only if ctx ends, or if the rollout finds no end.
func Rehearse(ctx context.Context, scene Scene) (*Forecast, error) {
	return &Forecast{At: scene.Now, State: scene.Rollout.State}, ctx.Err()
}
