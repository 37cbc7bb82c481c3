package aws_test

import (
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/sim"
)

// twoVersions leaves group g with g-1 on version 1 and g-2 on version 2.
func (c *cluster) twoVersions(version string) {
	c.AddGroup(sim.Group{Name: "g", Desired: 1})
	c.Publish("g", sim.Image{})
	c.grow()
	c.Change("g", func(g *sim.Group) { g.Version = version })
}

// grow adds a node to group g.
func (c *cluster) grow() {
	c.Change("g", func(g *sim.Group) { g.Desired++ })
	c.Advance(time.Minute)
}

// twoArchitectures leaves g-1 on the group's template and g-2 on an override's.
func (c *cluster) twoArchitectures() {
	c.Publish("arm", sim.Image{})
	c.Publish("arm", sim.Image{})
	c.AddGroup(sim.Group{Name: "g", Desired: 2, Overrides: []sim.Override{{Type: "m6i.large"}, {Type: "m7g.large", Template: "arm"}}})
}

func TestCaseAlias(t *testing.T) {
	t.Parallel()
	scenes(t, map[string]func(*cluster){
		"latest": func(c *cluster) {
			c.twoVersions(sim.Latest)
			c.plans("g-1 launched from version 1; the group now uses g version 2 ($Latest)")
		},
		"default": func(c *cluster) {
			c.twoVersions(sim.Default)
			c.Publish("g", sim.Image{})
			c.SetDefault("g", 2)
			c.plans("g-1 launched from version 1; the group now uses g version 2 ($Default)")
		},
		"missing version": func(c *cluster) {
			c.twoVersions(sim.NoVersion)
			c.plans("g-2 launched from version 2; the group now uses g version 1 ($Default)")
		},
		"default moved backwards": func(c *cluster) {
			c.twoVersions(sim.Default)
			c.SetDefault("g", 2)
			c.plans("g-1 launched from version 1; the group now uses g version 2 ($Default)")
			c.SetDefault("g", 1)
			c.plans("g-2 launched from version 2; the group now uses g version 1 ($Default)")
		},
		"latest deleted": func(c *cluster) {
			c.twoVersions(sim.Latest)
			c.Revert("g")
			c.plans("g-2 launched from version 2; the group now uses g version 1 ($Latest)")
		},
		"pinned": func(c *cluster) {
			c.twoVersions("2")
			c.Publish("g", sim.Image{})
			c.plans("g-1 launched from version 1; the group now uses g version 2")
		},
		"another template at the same version": func(c *cluster) {
			c.AddGroup(sim.Group{Name: "g", Desired: 1})
			c.Change("g", func(g *sim.Group) { g.Template = "next" })
			c.plans("g-1 launched from g version 1; the group now uses next version 1 ($Latest)")
		},
	})
}

func TestCaseOverrideTemplate(t *testing.T) {
	t.Parallel()
	scenes(t, map[string]func(*cluster){
		"in either order": func(c *cluster) {
			c.twoArchitectures()
			c.allCurrent()
			c.Change("g", func(g *sim.Group) { slices.Reverse(g.Overrides) })
			c.allCurrent()
		},
		"the override's template moves": func(c *cluster) {
			c.twoArchitectures()
			c.Publish("arm", sim.Image{})
			c.plans("g-2 launched from version 2; the group now uses arm version 3 ($Latest)")
		},
		"the base template moves": func(c *cluster) {
			c.twoArchitectures()
			c.Publish("g", sim.Image{})
			c.plans("g-1 launched from version 1; the group now uses g version 2 ($Latest)")
		},
		"an override's own image": func(c *cluster) {
			c.twoArchitectures()
			c.Change("g", func(g *sim.Group) { g.Overrides[0].Image = "ami-own" })
			c.plans("g-1 runs image ami-g-1; the group now launches ami-own")
		},
	})
}

