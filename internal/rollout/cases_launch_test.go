package rollout_test

import (
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// The cases of replacements that do not come, or do not work.

func TestCaseNoCapacity(t *testing.T) {
	t.Parallel()
	const reason = "We currently do not have sufficient capacity"
	stalled := func(begin func() *story) *story {
		s := begin()
		s.FailLaunches(workers, reason)
		s.expectPause(reason)
		s.expectWrites(0, sim.Evict, sim.Terminate)
		s.expectLowestReady("shop/web", 6)
		s.expectNoGap()
		if slices.ContainsFunc(s.Snapshot().Nodes, (*fleet.Node).Cordoned) {
			s.t.Errorf("a node is cordoned\n%s", s.report())
		}
		return s
	}
	scenario(t, "an abort calls the launch off", func(t *testing.T) {
		eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
			s := stalled(begin)
			s.say(rollout.Abort)
			s.endsAs(rollout.Aborted)
			s.expectAsBefore()
		})
	})
	scenario(t, "it resumes once there is capacity", func(t *testing.T) {
		eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
			s := stalled(begin)
			s.FailLaunches(workers, "")
			s.say(rollout.Resume)
			s.endsAs(rollout.Succeeded)
			s.expectNothingOwed()
		})
	})
}

func TestCaseBadImage(t *testing.T) {
	t.Parallel()
	paused := func(t *testing.T) *story {
		s := newStory(t, sim.Group{Name: "a", Desired: 8}, sim.Group{Name: "b", Desired: 8})
		s.Deployment("shop/web", 16, sim.Pods{})
		s.roll(sim.Image{NeverJoins: true})
		s.expectPause("has not joined the cluster")
		expectEqual(s, "the nodes in flight", s.r.Tally().InFlight, 2)
		expectEqual(s, "the instances", len(s.Instances()), 18)
		s.expectWrites(0, sim.Evict)
		return s
	}
	scenario(t, "an abort restores both groups", func(t *testing.T) {
		s := paused(t)
		s.say(rollout.Abort)
		s.endsAs(rollout.Aborted)
		s.expectAsBefore()
		s.expectWrites(0, sim.Evict)
	})
	scenario(t, "the plan for a mended image clears the bad instances away", func(t *testing.T) {
		s := paused(t)
		s.Publish("a", sim.Image{})
		s.Publish("b", sim.Image{})
		s.until("it is void", func() bool { return s.r.Void() })
		s.plan()
		s.say(rollout.Approve)
		s.endsAs(rollout.Succeeded)
		s.expectVersion(3)
		s.expectNothingOwed()
	})
}

// Its namesake in internal/kube reads Ready from among other conditions.
func TestCaseNotUsable(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T, image sim.Image, agent sim.Pods) *story {
		s := newStory(t)
		s.DaemonSet("kube-system/agent", agent)
		s.Deployment("shop/web", 2, sim.Pods{})
		s.roll(image)
		s.until("the new node is there", func() bool { return len(s.Snapshot().Nodes) == 3 })
		return s
	}
	for says, image := range map[string]sim.Image{
		"still has the taint " + sim.StartupTaint:         {TaintedFor: sim.Forever},
		"has no ready pod of DaemonSet kube-system/agent": {BreaksDaemonSets: true},
	} {
		scenario(t, says, func(t *testing.T) {
			s := begin(t, image, sim.Pods{})
			s.expectPause(says)
			expectEqual(s, "workers-1 is cordoned", s.Node("workers-1").Cordoned(), false)
			s.expectWrites(0, sim.Evict)
		})
	}
	for name, c := range map[string]struct {
		image sim.Image
		agent sim.Pods
	}{
		"a taint that goes after five minutes":    {image: sim.Image{TaintedFor: 5 * time.Minute}},
		"a DaemonSet that takes as long to start": {agent: sim.Pods{Start: 5 * time.Minute}},
	} {
		scenario(t, name, func(t *testing.T) {
			s := begin(t, c.image, c.agent)
			joined := s.Now()
			s.until("a cordon", func() bool { return s.Node("workers-1").Cordoned() })
			s.expectBetween("workers-1 was cordoned", s.Now().Sub(joined), 5*time.Minute, 6*time.Minute)
			s.endsAs(rollout.Succeeded)
		})
	}
	scenario(t, "it stops being Ready", func(t *testing.T) {
		s := begin(t, sim.Image{}, sim.Pods{})
		s.SetReady("workers-3", false)
		s.expectPause("is not Ready")
		s.expectWrites(0, sim.Evict)
	})
}

func TestCaseBrokenOnNew(t *testing.T) {
	t.Parallel()
	scenario(t, "the canary's pods never get ready", func(t *testing.T) {
		s := shop(t)
		s.roll(sim.Image{BreaksPods: true})
		s.expectPause("has not recovered on the new nodes", "CrashLoopBackOff on workers-7")
		s.expectWrites(1, sim.EnterStandby)
		s.expectWrites(0, sim.Terminate)
		s.expectLowestReady("shop/app-0", 2)
	})
	scenario(t, "a scale-up on old nodes makes good their count", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Desired: 4})
		s.Deployment("shop/web", 4, sim.Pods{})
		s.roll(sim.Image{BreaksPods: true})
		s.untilEvictions(1)
		s.runFor(time.Minute)
		s.Cordon("workers-5")
		s.Scale("shop/web", 5)
		s.expectPause("has not recovered on the new nodes")
		s.expectWrites(0, sim.Terminate)
	})
	scenario(t, "a revert and one approval put all back", func(t *testing.T) {
		s := shop(t)
		s.roll(sim.Image{BreaksPods: true})
		s.untilState(rollout.Paused)
		s.Revert(workers)
		s.until("it is void", func() bool { return s.r.Void() })
		s.plan()
		s.say(rollout.Approve)
		s.endsAs(rollout.Succeeded)
		s.expectAsBefore()
	})
}
