package sim

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Switches are the behaviours that no source settles. The product must be safe
// under every setting. The zero value is what a new model does.
type Switches struct {
	// RepeatedDecrement is the fate of a terminate with decrement for an instance
	// that is terminating already.
	RepeatedDecrement Repeat

	// TerminateStalls keeps an instance that is terminated by id in Terminating, and
	// running, for as long as the Terminate process is suspended.
	TerminateStalls bool

	// Lag is how far reads are behind writes, as with LagGroups.
	Lag time.Duration

	// LoseReplyEvery carries out each nth write to a group and loses its reply. It
	// is a Fault, so Heal ends it.
	LoseReplyEvery int

	// HostileZones breaks a tie between the emptiest zones away from the zone that
	// an instance is leaving, and else towards the last by name. Group.NextZones
	// dictates single launches.
	HostileZones bool
	// RebalanceDelay is how long AZRebalance bears uneven zones. At 0 it acts at once.
	RebalanceDelay time.Duration

	// BusyEvery answers each nth write to a group with ScalingActivityInProgress,
	// and ContendedEvery with ResourceContention. They are Faults too.
	BusyEvery, ContendedEvery int

	// StandbyCountsAgainstMax launches no replacement while the members, those in
	// standby included, are as many as the maximum.
	StandbyCountsAgainstMax bool

	// LaunchPassesMax lets LaunchInstances go past the maximum, and
	// LaunchKeepsDesired has it leave desired capacity alone.
	LaunchPassesMax, LaunchKeepsDesired bool

	// Autoscaler is absent if nothing in it is set.
	Autoscaler Autoscaler
}

// Repeat is what a repeated terminate with decrement does.
type Repeat int

// The outcomes of a repeat.
const (
	RepeatDecrements Repeat = iota
	RepeatDoesNothing
	RepeatFails
)

// SetSwitches sets every switch, at any time.
func (c *Cloud) SetSwitches(s Switches) {
	defer c.edit()()
	c.switches = s
	if s.Lag != c.past.lag {
		c.past = history[[]GroupState]{lag: s.Lag}
	}
	c.faults = slices.DeleteFunc(c.faults, func(f *fault) bool { return f.switched })
	for _, f := range []Fault{
		{Every: s.LoseReplyEvery, Mishap: LoseReply},
		{Every: s.BusyEvery, Code: "ScalingActivityInProgress", Message: "A scaling activity is in progress and blocks this action"},
		{Every: s.ContendedEvery, Code: "ResourceContention", Message: "The group has a pending update"},
	} {
		if f.GroupWrites = true; f.Every > 0 {
			c.faults = append(c.faults, &fault{Fault: f, switched: true})
		}
	}
	c.startAutoscaler()
}

// LaunchInstances launches into one zone, and returns the ids at once. The product
// does not call it, because of the two switches that it takes.
func (c *Cloud) LaunchInstances(ctx context.Context, group, zone string, n int) ([]string, error) {
	var ids []string
	err := c.write(ctx, Write{Call: LaunchInstances, Subject: group, Detail: strconv.Itoa(n)}, func() error {
		g, err := c.group(group)
		if err != nil {
			return err
		}
		recipes, err := c.recipes(&g.Group)
		if err = cmp.Or(err, c.checkLaunch(g, zone, n)); err != nil {
			return err
		}
		for range n {
			i := c.create(g, recipes, zone)
			c.start(g, i)
			ids = append(ids, i.ID)
		}
		if !c.switches.LaunchKeepsDesired {
			g.Desired += n
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

func (c *Cloud) checkLaunch(g *group, zone string, n int) error {
	switch {
	case g.WarmPool || g.Configuration != "":
		return &Error{"UnsupportedOperation", "LaunchInstances supports neither warm pools nor launch configurations"}
	case n < 1 || !slices.Contains(g.Zones, zone):
		return invalid("Request at least one instance, in a zone of AutoScalingGroup %s", g.Name)
	case !g.runs(fleet.ProcessLaunch):
		return invalid("The Launch process of AutoScalingGroup %s is suspended", g.Name)
	case g.Desired+n > g.Max && !c.switches.LaunchPassesMax:
		return invalid("The requested capacity is above max value %d for the AutoScalingGroup.", g.Max)
	}
	return nil
}
