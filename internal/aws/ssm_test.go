package aws_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

const parameter = "/eks/ami"

// parameterMoved has two nodes with pods on ami-old, and returns the plan for ami-new.
func (c *cluster) parameterMoved() *rollout.Rollout {
	c.t.Helper()
	c.SetParameter(parameter, sim.Image{ID: "ami-old"})
	c.Publish("g", sim.Image{Parameter: parameter})
	c.AddGroup(sim.Group{Name: "g", Desired: 2})
	c.world.Deployment("shop/cart", 2, sim.Pods{})
	c.allCurrent()
	c.SetParameter(parameter, sim.Image{ID: "ami-new"})
	return c.plans("g-1 runs image ami-old; the group now launches ami-new", "g-2 runs image ami-old; the group now launches ami-new")
}

func (c *cluster) images(want ...string) {
	c.t.Helper()
	var got []string
	for _, i := range c.Instances() {
		got = append(got, i.Launch.Image)
	}
	equal(c.t, got, want)
}

func TestCaseSSMImage(t *testing.T) {
	t.Parallel()
	scenes(t, map[string]func(*cluster){
		"rolled to the end": func(c *cluster) {
			c.roll(c.parameterMoved())
			c.Advance(time.Minute)
			c.images("ami-new", "ami-new")
			c.allCurrent()
			equal(c.t, c.world.LowestReady("shop/cart"), 1)
		},
		"it moves between approval and the start": func(c *cluster) {
			r := c.parameterMoved()
			c.approve(r)
			c.SetParameter(parameter, sim.Image{ID: "ami-newer"})
			c.step(r)
			equal(c.t, r.State, rollout.Superseded)
			equal(c.t, len(c.Writes()), 0)
		},
		"it moves in mid-rollout": func(c *cluster) {
			r := c.parameterMoved()
			c.approve(r)
			c.until(r, func() bool { return c.world.Evictions("shop/cart") == 1 })
			c.SetParameter(parameter, sim.Image{ID: "ami-newer"})
			end := c.Now().Add(5 * time.Minute)
			c.until(r, func() bool { return c.Now().After(end) })
			equal(c.t, r.Void(), true)
			c.says(r.Stop.Reason, "now launches g version 1 (ami-newer), not g version 1 (ami-new)")
			c.images("ami-old", "ami-old", "ami-new")
			equal(c.t, c.Harms(), nil)
		},
		"it moves for just as long as a launch takes": func(c *cluster) {
			r := c.parameterMoved()
			c.approve(r)
			c.FailLaunches("g", "not yet")
			c.until(r, func() bool { return len(c.Writes(sim.EnterStandby)) > 0 })
			c.SetParameter(parameter, sim.Image{ID: "ami-unapproved"})
			c.FailLaunches("g", "")
			c.Advance(time.Minute)
			c.SetParameter(parameter, sim.Image{ID: "ami-new"})
			c.images("ami-old", "ami-old", "ami-unapproved")
			c.until(r, func() bool { return r.State != rollout.Running })
			equal(c.t, r.State, rollout.Paused)
			equal(c.t, c.world.Evictions("shop/cart"), 0)
		},
		"it cannot be resolved": func(c *cluster) {
			c.parameterMoved()
			c.SetParameter(parameter, sim.Image{})
			c.plans()
			report := c.survey().Groups[0]
			equal(c.t, report.Unknown, 2)
			c.says(report.TargetError, "no image for resolve:ssm:/eks/ami; check the parameter, and allow ssm:GetParameters")
		},
	})
}
