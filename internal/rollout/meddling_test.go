package rollout_test

import (
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestNoderollDoesNotFightSomeoneWhoResetsDesiredCapacity(t *testing.T) {
	t.Parallel()
	for name, after := range map[string]time.Duration{"before any read": 0, "while the replacement boots": 20 * time.Second} {
		scenario(t, name, func(t *testing.T) {
			s := newStory(t, balanced(4))
			s.roll(sim.Image{})
			s.untilWrite(sim.SetDesired)
			s.runFor(after)
			s.Resize(workers, 4)
			s.expectPause("someone changed the desired capacity of group workers", "from 5 to 4")
			s.runFor(10 * time.Minute)
			s.expectWrites(1, sim.SetDesired)
		})
	}
}

func TestARaisedMaximumIsNotLeftForOthersToGrowInto(t *testing.T) {
	t.Parallel()
	g := balanced(4)
	g.Max = 4
	s := newStory(t, g)
	s.roll(sim.Image{})
	s.untilWrite(sim.SetMax)
	s.Resize(workers, 5)
	s.expectPause("past its own maximum of 4")
	s.expectWrites(1, sim.SetMax)
}

func TestANodeThatSomeoneUncordonsIsHeldForAnAnswer(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Job("batch/report", sim.Pods{RunsFor: 15 * time.Minute})
	s.roll(sim.Image{})
	s.untilWait("runs_to_end")
	s.runFor(time.Minute)
	s.Unmark("workers-1", fleet.Cordon)
	s.untilStep("workers-1", rollout.Held)
	s.runFor(10 * time.Minute)
	s.expectBlocker("workers-1", "uncordoned", "someone uncordoned it", "Retry")
	expectEqual(s, "its marks", s.Node("workers-1").Marks, 0)
	s.retry("workers-1")
	s.endsAs(rollout.Succeeded)
}

func TestAReplacementThatSomeonePutsInStandbyLosesItsMark(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Deployment("shop/web", 1, sim.Pods{Start: 2 * time.Minute})
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.runFor(10 * time.Second)
	if err := s.EnterStandby(t.Context(), workers, s.Instance("workers-2").ID); err != nil {
		t.Fatal(err)
	}
	s.untilState(rollout.Succeeded)
	expectEqual(s, "its marks", s.Node("workers-2").OwnMarks, 0)
}

func TestAnAbortKeepsAReplacementThatHoldsLocalData(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Proving)
	s.say(rollout.Pause)
	s.runFor(3 * time.Minute)
	s.StatefulSet("shop/db", 1, sim.Pods{Storage: sim.LocalVolume, On: onSecond})
	s.Scale("shop/db", 0)
	s.runFor(time.Minute)
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)
	s.expectWrites(0, sim.Terminate)
}

func TestASettingIsPutBackOnlyOnce(t *testing.T) {
	t.Parallel()
	g := balanced(1)
	g.Max = 1
	s := newStory(t, g)
	s.roll(sim.Image{})
	s.until("the maximum is put back", func() bool { return len(s.Writes(sim.SetMax)) == 2 })
	s.Change(workers, func(g *sim.Group) { g.Max = 2 })
	s.untilState(rollout.Succeeded)
	s.runFor(10 * time.Minute)
	expectEqual(s, "the owner's new maximum", s.Group(workers).Max, 2)
}

func TestAProcessIsResumedOnlyOnce(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.roll(sim.Image{})
	s.untilWrite(sim.ResumeProcess)
	s.Change(workers, func(g *sim.Group) { g.Suspended = []string{fleet.ProcessRebalance} })
	s.untilState(rollout.Succeeded)
	s.runFor(10 * time.Minute)
	s.expectWrites(1, sim.ResumeProcess)
}

func TestAReturnFromStandbyDoesNotSetOffRebalancing(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1, Max: 3, Zones: threeZones[:2]})
	s.Deployment("shop/web", 2, sim.Pods{})
	s.landIn(sim.ZoneA)
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.Resume(workers, fleet.ProcessRebalance)
	s.expectPause("someone resumed AZRebalance")
	s.say(rollout.Abort)
	s.untilState(rollout.Aborted)
	s.runFor(10 * time.Minute)
	expectEqual(s, "the harms", len(s.Harms()), 0)
	s.expectText(strings.Join(s.r.Owed(), " "), "AZRebalance suspended")
}

func TestToShedAnEarlierRolloutsSurplusPausesNothing(t *testing.T) {
	t.Parallel()
	s := newStory(t, balanced(2))
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Proving)
	s.skip("workers-1")
	s.skip("workers-2")
	s.untilState(rollout.Partial)
	s.plan()
	s.say(rollout.Approve)
	s.ScaleDown("workers-3")
	s.Advance(5 * time.Minute)
	s.endsAs(rollout.Succeeded)
}
