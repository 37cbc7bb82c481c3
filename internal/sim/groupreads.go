package sim

import (
	"context"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// GroupState is a group at one moment.
type GroupState struct {
	Group
	// Warmed are the members of its warm pool.
	Instances, Warmed []Instance
	// Activities are newest first.
	Activities []Activity
}

// Describe returns every group as AWS would show it: lagging, if reads lag.
func (c *Cloud) Describe() []GroupState {
	defer c.lock()()
	states := slices.Clone(c.past.read(c.now, c.describe))
	for i := range states {
		states[i].Group = states[i].clone()
	}
	return states
}

// Instances returns the members of every group as they truly are.
func (c *Cloud) Instances() []Instance {
	defer c.lock()()
	var all []Instance
	for _, g := range c.groups {
		all = append(all, c.shown(g.members)...)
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

// ReadGroups returns the selected groups. Like the real adapter, it leaves out
// what need not be known of a group whose members are all current, unless inFull names it.
func (c *Cloud) ReadGroups(ctx context.Context, selector fleet.GroupSelector, inFull ...string) ([]fleet.Group, error) {
	defer c.lock()()
	if err := c.read(ctx, ReadGroups, ""); err != nil {
		return nil, err
	}
	var groups []fleet.Group
	for _, s := range c.past.read(c.now, c.describe) {
		if selector.Matches(s.Name, s.Tags) {
			groups = append(groups, c.scanned(s, slices.Contains(inFull, s.Name)))
		}
	}
	return groups, nil
}

// ReadGroup returns no more of a group than one call to AWS shows.
func (c *Cloud) ReadGroup(ctx context.Context, name string) (fleet.Group, error) {
	defer c.lock()()
	if err := c.read(ctx, ReadGroup, name); err != nil {
		return fleet.Group{}, err
	}
	for _, s := range c.past.read(c.now, c.describe) {
		if s.Name == name {
			g := outline(s)
			for n := range g.Instances {
				g.Instances[n].Launch.Image, g.Instances[n].LaunchedAt = "", time.Time{}
			}
			return g, nil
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

// state can share the settings' slices and maps, which are replaced, never edited.
func (c *Cloud) state(g *group) GroupState {
	return GroupState{Group: g.Group, Instances: c.shown(g.members), Warmed: c.shown(g.pool), Activities: g.activities}
}

func (c *Cloud) shown(instances []*instance) []Instance {
	shown := make([]Instance, len(instances))
	for n, i := range instances {
		shown[n] = i.Instance
		if _, exists := c.configurations[i.Launch.Configuration]; !exists {
			shown[n].Launch.Configuration = ""
		}
	}
	return shown
}
