package rollout_test

import (
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func balanced(desired int) sim.Group {
	return sim.Group{Name: workers, Desired: desired, Max: desired + 4, LoadBalancers: []string{edge}}
}

func TestABadReplacementThatWasLeftBehindStandsInForNothing(t *testing.T) {
	t.Parallel()
	for flaw, image := range map[string]sim.Image{
		"is not healthy": {FailsHealthChecks: true}, "has not joined": {NeverJoins: true}, "has no ready pod": {BreaksDaemonSets: true},
	} {
		leaveBehind := func(t *testing.T, g sim.Group) *story {
			s := newStory(t, g)
			s.DaemonSet("kube-system/cni", sim.Pods{})
			s.Deployment("shop/web", 1, sim.Pods{})
			s.roll(image)
			s.runFor(5 * time.Minute)
			s.skip("workers-1")
			s.untilState(rollout.Partial)
			return s
		}
		scenario(t, "it "+flaw+", and so does the next", func(t *testing.T) {
			s := leaveBehind(t, balanced(1))
			s.plan()
			s.say(rollout.Approve)
			s.expectPause(flaw)
			s.expectWrites(0, sim.Evict, sim.Terminate)
		})
		scenario(t, "it "+flaw+", and the image is mended", func(t *testing.T) {
			s := leaveBehind(t, balanced(1))
			s.roll(sim.Image{})
			s.endsAs(rollout.Succeeded)
			expectEqual(s, "the fewest healthy targets", s.LowestHealthy(workers), 1)
			// An instance with no Node is left alone at first, and so goes too late to free the surplus.
			if !image.NeverJoins {
				expectEqual(s, "desired capacity", s.Group(workers).Desired, 1)
			}
		})
		if !image.FailsHealthChecks {
			scenario(t, "it "+flaw+", with no load balancer", func(t *testing.T) {
				s := leaveBehind(t, oneNode)
				s.plan()
				s.say(rollout.Approve)
				s.expectPause(flaw)
				s.expectWrites(0, sim.Evict, sim.Terminate)
			})
		}
	}
}

func TestABlipInALoadBalancerExcusesNoReplacement(t *testing.T) {
	t.Parallel()
	s := newStory(t, balanced(1))
	s.Deployment("shop/web", 1, sim.Pods{})
	s.roll(sim.Image{FailsHealthChecks: true})
	s.runFor(5 * time.Minute)
	s.FailHealthChecks(edge, true)
	s.runFor(10 * time.Second)
	s.FailHealthChecks(edge, false)
	s.expectPause("not healthy")
	s.expectWrites(0, sim.Evict, sim.Terminate)
}

func TestAnAbortRemovesTheBootingReplacementAndNotTheHealthyOne(t *testing.T) {
	t.Parallel()
	g := balanced(3)
	g.Zones = threeZones
	s := newStory(t, g)
	s.landIn(sim.ZoneC)
	s.roll(sim.Image{})
	s.until("the second launch", func() bool { return s.r.Tally().Removed == 1 && s.members() == 4 })
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)
	expectEqual(s, "the fewest healthy targets", s.LowestHealthy(workers), 3)
}

func TestAServiceKeepsAHealthyTargetWhileTheOnlyOtherNodeIsNew(t *testing.T) {
	t.Parallel()
	s := storyIn(t, sim.New(sim.Options{Timing: sim.Timing{Healthy: 2 * time.Minute}}))
	s.AddGroup(oneNode)
	s.Deployment("shop/web", 2, sim.Pods{})
	s.Service("shop/web", false)
	s.lens = func(snapshot *fleet.Snapshot) {
		snapshot.Nodes = append(slices.Clip(snapshot.Nodes), &fleet.Node{NodeRef: fleet.NodeRef{Name: "fargate-1"}, Ready: true})
	}
	s.roll(sim.Image{})
	s.throughout("a healthy target", func() bool {
		return slices.ContainsFunc(s.Instances(), func(i sim.Instance) bool {
			return len(i.Targets) > 0 && i.Targets[0].State == sim.TargetHealthy
		})
	})
	s.endsAs(rollout.Succeeded)
}

func TestAnEvictionInDoubtLeavesANodeInTheLoadBalancerThatNeedsIt(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Deployment("edge/proxy", 1, sim.Pods{})
	s.Service("edge/proxy", true)
	s.Inject(sim.Fault{Call: sim.Evict, Mishap: sim.LoseRequest})
	s.roll(sim.Image{})
	s.throughout("its place in the load balancer", func() bool { return !s.Node("workers-1").Marks.Has(fleet.LeaveLoadBalancers) })
	s.expectStep("workers-1", rollout.Held)
}

func TestASkippedNodeStandsInForNothingUntilItIsUncordoned(t *testing.T) {
	t.Parallel()
	s := newStory(t, balanced(3))
	s.Deployment("shop/web", 3, sim.Pods{})
	s.Service("shop/web", false)
	s.policy.MaxSurge = rollout.Amount{Value: 2}
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.Inject(sim.Fault{Call: sim.SetDesired, Message: "busy"})
	s.untilWait("call_failing")
	s.Inject(sim.Fault{Call: sim.SetMarks, Subject: "workers-1", Times: 3, Message: "conflict"})
	s.skip("workers-1")
	s.untilStep("workers-2", rollout.Draining)
	expectEqual(s, "workers-1 is cordoned", s.Node("workers-1").Cordoned(), false)
}
