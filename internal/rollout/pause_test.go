package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestPauseAtAnyPoint(t *testing.T) {
	t.Parallel()
	eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
		atAnyPoint(begin, func(s *story) {
			disruptive := []sim.Call{sim.Evict, sim.EnterStandby, sim.SetDesired, sim.Terminate}
			started := len(s.Writes(disruptive...))
			s.say(rollout.Pause)
			s.runFor(90 * time.Second)
			s.expectWrites(started, disruptive...)
			for _, node := range s.Snapshot().Nodes {
				expectEqual(s, node.Name+" is steered away from", node.Marks.Has(fleet.Steer), false)
			}
			s.say(rollout.Resume)
			s.endsAs(rollout.Succeeded)
			s.expectLowestReady("shop/web", 5)
			s.expectPoolsRestored()
			s.expectNothingOwed()
			s.expectNoGap()
		})
	})
}

func TestALongPauseReturnsNodesToService(t *testing.T) {
	t.Parallel()
	eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
		s := begin()
		s.untilEvictions(1)
		s.say(rollout.Pause)
		s.runFor(59 * time.Minute)
		expectEqual(s, "workers-1 is still cordoned", s.Node("workers-1").Cordoned(), true)
		s.runFor(3 * time.Minute)
		s.expectInService("workers-1")
		s.say(rollout.Resume)
		s.endsAs(rollout.Succeeded)
		s.expectWrites(3, sim.Terminate)
		s.expectNothingOwed()
	})
}

func TestAnUncordonedNodeStaysSoWhilePaused(t *testing.T) {
	t.Parallel()
	s := small(t)
	s.untilEvictions(1)
	s.say(rollout.Pause)
	s.runFor(time.Minute)
	s.Unmark("workers-1", fleet.Cordon)
	s.runFor(time.Minute)
	if s.Node("workers-1").Cordoned() {
		t.Error("it was cordoned again")
	}
	s.say(rollout.Resume)
	s.endsAs(rollout.Succeeded)
}

func TestThePauseIsAuditedAsWhatItDoes(t *testing.T) {
	t.Parallel()
	s := small(t)
	s.untilEvictions(1)
	s.say(rollout.Pause)
	paused := len(s.events)
	s.step()
	s.expectText(s.events[paused].Message+": "+s.events[paused].Reason, "remove steering-taint from node workers-1: the rollout is paused")
}
