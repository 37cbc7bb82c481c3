package sim

import (
	"context"
	"maps"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// GroupState is a group at one moment.
type GroupState struct {
	Group
	Instances []Instance
	// Activities are newest first.
	Activities []Activity
}

// Describe returns every group as AWS would show it: lagging, if reads lag.
func (c *Cloud) Describe() []GroupState {
	defer c.lock()()
	return c.past.read(c.now, c.describe)
}

// Instances returns the members of every group as they truly are.
func (c *Cloud) Instances() []Instance {
	defer c.lock()()
	var all []Instance
	for _, g := range c.groups {
		all = append(all, c.state(g).Instances...)
	}
	return all
}

// Instance returns one member as it truly is.
func (c *Cloud) Instance(node string) Instance {
	defer c.lock()()
	return must(c.instance(node)).Instance
}

// Group returns one group as it truly is.
func (c *Cloud) Group(name string) fleet.Group {
	defer c.lock()()
	return c.export(c.state(must(c.group(name))))
}

// ReadGroups returns the selected groups.
func (c *Cloud) ReadGroups(ctx context.Context, selector fleet.GroupSelector) ([]fleet.Group, error) {
	defer c.lock()()
	if err := c.read(ctx, ReadGroups, ""); err != nil {
		return nil, err
	}
	var groups []fleet.Group
	for _, s := range c.past.read(c.now, c.describe) {
		if selector.Matches(s.Name, s.Tags) {
			groups = append(groups, c.export(s))
		}
	}
	return groups, nil
}

// ReadGroup returns one group.
func (c *Cloud) ReadGroup(ctx context.Context, name string) (fleet.Group, error) {
	defer c.lock()()
	if err := c.read(ctx, ReadGroup, name); err != nil {
		return fleet.Group{}, err
	}
	for _, s := range c.past.read(c.now, c.describe) {
		if s.Name == name {
			return c.export(s), nil
		}
	}
	return fleet.Group{}, invalid("AutoScalingGroup name not found - %s", name)
}

func (c *Cloud) describe() []GroupState {
	states := make([]GroupState, len(c.groups))
	for i, g := range c.groups {
		states[i] = c.state(g)
	}
	return states
}

func (c *Cloud) state(g *group) GroupState {
	s := GroupState{Group: g.clone(), Activities: g.activities}
	for _, member := range g.members {
		i := member.Instance
		if _, exists := c.configurations[i.Launch.Configuration]; !exists {
			i.Launch.Configuration = ""
		}
		s.Instances = append(s.Instances, i)
	}
	return s
}

func (c *Cloud) export(s GroupState) fleet.Group {
	g := fleet.Group{
		Name: s.Name, Size: fleet.Size{Min: s.Min, Max: s.Max, Desired: s.Desired},
		Zones: slices.Clone(s.Zones), Tags: maps.Clone(s.Tags), Suspended: slices.Clone(s.Suspended),
		LoadBalancers: slices.Clone(s.LoadBalancers),
		Operator:      s.Operator, Deleting: s.Deleting, Refreshing: s.Refreshing,
		Weighted: s.CapacityType != "" && s.CapacityType != "units" ||
			slices.ContainsFunc(s.Overrides, func(o Override) bool { return o.Weight > 1 }),
	}
	if s.WarmPool {
		g.WarmPool = &fleet.WarmPool{}
	}
	for _, i := range s.Instances {
		g.Instances = append(g.Instances, i.Instance)
	}
	recipes, err := c.recipes(&s.Group)
	if err != nil {
		g.TargetError = err.Error()
	}
	for _, r := range recipes {
		g.Target = append(g.Target, r.Launch)
	}
	if len(s.Activities) > 0 && s.Activities[0].Failure != "" {
		g.LaunchFailure = &fleet.LaunchFailure{At: s.Activities[0].At, Reason: s.Activities[0].Failure}
	}
	return g
}
