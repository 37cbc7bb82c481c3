package sim_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestLowestHealthyFallsUnlessTheReplacementIsHealthyFirst(t *testing.T) {
	t.Parallel()
	for wait, want := range map[time.Duration]int{74 * time.Second: 0, 75 * time.Second: 1} {
		c := cloud(sim.Group{Desired: 1, LoadBalancers: []string{"edge", sim.TargetGroup("edge")}})
		c.Resize("g", 2)
		c.Advance(wait)
		ok(t, c.Terminate(t.Context(), c.Instance("g-1").ID, true))
		c.Advance(time.Hour)
		equal(t, []int{c.LowestHealthy("g"), c.LowestInService("g")}, []int{want, 1})
		harmed(t, c)
	}
}

func TestAnInstanceBackFromStandbyIsCheckedAgain(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 1, LoadBalancers: []string{"edge"}})
	ok(t, c.EnterStandby(t.Context(), "g", c.Instance("g-1").ID))
	equal(t, []int{c.LowestHealthy("g"), c.LowestInService("g")}, []int{0, 0})
	c.Advance(10 * time.Second)
	ok(t, c.ExitStandby(t.Context(), "g", c.Instance("g-1").ID))
	for _, want := range []sim.TargetState{sim.TargetInitial, sim.TargetHealthy} {
		c.Advance(10 * time.Second)
		equal(t, c.Instance("g-1").Targets[0].State, want)
	}
}

func TestATerminationCutsConnectionsUntilTheyHaveDrained(t *testing.T) {
	t.Parallel()
	cut := []string{"connections cut: g-1 in edge"}
	for wait, want := range map[time.Duration][]string{0: cut, 124 * time.Second: cut, 125 * time.Second: nil} {
		w := sim.New(sim.Options{})
		w.AddGroup(sim.Group{Name: "g", Desired: 2})
		w.AddBalancer(sim.Balancer{Name: "edge", Draining: 2 * time.Minute})
		w.AddBalancer(sim.Balancer{Name: "deaf", IgnoresExclusion: true})
		ok(t, w.SetMarks(t.Context(), w.Node("g-1").NodeRef, fleet.LeaveLoadBalancers))
		w.Advance(wait)
		for range 2 {
			ok(t, w.Terminate(t.Context(), w.Instance("g-1").ID, false))
		}
		w.Kill("g-2")
		w.Advance(time.Hour)
		harmed(t, w, want...)
	}
}

func TestANodeThatWasNeverHealthyHasNoConnections(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 1})
	c.AddBalancer(sim.Balancer{Name: "edge", Draining: time.Minute})
	c.Resize("g", 2)
	c.Advance(70 * time.Second)
	equal(t, c.Instance("g-2").Targets[0].State, sim.TargetInitial)
	ok(t, c.Terminate(t.Context(), c.Instance("g-2").ID, true))
	harmed(t, c)
}
