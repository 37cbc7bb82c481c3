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

// The cases of a group's size and zones, and of AWS as a service.

func TestCaseAtMax(t *testing.T) {
	t.Parallel()
	full := fleet.Size{Min: 1, Max: 1, Desired: 1}
	begin := func(t *testing.T, switches sim.Switches) *story {
		s := newStory(t, sim.Group{Name: workers, Min: 1, Max: 1, Desired: 1})
		s.SetSwitches(switches)
		s.Deployment("shop/web", 2, sim.Pods{})
		s.roll(sim.Image{})
		return s
	}
	scenario(t, "no size is ever written", func(t *testing.T) {
		s := begin(t, sim.Switches{})
		s.throughout("a node takes pods and the sizes are the owner's", func() bool {
			return s.Group(workers).Size == full && slices.ContainsFunc(s.Snapshot().Nodes, func(n *fleet.Node) bool { return n.Ready && !n.Cordoned() })
		})
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/web", 1)
		s.expectVersion(2)
	})
	scenario(t, "AWS counts standby against the maximum", func(t *testing.T) {
		s := begin(t, sim.Switches{StandbyCountsAgainstMax: true})
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/web", 1)
		expectEqual(s, "the size", s.Group(workers).Size, full)
	})
}

func TestCaseAutoscaler(t *testing.T) {
	t.Parallel()
	roomy := func(t *testing.T, balancers ...string) *story {
		s := newStory(t, sim.Group{Name: workers, Desired: 2, Max: 8, LoadBalancers: balancers})
		s.Deployment("shop/web", 4, sim.Pods{})
		return s
	}
	scenario(t, "it raises desired capacity from 2 to 5", func(t *testing.T) {
		atAnyPoint(func() *story { s := roomy(t); s.roll(sim.Image{}); return s }, func(s *story) {
			s.Resize(workers, 5)
			s.before[0].Desired = 5
			s.endsAs(rollout.Succeeded)
			s.expectWrites(0, sim.SetDesired)
			s.expectNothingOwed()
		})
	})
	scenario(t, "it adds three while noderoll has added one", func(t *testing.T) {
		s := roomy(t, edge)
		s.roll(sim.Image{})
		s.untilEvictions(1)
		s.ScaleUp(workers, 3)
		s.before[0].Desired = 5
		s.endsAs(rollout.Succeeded)
		s.expectNothingOwed()
	})
	scenario(t, "it removes idle nodes", func(t *testing.T) {
		// The replacement is idle while its DaemonSet starts, and the old node while its pods do.
		s := newStory(t, sim.Group{Name: workers, Desired: 3})
		s.DaemonSet("kube-system/agent", sim.Pods{Start: 3 * time.Minute})
		s.Deployment("shop/web", 2, sim.Pods{On: []string{"workers-1", "workers-2"}, Start: 3 * time.Minute})
		s.AddGroup(sim.Group{Name: "system", Min: 1, Desired: 1, Machine: sim.Machine{CPU: 150}})
		s.Deployment(sim.AutoscalerWorkload, 1, sim.Pods{CPU: 1, On: []string{"system-1"}})
		s.SetSwitches(sim.Switches{Autoscaler: sim.Autoscaler{RemovesOld: true, RemovesNew: true}})
		idle := s.Instance("workers-3").ID
		s.rollWorkers()
		s.before[0].Desired = 2
		s.endsAs(rollout.Succeeded)
		if removals := s.Resizings(); len(removals) != 1 || removals[0].Removed != idle {
			t.Errorf("it should have removed workers-3 alone: %+v", removals)
		}
	})
	scenario(t, "it is deleting a planned node", func(t *testing.T) {
		s := newStory(t)
		s.Taint("workers-1", fleet.AutoscalerDeletionTaint)
		s.roll(sim.Image{})
		s.expectWait("autoscaler", "workers-1", "cluster-autoscaler is removing it")
		s.untilStep("workers-2", rollout.Replaced)
		s.ScaleDown("workers-1")
		s.before[0].Desired = 1
		s.endsAs(rollout.Succeeded)
		s.expectWrites(1, sim.Terminate)
		s.expectText(s.r.Summary(), "1 of 2 nodes replaced, 1 gone")
	})
	scenario(t, "it gives up deleting a planned node", func(t *testing.T) {
		s := newStory(t)
		s.Taint("workers-1", fleet.AutoscalerDeletionTaint)
		s.roll(sim.Image{})
		s.untilStep("workers-2", rollout.Replaced)
		s.Untaint("workers-1", fleet.AutoscalerDeletionTaint)
		s.endsAs(rollout.Succeeded)
		s.expectVersion(2)
	})
}

