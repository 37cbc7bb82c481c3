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

// The cases of noderoll itself: it dies, it is evicted, it is told to stop.

func TestCaseRestart(t *testing.T) {
	t.Parallel()
	// aroundEveryCall plays a story once to count its calls, then twice for each.
	aroundEveryCall := func(play func(crash func(int) (bool, bool)) *story) {
		for call := range play(nil).calls {
			play(crashAt(call+1, false))
			play(crashAt(call+1, true))
		}
	}
	scenario(t, "in a rollout", func(t *testing.T) {
		eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
			aroundEveryCall(func(crash func(int) (bool, bool)) *story {
				s := begin()
				s.crash = crash
				s.throughout("at most two instances are extra", func() bool { return s.members() <= 5 })
				s.endsAs(rollout.Succeeded)
				s.expectVersion(2)
				s.expectWrites(3, sim.Terminate)
				s.expectWrites(9, sim.Evict)
				s.expectLowestReady("shop/web", 5)
				s.expectPoolsRestored()
				s.expectNothingOwed()
				s.expectNoGap()
				return s
			})
		})
	})
	for name, launchError := range map[string]string{"in an abort": "", "in an abort that calls off a launch": "no capacity"} {
		scenario(t, name, func(t *testing.T) {
			eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
				aroundEveryCall(func(crash func(int) (bool, bool)) *story {
					s := begin()
					s.FailLaunches(workers, launchError)
					s.LagGroups(2 * time.Second)
					s.untilStep("workers-1", rollout.Proving)
					s.runFor(20 * time.Second)
					s.calls, s.crash = 0, crash
					s.say(rollout.Abort)
					s.endsAs(rollout.Aborted)
					s.expectAsBefore()
					return s
				})
			})
		})
	}
}

func TestCaseOwnNode(t *testing.T) {
	t.Parallel()
	for name, labels := range map[string]map[string]string{
		"known by its label": {"app.kubernetes.io/name": "noderoll"}, "known by its address": nil,
	} {
		scenario(t, name, func(t *testing.T) {
			s := newStory(t, sim.Group{Name: workers, Desired: 5})
			s.policy.MaxSurge = rollout.Amount{Value: 3}
			s.Deployment("ops/noderoll", 1, sim.Pods{On: onFirst, Labels: labels})
			s.StatefulSet("ops/postgres", 1, sim.Pods{On: onSecond, Storage: sim.ZonalVolume})
			s.Deployment("shop/web", 5, sim.Pods{})
			own := func() []*fleet.Pod { return slices.Concat(s.Pods("ops/postgres"), s.Pods("ops/noderoll")) }
			s.roll(sim.Image{})
			outages := 0
			s.until("the end", func() bool {
				// Nothing is decided without both, and what comes back remembers nothing.
				if slices.ContainsFunc(own(), func(p *fleet.Pod) bool { return p.Deleting }) {
					outages, s.memory = outages+1, memory{}
					s.Advance(time.Minute)
				}
				if s.ownAddresses = []string{own()[0].IP}; labels == nil {
					s.ownAddresses = append(s.ownAddresses, own()[1].IP)
				}
				return s.r.State.Ended()
			})
			s.endsAs(rollout.Succeeded)
			expectEqual(s, "the last to go", slices.Sorted(slices.Values(s.terminations()[3:])), []string{"workers-1", "workers-2"})
			if third := s.Writes(sim.Terminate)[2].At; outages == 0 || s.node("workers-1").StartedAt.Before(third) || s.node("workers-2").StartedAt.Before(third) {
				t.Errorf("after %d outages, its own nodes should have started only once the others had gone\n%s", outages, s.report())
			}
		})
	}
	scenario(t, "a blocked node does not keep them waiting", func(t *testing.T) {
		s := newStory(t)
		s.Deployment("ops/noderoll", 1, sim.Pods{On: onSecond, Labels: map[string]string{"app.kubernetes.io/name": "noderoll"}})
		s.Protect("workers-1", true)
		s.roll(sim.Image{})
		s.runFor(5 * time.Minute)
		s.expectStep("workers-2", rollout.Replaced)
	})
}

func TestCaseAbort(t *testing.T) {
	t.Parallel()
	scenario(t, "during the second drain, with min = max", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Min: 2, Max: 2, Desired: 2})
		s.Deployment("shop/web", 6, sim.Pods{CPU: 1000})
		s.roll(sim.Image{})
		s.untilEvictions(4)
		s.expectStep("workers-2", rollout.Draining)
		s.say(rollout.Abort)
		s.endsAs(rollout.Aborted)
		s.expectWrites(4, sim.Evict)
		s.expectStep("workers-2", rollout.Kept)
		s.expectInService("workers-2")
		s.expectText(s.r.Summary(), "1 of 2 nodes replaced")
		expectEqual(s, "what stays", s.r.Leftovers, []string{"workers-4"})
		s.expectText(fmt.Sprint(s.r.Owed()), "1 instance more than before", "maximum size of 3, not 2")
	})
	scenario(t, "at any point", func(t *testing.T) {
		eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
			atAnyPoint(begin, func(s *story) {
				evictions := len(s.Writes(sim.Evict))
				s.say(rollout.Abort)
				s.endsAs(rollout.Aborted)
				s.expectWrites(evictions, sim.Evict)
				s.expectPoolsRestored()
				s.expectNoGap()
				if evictions == 0 {
					s.expectAsBefore()
				}
			})
		})
	})
}

func TestCaseForeignMarks(t *testing.T) {
	t.Parallel()
	for _, foreign := range []fleet.Marks{fleet.Cordon, fleet.KeepFromScaleDown | fleet.LeaveLoadBalancers, fleet.Steer} {
		scenario(t, foreign.String(), func(t *testing.T) {
			s := newStory(t)
			s.Deployment("shop/web", 4, sim.Pods{})
			was := map[string]*fleet.Node{}
			for _, node := range []string{"workers-1", "workers-2"} {
				s.Mark(node, foreign)
				s.Taint(node, "dedicated")
				was[node] = s.Node(node)
			}
			s.roll(sim.Image{})
			s.untilEvictions(1)
			s.say(rollout.Abort)
			s.endsAs(rollout.Aborted)
			for node, before := range was {
				expectEqual(s, node, s.Node(node), before)
			}
		})
	}
	scenario(t, "a cordon that comes after the plan, on a node that is then held", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Job("batch/endless", sim.Pods{})
		s.roll(sim.Image{})
		s.untilStep("workers-1", rollout.Proving)
		s.Cordon("workers-1")
		s.endsAs(rollout.Partial)
		expectEqual(s, "the marks", s.Node("workers-1").Marks, fleet.Cordon)
	})
}
