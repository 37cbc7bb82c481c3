package rollout_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// The cases of groups that cannot simply launch into the gap that standby leaves.

func pooled(t *testing.T, pool fleet.PoolSettings) *story {
	s := newStory(t, sim.Group{Name: workers, Desired: 2, Max: 4, WarmPool: true, Pool: pool})
	s.Deployment("shop/web", 4, sim.Pods{})
	return s
}

func (s *story) poolIsCurrent() bool {
	return !slices.ContainsFunc(s.Warmed(), func(i sim.Instance) bool { return i.Launch.Version == 1 && i.Lifecycle != "Warmed:Terminating" })
}

func TestCaseWarmPool(t *testing.T) {
	t.Parallel()
	for name, pool := range map[string]fleet.PoolSettings{
		"stopped":                 {},
		"running, with a minimum": {State: "Running", MinSize: 3, MaxPrepared: 3},
		"reusing instances":       {Reuse: true},
	} {
		scenario(t, name, func(t *testing.T) {
			s := pooled(t, pool)
			waiting := len(s.Warmed())
			s.roll(sim.Image{})
			s.expectWarning("warm_pool", fmt.Sprint(waiting, " outdated instances"))
			s.expectWait("pool_renewal", "warm pool of group workers")
			s.throughout("the pool is renewed before any surge", func() bool { return s.poolIsCurrent() || len(s.Writes(sim.EnterStandby)) == 0 })
			s.endsAs(rollout.Succeeded)
			s.expectVersion(2)
			s.expectPoolsRestored()
			expectEqual(s, "the size of the pool", len(s.Warmed()), waiting)
		})
	}
	scenario(t, "an old instance that someone draws is no replacement", func(t *testing.T) {
		s := pooled(t, fleet.PoolSettings{})
		s.roll(sim.Image{})
		s.step()
		s.Resize(workers, 3)
		s.before[0].Desired = 3
		s.until("a cordon", func() bool { return s.Node("workers-1").Cordoned() })
		if !slices.ContainsFunc(s.Instances(), func(i sim.Instance) bool { return i.Joined && i.Launch.Version == 2 }) {
			t.Errorf("no new node has joined\n%s", s.report())
		}
		// It was not approved, so it is left to the next plan.
		s.endsAs(rollout.Succeeded)
		if next := s.plan().Nodes; len(next) != 1 || next[0].Name != "workers-3" {
			t.Errorf("the next plan has %+v", next)
		}
	})
	scenario(t, "a pool that is current is left alone", func(t *testing.T) {
		s := newStory(t)
		s.Publish(workers, sim.Image{})
		s.Change(workers, func(g *sim.Group) { g.WarmPool = true })
		s.Advance(5 * time.Minute)
		s.plan()
		s.say(rollout.Approve)
		s.endsAs(rollout.Succeeded)
		s.expectWrites(0, sim.SetWarmPool)
	})
	scenario(t, "a pool that cannot be renewed stops every surge", func(t *testing.T) {
		s := pooled(t, fleet.PoolSettings{})
		s.Inject(sim.Fault{Call: sim.SetWarmPool, Code: "AccessDenied", Message: "not authorized"})
		s.roll(sim.Image{})
		s.expectPause("warm pool")
		s.expectWrites(0, sim.EnterStandby)
		s.say(rollout.Abort)
		s.endsAs(rollout.Aborted)
		s.expectAsBefore()
	})
	scenario(t, "a member that has joined the cluster is not ended undrained", func(t *testing.T) {
		s := pooled(t, fleet.PoolSettings{State: "Running", MaxPrepared: 3})
		s.JoinFromPool("workers-3")
		s.Scale("shop/web", 5)
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "pool_in_use", "workers-3")
		s.endsAs(rollout.Partial)
		s.expectWrites(0, sim.SetWarmPool, sim.EnterStandby)
	})
	scenario(t, "settings that the owner changes meanwhile stand", func(t *testing.T) {
		s := pooled(t, fleet.PoolSettings{Reuse: true})
		s.roll(sim.Image{})
		s.untilEvictions(1)
		theirs := fleet.PoolSettings{State: "Hibernated", MinSize: 1, MaxPrepared: 3, Reuse: true}
		s.Change(workers, func(g *sim.Group) { g.Pool = theirs })
		s.untilState(rollout.Paused)
		s.expectText(s.r.Summary(), "someone changed the warm pool")
		s.say(rollout.Resume)
		s.endsAs(rollout.Succeeded)
		expectEqual(s, "the pool", s.Group(workers).WarmPool.PoolSettings, theirs)
	})
	scenario(t, "a pool that the owner deletes is not brought back", func(t *testing.T) {
		s := pooled(t, fleet.PoolSettings{Reuse: true})
		s.roll(sim.Image{})
		s.untilWrite(sim.SetWarmPool)
		s.Change(workers, func(g *sim.Group) { g.WarmPool, g.Pool = false, fleet.PoolSettings{} })
		s.endsAs(rollout.Succeeded)
		expectEqual(s, "the pool", s.Group(workers).WarmPool, nil)
		s.expectNothingOwed()
	})
	scenario(t, "a pause does not leave it empty", func(t *testing.T) {
		s := pooled(t, fleet.PoolSettings{Reuse: true})
		s.roll(sim.Image{})
		s.untilWrite(sim.SetWarmPool)
		s.say(rollout.Pause)
		s.runFor(10 * time.Minute)
		expectEqual(s, "the size of the pool", len(s.Warmed()), 2)
	})
	scenario(t, "it is renewed again for a target that moves", func(t *testing.T) {
		s := pooled(t, fleet.PoolSettings{Reuse: true})
		s.roll(sim.Image{})
		s.untilEvictions(1)
		s.Publish(workers, sim.Image{})
		s.untilState(rollout.Paused)
		s.plan()
		s.say(rollout.Approve)
		s.endsAs(rollout.Succeeded)
		s.expectVersion(3)
		s.expectPoolsRestored()
	})
}