func TestCaseBusy(t *testing.T) {
	t.Parallel()
	scenario(t, "five refusals, and every third call throttled", func(t *testing.T) {
		s := newStory(t)
		s.Deployment("shop/web", 4, sim.Pods{})
		s.Inject(sim.Fault{Call: sim.EnterStandby, Times: 5, Code: "ScalingActivityInProgress", Message: "try later"})
		for _, call := range []sim.Call{sim.ReadGroups, sim.SetMarks, sim.Evict, sim.ConfirmEmpty, sim.Terminate} {
			s.Inject(sim.Fault{Call: call, Every: 3})
		}
		s.roll(sim.Image{})
		s.expectWait("call_failing", "the call to")
		s.endsAs(rollout.Succeeded)
		tries := s.Writes(sim.EnterStandby)
		s.expectBetween("the sixth try came", tries[5].At.Sub(tries[4].At), 16*time.Second, time.Minute)
	})
	scenario(t, "each kind of write is refused five times", func(t *testing.T) {
		eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
			s := begin()
			for _, call := range []sim.Call{sim.SuspendProcess, sim.SetMax, sim.SetDesired, sim.SetWarmPool, sim.EnterStandby, sim.Terminate, sim.ResumeProcess} {
				s.Inject(sim.Fault{Call: call, Times: 5, Code: "ScalingActivityInProgress"})
			}
			s.endsAs(rollout.Succeeded)
			s.expectNothingOwed()
		})
	})
	scenario(t, "a call that keeps failing pauses", func(t *testing.T) {
		s := newStory(t)
		s.Inject(sim.Fault{Call: sim.Terminate, Code: "AccessDenied", Message: "not authorized"})
		s.roll(sim.Image{})
		s.expectPause("terminate", "not authorized")
		s.Heal()
		s.say(rollout.Resume)
		s.endsAs(rollout.Succeeded)
	})
}

func TestCaseLostReply(t *testing.T) {
	t.Parallel()
	lagAndLose := func(s *story) {
		s.LagGroups(10 * time.Second)
		s.LagCache(3 * time.Second)
		s.Inject(sim.Fault{GroupWrites: true, Mishap: sim.LoseReply})
		s.Inject(sim.Fault{Call: sim.Evict, Mishap: sim.LoseReply})
	}
	scenario(t, "of every write of a rollout", func(t *testing.T) {
		eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
			s := begin()
			lagAndLose(s)
			s.endsAs(rollout.Succeeded)
			s.expectWrites(3, sim.Terminate)
			s.expectWrites(9, sim.Evict)
			s.expectNothingOwed()
			s.expectNoGap()
		})
	})
	scenario(t, "of every write of an abort", func(t *testing.T) {
		eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
			s := begin()
			lagAndLose(s)
			s.untilStep("workers-1", rollout.Proving)
			s.say(rollout.Abort)
			s.endsAs(rollout.Aborted)
			s.expectWrites(1, sim.Terminate)
			s.expectAsBefore()
		})
	})
	scenario(t, "a request that never arrived is sent again", func(t *testing.T) {
		eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
			s := begin()
			s.Inject(sim.Fault{GroupWrites: true, Every: 2, Mishap: sim.LoseRequest})
			s.endsAs(rollout.Succeeded)
			s.expectNothingOwed()
		})
	})
}

func TestCaseRebalance(t *testing.T) {
	t.Parallel()
	lopsided := func(t *testing.T, suspended ...string) *story {
		s := newStory(t, sim.Group{Name: workers, Desired: 4, Zones: twoZones, Suspended: suspended})
		s.Deployment("shop/web", 8, sim.Pods{})
		s.landIn(sim.ZoneA, sim.ZoneA, sim.ZoneA, sim.ZoneB)
		s.roll(sim.Image{})
		s.endsAs(rollout.Succeeded)
		g := s.Group(workers)
		expectEqual(s, "the zones", g.ZoneSizes(), map[string]int{sim.ZoneA: 3, sim.ZoneB: 1})
		return s
	}
	scenario(t, "it is owed until the zones are even", func(t *testing.T) {
		s := lopsided(t)
		s.expectText(fmt.Sprint(s.r.Owed()), "AZRebalance suspended", "within one instance")
		s.Resize(workers, 5)
		s.runFor(3 * time.Minute)
		expectEqual(s, "what is suspended at 3 to 2", s.Group(workers).Suspended, nil)
		expectEqual(s, "the harm", s.Harms(), nil)
		s.expectNothingOwed()
	})
	scenario(t, "the owner's suspension stays", func(t *testing.T) {
		s := lopsided(t, fleet.ProcessRebalance)
		s.expectWrites(0, sim.SuspendProcess, sim.ResumeProcess)
		s.expectNothingOwed()
	})
	scenario(t, "so does that of another process", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Desired: 2, Suspended: []string{"ScheduledActions"}})
		s.roll(sim.Image{})
		s.endsAs(rollout.Succeeded)
		expectEqual(s, "what is suspended", s.Group(workers).Suspended, []string{"ScheduledActions"})
	})
}
