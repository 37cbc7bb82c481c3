// Package demo is a small modelled fleet to try noderoll on. It touches no real
// account or cluster.
package demo

import (
	"context"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/worker"
)

// Interval is the time between reads of the modelled groups.
const Interval = time.Second

// timing turns the minutes of a real cloud into seconds.
var timing = sim.Timing{
	React:    200 * time.Millisecond,
	Boot:     3 * time.Second,
	Join:     3 * time.Second,
	Standby:  time.Second,
	Shutdown: 2 * time.Second,
	Linger:   500 * time.Millisecond,
	PodStart: 1500 * time.Millisecond,
	PodStop:  time.Second,
	Detach:   time.Second,
	Healthy:  time.Second,
}

type cluster struct {
	name string
	*sim.World
}

// Start returns the demo's clusters, which follow the wall clock until ctx ends.
func Start(ctx context.Context) []worker.Target {
	var targets []worker.Target
	for _, c := range clusters(time.Now()) {
		go c.FollowWallClock(ctx)
		targets = append(targets, worker.Target{Name: c.name, Policy: policy(), Selector: c.selector(), Cloud: c.World, Cluster: c.World})
	}
	return targets
}

func clusters(now time.Time) []cluster {
	empty := func(name string) cluster {
		return cluster{name, sim.New(sim.Options{Start: now, Timing: timing, Lifelike: true})}
	}
	return []cluster{storefront(empty("storefront")), analytics(empty("analytics")), staging(empty("staging")), tools(empty("tools"))}
}

func policy() rollout.Policy {
	p := rollout.DefaultPolicy()
	p.MaxSurge = rollout.Amount{Value: 50, Percent: true}
	p.BlockedTimeout = rollout.Duration(45 * time.Second)
	return p
}

func (c cluster) selector() fleet.GroupSelector { return fleet.AutoscalerTags(c.name) }