func TestCaseAttachedTargets(t *testing.T) {
	t.Parallel()
	for name, g := range map[string]sim.Group{
		"a group of one":             {Desired: 1, LoadBalancers: []string{edge}},
		"a group of eight":           {Desired: 8, LoadBalancers: []string{edge}, Zones: threeZones},
		"a classic balancer as well": {Desired: 2, LoadBalancers: []string{edge, "classic"}},
		"a warm pool as well":        {Desired: 2, LoadBalancers: []string{edge}, WarmPool: true, Pool: fleet.PoolSettings{MinSize: 1, Reuse: true}},
	} {
		scenario(t, name, func(t *testing.T) {
			s := storyIn(t, sim.New(sim.Options{Timing: sim.Timing{Healthy: 3 * time.Minute}}))
			g.Name, g.Min, g.Max = workers, g.Desired, g.Desired
			s.AddGroup(g)
			s.Deployment("shop/web", 2*g.Desired, sim.Pods{})
			s.roll(sim.Image{})
			s.endsAs(rollout.Succeeded)
			s.expectNoGap()
			s.expectVersion(2)
			s.expectWrites(0, sim.EnterStandby)
			s.expectNothingOwed()
		})
	}
	balanced := sim.Group{Name: workers, Desired: 2, LoadBalancers: []string{edge}}
	scenario(t, "new nodes fail the health check", func(t *testing.T) {
		s := newStory(t, balanced)
		s.roll(sim.Image{FailsHealthChecks: true})
		s.expectPause("healthy", "target group edge")
		s.say(rollout.Abort)
		s.endsAs(rollout.Aborted)
		s.expectAsBefore()
		s.expectNoGap()
	})
	scenario(t, "the replacement dies in mid-drain", func(t *testing.T) {
		s := newStory(t, balanced)
		s.Job("batch/report", sim.Pods{On: onFirst, RunsFor: 5 * time.Minute})
		s.roll(sim.Image{})
		s.untilWait("runs_to_end")
		s.until("the Job ends", func() bool { return s.Pods("batch/report")[0].Finished() })
		s.Kill("workers-3")
		s.endsAs(rollout.Succeeded)
		s.expectNoGap()
	})
	scenario(t, "a balancer in which nothing is healthy holds nothing up", func(t *testing.T) {
		s := newStory(t, balanced)
		s.FailHealthChecks(edge, true)
		expectEqual(s, "the fewest healthy targets", s.LowestHealthy(workers), 0)
		s.roll(sim.Image{})
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "health cannot be read", func(t *testing.T) {
		s := newStory(t, balanced)
		s.Change(workers, func(g *sim.Group) { g.HealthDenied = true })
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "health_unknown", "rights")
		s.endsAs(rollout.Partial)
		s.expectWrites(0)
	})
}
