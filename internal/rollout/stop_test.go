package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func (s *story) expectNothingOwed() {
	s.t.Helper()
	if owed := s.r.Owed(); len(owed) > 0 {
		s.t.Errorf("owed: %q\n%s", owed, s.report())
	}
}

// small is quick to roll, and has a canary, a window and no headroom.
func small(t *testing.T) *story {
	s := newStory(t, sim.Group{Name: workers, Min: 3, Max: 3, Desired: 3, Zones: threeZones})
	s.policy.MaxSurge = rollout.Amount{Value: 2}
	s.Deployment("shop/web", 6, sim.Pods{CPU: 1200})
	s.StatefulSet("shop/db", 3, sim.Pods{Storage: sim.ZonalVolume})
	s.Budget("shop/db", sim.Budget{MaxUnavailable: 1})
	s.roll(sim.Image{})
	return s
}

func lengthOfSmall(t *testing.T) (took time.Duration, calls int) {
	s := small(t)
	began := s.Now()
	s.untilState(rollout.Succeeded)
	return s.Now().Sub(began), s.calls
}

func TestPauseAtAnyPoint(t *testing.T) {
	t.Parallel()
	length, _ := lengthOfSmall(t)
	for at := time.Duration(0); at < length; at += 3 * time.Second {
		s := small(t)
		s.runFor(at)
		s.say(rollout.Pause)
		s.runFor(90 * time.Second)
		for _, node := range s.Snapshot().Nodes {
			if node.Marks.Has(fleet.Steer) {
				t.Fatalf("paused after %s: %s is still steered away from", at, node.Name)
			}
		}
		s.say(rollout.Resume)
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/web", 5)
		s.expectNothingOwed()
	}
}

func TestALongPauseReturnsNodesToService(t *testing.T) {
	t.Parallel()
	s := small(t)
	s.untilEvictions(1)
	s.say(rollout.Pause)
	s.runFor(59 * time.Minute)
	if !s.Node("workers-1").Cordoned() {
		t.Error("workers-1 was returned early")
	}
	s.runFor(3 * time.Minute)
	if s.Node("workers-1").Marks != 0 || s.Instance("workers-1").Lifecycle != fleet.InService {
		t.Errorf("workers-1 is not back in service\n%s", s.report())
	}
	s.say(rollout.Resume)
	s.endsAs(rollout.Succeeded)
	s.expectWrites(3, sim.EnterStandby)
	s.expectNothingOwed()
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

func crashAt(call int, after bool) func(int) (bool, bool) {
	return func(nth int) (bool, bool) { return nth == call && !after, nth == call && after }
}

func TestRestartAroundEveryCall(t *testing.T) {
	t.Parallel()
	_, calls := lengthOfSmall(t)
	for call := 1; call <= calls; call++ {
		for _, after := range []bool{false, true} {
			s := small(t)
			s.crash = crashAt(call, after)
			s.endsAs(rollout.Succeeded)
			s.expectWrites(3, sim.Terminate)
			s.expectWrites(9, sim.Evict)
			s.expectLowestReady("shop/web", 5)
			s.expectNothingOwed()
		}
	}
}

func TestRestartAroundEveryCallOfAnAbort(t *testing.T) {
	t.Parallel()
	for _, launchError := range []string{"", "no capacity"} {
		abort := func(call int, after bool) (calls int) {
			s := small(t)
			s.FailLaunches(workers, launchError)
			s.LagGroups(2 * time.Second)
			s.Advance(time.Minute)
			s.runFor(45 * time.Second)
			s.calls, s.crash = 0, crashAt(call, after)
			s.say(rollout.Abort)
			s.endsAs(rollout.Aborted)
			s.expectNothingOwed()
			return s.calls
		}
		for call := range abort(0, false) {
			abort(call+1, false)
			abort(call+1, true)
		}
	}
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
