package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestAfterAPaceOverrideTheOtherReplicasStillGoOneAtATime(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Deployment("shop/web", 6, sim.Pods{Start: 3 * time.Minute})
	s.roll(sim.Image{})
	s.takeOffer("workers-1", "one_at_a_time", rollout.LiftPace)
	s.endsAs(rollout.Succeeded)
	evictions := s.Writes(sim.Evict)
	for i := 2; i < len(evictions); i++ {
		if gap := evictions[i].At.Sub(evictions[i-1].At); gap < 3*time.Minute {
			t.Errorf("%s went %s after the one before, whose successor was not yet ready", evictions[i].Subject, gap)
		}
	}
	s.expectWrites(6, sim.Evict)
}

func TestARoomOverrideDoesNotHideThatTheOtherReplicasFail(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Deployment("shop/web", 3, sim.Pods{CPU: 1200})
	s.Budget("shop/web", sim.Budget{MaxUnavailable: 3})
	s.shrinkTo(2500)
	s.roll(sim.Image{BreaksPods: true})
	s.takeOffer("workers-1", "no_room", rollout.LiftRoom)
	s.expectPause("has not recovered on the new nodes")
	s.expectWrites(0, sim.Terminate)
}

func TestAnOverrideOfADeadNodeLapsesWhenItRecovers(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Job("batch/report", sim.Pods{})
	s.SetReady("workers-1", false)
	s.roll(sim.Image{})
	s.takeOffer("workers-1", "node_not_ready", rollout.LiftNode)
	s.SetReady("workers-1", true)
	s.untilWait("runs_to_end")
	expectEqual(s, "the lapses logged", len(s.logged("node.override_lapsed")), 1)
	s.SetReady("workers-1", false)
	s.runFor(time.Minute)
	s.expectWrites(0, sim.Terminate)
}

func TestASkipWithdrawsANodesOverrides(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.BarePod("shop/debug", sim.Pods{On: onFirst})
	s.roll(sim.Image{})
	s.takeOffer("workers-1", "bare_pod", rollout.LiftCompletion)
	s.skip("workers-1")
	s.untilStep("workers-1", rollout.Skipped)
	s.retry("workers-1")
	s.endsAs(rollout.Partial)
	s.expectBlocker("workers-1", "bare_pod")
}
