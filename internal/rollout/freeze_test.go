package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func (s *story) setFreeze(on bool) {
	if s.freeze = nil; on {
		s.freeze = &rollout.Freeze{By: operator, At: s.Now(), Reason: "an incident"}
	}
	s.heed()
}

func TestAFreezeStopsARolloutUntilItIsLifted(t *testing.T) {
	t.Parallel()
	for _, length := range []time.Duration{2 * time.Minute, 65 * time.Minute} {
		s := newStory(t)
		s.Deployment("shop/web", 6, sim.Pods{})
		s.roll(sim.Image{})
		s.untilEvictions(1)
		s.setFreeze(true)
		started := len(s.Writes(sim.Evict, sim.EnterStandby, sim.Terminate))
		s.runFor(length)
		s.expectWrites(started, sim.Evict, sim.EnterStandby, sim.Terminate)
		s.expectText(s.r.Summary(), "Frozen by operator", "an incident")
		s.expectRefusal(rollout.Command{Verb: rollout.Resume}, "operator has frozen all clusters (an incident)")

		s.setFreeze(false)
		s.endsAs(rollout.Succeeded)
	}
}

func TestLiftingAFreezeResumesOnlyWhatItPaused(t *testing.T) {
	t.Parallel()
	for _, pausedFirst := range []bool{true, false} {
		s := newStory(t)
		s.roll(sim.Image{})
		s.untilState(rollout.Running)
		s.setFreeze(!pausedFirst)
		s.say(rollout.Pause)
		s.setFreeze(true)
		s.setFreeze(false)
		s.runFor(time.Minute)
		s.expectText(s.r.Summary(), "Paused by approver")
	}
}

func TestLiftingAFreezeAcceptsNoChangeMadeMeanwhile(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 2, Max: 4})
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Proving)
	s.setFreeze(true)
	s.Change(workers, func(g *sim.Group) { g.Max = 9 })
	s.runFor(time.Minute)
	s.setFreeze(false)
	s.expectPause("someone changed the size bounds")
}

func TestAPlanApprovedDuringAFreezeWaits(t *testing.T) {
	t.Parallel()
	s := underRules(t, 1, false)
	s.setFreeze(true)
	s.say(rollout.Approve)
	s.expectWait("frozen", "the freeze to end", "an incident", "the approval lapses")
	s.expectRefusal(rollout.Command{Verb: rollout.Pause}, "because of a freeze")
	s.runFor(11 * time.Minute)
	expectEqual(s, "the state", s.r.State, rollout.AwaitingApproval)
	s.say(rollout.Approve)
	s.runFor(time.Minute)
	s.expectWrites(0)

	s.setFreeze(false)
	s.endsAs(rollout.Succeeded)
}

func TestAFrozenRolloutCanBeAborted(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Proving)
	s.setFreeze(true)
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)
	s.expectInService("workers-1")
}