func TestCaseDroppedType(t *testing.T) {
	t.Parallel()
	scenes(t, map[string]func(*cluster){
		"replaced by another": func(c *cluster) {
			c.twoArchitectures()
			c.Change("g", func(g *sim.Group) { g.Overrides[0].Type = "m7i.large" })
			c.roll(c.plans("g-1 its type m6i.large is no longer among the group's overrides"))
			c.allCurrent()
		},
		"dropped with its template": func(c *cluster) {
			c.twoArchitectures()
			c.Change("g", func(g *sim.Group) { g.Overrides = g.Overrides[:1] })
			c.plans("g-2 its type m7g.large is no longer among the group's overrides")
		},
		"one added": func(c *cluster) {
			c.twoArchitectures()
			c.Change("g", func(g *sim.Group) { g.Overrides = append(g.Overrides, sim.Override{Type: "m7i.large"}) })
			c.allCurrent()
		},
	})
}

func TestCaseAttributeTypes(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.twoArchitectures()
	c.Change("g", func(g *sim.Group) { g.Overrides[0].Type, g.Overrides[1].Type = "", "" })
	c.allCurrent()
	c.Publish("arm", sim.Image{})
	c.plans("g-2 launched from version 2; the group now uses arm version 3 ($Latest)")
}

func TestCaseLaunchConfiguration(t *testing.T) {
	t.Parallel()
	moved := func(c *cluster, from, to string) {
		c.AddGroup(sim.Group{Name: "g", Desired: 1, Configuration: from})
		c.allCurrent()
		c.Change("g", func(g *sim.Group) { g.Configuration = to })
		c.grow()
	}
	scenes(t, map[string]func(*cluster){
		"the name differs": func(c *cluster) {
			moved(c, "old", "new")
			c.roll(c.plans("g-1 launched from launch configuration old; the group now uses launch configuration new"))
			c.allCurrent()
		},
		"the old one is deleted, and the scan goes on": func(c *cluster) {
			moved(c, "old", "new")
			c.DeleteConfiguration("old")
			c.AddGroup(sim.Group{Name: "h", Desired: 1})
			c.Publish("h", sim.Image{})
			c.plans(
				"g-1 launched from no launch template or configuration; the group now uses launch configuration new",
				"h-1 launched from version 1; the group now uses h version 2 ($Latest)")
		},
		"moved to a template": func(c *cluster) {
			moved(c, "old", "")
			c.plans("g-1 launched from launch configuration old; the group now uses g version 1 ($Latest)")
		},
		"moved from a template": func(c *cluster) {
			moved(c, "", "new")
			c.plans("g-1 launched from g version 1; the group now uses launch configuration new")
		},
	})
}

func TestCaseWeighted(t *testing.T) {
	t.Parallel()
	const outdated = "h-1 launched from version 1; the group now uses h version 2 ($Latest)"
	refused := func(g sim.Group) func(*cluster) {
		return func(c *cluster) {
			g.Name, g.Desired = "g", 2
			c.AddGroup(g)
			c.AddGroup(sim.Group{Name: "h", Desired: 1, CapacityType: "units", Overrides: []sim.Override{{Type: "m6i.large", Weight: 1}}})
			c.Publish("g", sim.Image{})
			c.Publish("h", sim.Image{})
			report := c.survey().Groups[0]
			equal(c.t, report.Outdated, 2)
			c.says(report.NotPlanned, "weighted")
			c.plans(outdated)
		}
	}
	scenes(t, map[string]func(*cluster){
		"weights 1 and 4": refused(sim.Group{Overrides: []sim.Override{{Type: "m6i.large", Weight: 1}, {Type: "m6i.2xlarge", Weight: 4}}}),
		"equal weights":   refused(sim.Group{Overrides: []sim.Override{{Type: "m6i.large", Weight: 2}, {Type: "m7i.large", Weight: 2}}}),
		"vcpu":            refused(sim.Group{CapacityType: "vcpu", Overrides: []sim.Override{{}}}),
		"memory":          refused(sim.Group{CapacityType: "memory-mib", Overrides: []sim.Override{{}}}),
	})
}
