package sim

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/noderoll/noderoll/internal/fleet"
)

var processes = []string{
	fleet.ProcessLaunch, fleet.ProcessTerminate, fleet.ProcessRebalance, "AddToLoadBalancer", "AlarmNotification",
	"HealthCheck", "InstanceRefresh", "ReplaceUnhealthy", "ScheduledActions",
}

func invalid(format string, args ...any) error {
	return &Error{"ValidationError", fmt.Sprintf(format, args...)}
}

// EnterStandby sets an instance aside without lowering desired capacity, so the
// group launches another.
func (c *Cloud) EnterStandby(ctx context.Context, group, instanceID string) error {
	return c.write(ctx, Write{Call: EnterStandby, Subject: instanceID}, func() error {
		_, i, err := c.member(group, instanceID, fleet.InService)
		if err != nil {
			return err
		}
		i.Lifecycle = fleet.EnteringStandby
		c.after(c.timing.Standby, func() { i.move(fleet.EnteringStandby, fleet.Standby) })
		return nil
	})
}

// ExitStandby puts an instance back and raises desired capacity by one.
func (c *Cloud) ExitStandby(ctx context.Context, group, instanceID string) error {
	return c.write(ctx, Write{Call: ExitStandby, Subject: instanceID}, func() error {
		g, i, err := c.member(group, instanceID, fleet.Standby)
		switch {
		case err != nil:
			return err
		case !g.runs(fleet.ProcessLaunch):
			return invalid("Cannot move instances out of Standby for AutoScalingGroup %s while the Launch process is suspended", group)
		case g.Desired >= g.Max:
			return invalid("AutoScalingGroup %s has min-size=%d, max-size=%d, and desired-size=%d. To place in service 1 instance, please update the AutoScalingGroup sizes appropriately.", group, g.Min, g.Max, g.Desired)
		}
		g.Desired++
		i.Lifecycle = fleet.Pending
		c.after(c.timing.Standby, func() { i.move(fleet.Pending, fleet.InService) })
		return nil
	})
}

func (c *Cloud) member(group, id string, state fleet.Lifecycle) (*group, *instance, error) {
	g, err := c.group(group)
	if err != nil {
		return nil, nil, err
	}
	i, err := c.instance(id)
	switch {
	case err != nil || i.Group != group:
		return nil, nil, invalid("The instance %s is not part of Auto Scaling group %s.", id, group)
	case i.Lifecycle != state:
		return nil, nil, invalid("The instance %s is not in %s.", id, state)
	}
	return g, i, nil
}

// Terminate ends an instance, protected or not. It decrements also for an
// instance in standby.
func (c *Cloud) Terminate(ctx context.Context, instanceID string, decrement bool) error {
	w := Write{Call: Terminate, Subject: instanceID}
	if decrement {
		w.Detail = "decrement"
	}
	return c.write(ctx, w, func() error {
		i, err := c.instance(instanceID)
		if err != nil {
			return err
		}
		first := !i.terminating()
		if err = c.terminateByID(i, decrement); err == nil && first {
			c.cutConnections(i)
		}
		return err
	})
}

func (c *Cloud) terminateByID(i *instance, decrement bool) error {
	g := must(c.group(i.Group))
	switch {
	case i.warm():
		return invalid("The instance %s is in a warm pool and cannot be terminated through its group.", i.ID)
	case i.Lifecycle == fleet.EnteringStandby:
		return &Error{"ScalingActivityInProgress", "A scaling activity is in progress for instance " + i.ID}
	case !decrement:
	case i.Lifecycle == fleet.Retained:
		return invalid("The desired capacity cannot be decremented for retained instance %s.", i.ID)
	case i.terminating() && c.switches.RepeatedDecrement == RepeatDoesNothing:
		return nil
	case i.terminating() && c.switches.RepeatedDecrement == RepeatFails:
		return invalid("The instance %s is already being terminated.", i.ID)
	case g.Desired <= g.Min:
		return invalid("Currently, desiredSize equals minSize (%d). Terminating instance without replacement will violate group's min size constraint.", g.Min)
	default:
		g.Desired--
	}
	switch {
	case i.terminating() && i.Lifecycle != fleet.Retained:
	case c.switches.TerminateStalls && !g.runs(fleet.ProcessTerminate):
		c.tenant.doomed(i)
		i.Lifecycle, i.stalled = fleet.Terminating, true
	case decrement:
		c.scaleIn(g, i)
	default:
		c.terminate(g, i)
	}
	return nil
}

// SuspendProcess suspends a scaling process.
func (c *Cloud) SuspendProcess(ctx context.Context, group, process string) error {
	return c.writeGroup(ctx, Write{Call: SuspendProcess, Subject: group, Detail: process}, func(g *Group) error {
		return g.suspend(process, true)
	})
}

// ResumeProcess resumes one.
func (c *Cloud) ResumeProcess(ctx context.Context, group, process string) error {
	return c.writeGroup(ctx, Write{Call: ResumeProcess, Subject: group, Detail: process}, func(g *Group) error {
		return g.suspend(process, false)
	})
}

func (g *Group) suspend(process string, suspended bool) error {
	if !slices.Contains(processes, process) {
		return invalid("%s is not a valid scaling process", process)
	}
	g.Suspended = slices.DeleteFunc(slices.Clone(g.Suspended), func(p string) bool { return p == process })
	if suspended {
		g.Suspended = append(g.Suspended, process)
	}
	return nil
}

// SetMax sets the maximum size, and pulls desired capacity down to it.
func (c *Cloud) SetMax(ctx context.Context, group string, size int) error {
	return c.writeGroup(ctx, Write{Call: SetMax, Subject: group, Detail: strconv.Itoa(size)}, func(g *Group) error {
		if size < g.Min {
			return invalid("Max bound, %d, must be greater than or equal to min bound, %d", size, g.Min)
		}
		g.Max, g.Desired = size, min(g.Desired, size)
		return nil
	})
}

// SetDesired sets desired capacity, within the bounds.
func (c *Cloud) SetDesired(ctx context.Context, group string, size int) error {
	return c.writeGroup(ctx, Write{Call: SetDesired, Subject: group, Detail: strconv.Itoa(size)}, func(g *Group) error {
		switch {
		case size > g.Max:
			return invalid("New SetDesiredCapacity value %d is above max value %d for the AutoScalingGroup.", size, g.Max)
		case size < g.Min:
			return invalid("New SetDesiredCapacity value %d is below min value %d for the AutoScalingGroup.", size, g.Min)
		}
		g.Desired = size
		return nil
	})
}

func (c *Cloud) writeGroup(ctx context.Context, w Write, apply func(*Group) error) error {
	return c.write(ctx, w, func() error {
		g, err := c.group(w.Subject)
		if err != nil {
			return err
		}
		return apply(&g.Group)
	})
}
