package rollout_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// withSurplus has been aborted in mid-drain, which left it one node larger.
func withSurplus(t *testing.T) *story {
	s := newStory(t, sim.Group{Name: workers, Desired: 3})
	s.Deployment("shop/web", 9, sim.Pods{CPU: 1200})
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)
	return s
}

func TestSurplusThatHasFilledUpDoesNotStopTheNextRollout(t *testing.T) {
	t.Parallel()
	s := withSurplus(t)
	s.Scale("shop/web", 11)
	s.plan()
	s.say(rollout.Approve)
	s.endsAs(rollout.Succeeded)
}

func TestSurplusInOneZoneDoesNotHoldTheOthers(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 3, Zones: threeZones})
	s.StatefulSet("shop/db", 3, sim.Pods{Storage: sim.ZonalVolume})
	s.Job("batch/long", sim.Pods{On: onFirst})
	s.roll(sim.Image{})
	s.endsAs(rollout.Partial)
	s.expectText(s.r.Summary(), "2 of 3 nodes replaced")
}

func TestSurplusDoesNotGrowWithoutBound(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 4})
	s.Deployment("shop/big", 4, sim.Pods{CPU: 3000})
	s.Change(workers, func(g *sim.Group) { g.CPU = 2000 })
	s.roll(sim.Image{})
	s.endsAs(rollout.Partial)
	s.expectWrites(2, sim.EnterStandby)
}

func TestAnAbortLeavesTheAutoscalersInstanceAlone(t *testing.T) {
	t.Parallel()
	s := withSurplus(t)
	s.plan()
	s.say(rollout.Approve)
	s.untilStep("workers-1", rollout.Draining)
	s.Resize(workers, 5)
	s.say(rollout.Abort)
	s.untilState(rollout.Aborted)
	s.expectWrites(0, sim.Terminate, sim.SetDesired)
}

func TestAReadThatGoesBackInTimeLosesNothing(t *testing.T) {
	t.Parallel()
	for _, abortAt := range []time.Duration{8 * time.Second, 70 * time.Second} {
		for stale := range 25 {
			s := newStory(t)
			s.Deployment("shop/web", 4, sim.Pods{})
			reads := 0
			s.rewind = func() int {
				if reads++; reads == stale {
					return 20
				}
				return 0
			}
			s.roll(sim.Image{})
			s.runFor(abortAt)
			if s.r.State != rollout.Running {
				t.Fatalf("read %d: %s", stale, s.report())
			}
			s.say(rollout.Abort)
			s.endsAs(rollout.Aborted)
		}
	}
}

func TestADebtThatCannotBePaidSaysWhyAndSparesTheLog(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Inject(sim.Fault{Call: sim.ResumeProcess, Code: "AccessDenied", Message: "not authorized"})
	s.roll(sim.Image{})
	s.untilState(rollout.Succeeded)
	s.runFor(3 * time.Hour)
	s.expectText(fmt.Sprint(s.r.Owed()), "AZRebalance", "not authorized")
	if tries := len(s.Writes(sim.ResumeProcess)); tries > 35 {
		t.Errorf("%d tries", tries)
	}
	s.Heal()
	s.runFor(90 * time.Minute)
	s.checkEnd()
}

func TestASuspensionThatTheOwnerMadeMeanwhileStays(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Inject(sim.Fault{Call: sim.SuspendProcess, Code: "AccessDenied", Message: "not authorized"})
	s.roll(sim.Image{})
	s.untilState(rollout.Paused)
	s.before[0].Suspended = []string{fleet.ProcessRebalance}
	s.Change(workers, func(g *sim.Group) { g.Suspended = []string{fleet.ProcessRebalance} })
	s.say(rollout.Resume)
	s.endsAs(rollout.Succeeded)
}

func TestAbortKeepsAReplacementThatHoldsPodsForTheNextRollout(t *testing.T) {
	t.Parallel()
	s := small(t)
	s.untilEvictions(1)
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)
	s.expectText(fmt.Sprint(s.r.Leftovers, s.r.Owed()), "[workers-4]", "1 instance more than before", "maximum size of 4, not 3")

	s.plan()
	s.say(rollout.Approve)
	s.endsAs(rollout.Succeeded)
	s.expectWrites(3, sim.EnterStandby)
	s.expectNothingOwed()
}

func TestSurplusThatSomeoneRemovesIsNotRemovedTwice(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 3})
	s.Deployment("shop/web", 2, sim.Pods{On: []string{"workers-1", "workers-1"}})
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)
	s.plan()
	s.say(rollout.Approve)
	s.untilStep("workers-1", rollout.Draining)
	s.ScaleDown("workers-3")
	s.endsAs(rollout.Succeeded)
	s.expectNothingOwed()
}

func TestSurplusGoesToANodeThatCanUseIt(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Min: 3, Max: 3, Desired: 3, Zones: threeZones})
	s.StatefulSet("shop/db", 3, sim.Pods{Storage: sim.ZonalVolume})
	s.policy.MaxSurge = rollout.Amount{Value: 3}
	s.Protect("workers-1", true)
	s.Protect("workers-2", true)
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)

	// The surplus is in the zone of workers-3, which comes last in the plan.
	s.Protect("workers-1", false)
	s.Protect("workers-2", false)
	s.plan()
	s.say(rollout.Approve)
	s.endsAs(rollout.Succeeded)
	s.expectNothingOwed()
}

func TestANodeThatTurnsUnusableIsNotWaitedForAsItsOwnReplacement(t *testing.T) {
	t.Parallel()
	s := withSurplus(t)
	s.plan()
	s.say(rollout.Approve)
	s.untilStep("workers-1", rollout.Proving)
	s.Cordon("workers-1")
	s.endsAs(rollout.Succeeded)
}

func TestSurplusDoesNotWidenTheWindow(t *testing.T) {
	t.Parallel()
	s := withSurplus(t)
	s.policy.MaxSurge = rollout.Amount{Value: 33, Percent: true}
	p := rollout.Propose(fleet.NewIndex(s.Snapshot()), selector, s.policy, rollout.History{Debtor: s.r}, s.Now())
	if window := p.New.Plan.Groups[0].Window; window != 1 {
		t.Errorf("a third of 3 nodes and a surplus of 1 gives a window of %d", window)
	}
}

func TestAnOldReadDoesNotCancelASurplusThatCameWithAnotherRise(t *testing.T) {
	t.Parallel()
	g := balanced(4)
	g.Max = 8
	s, age := newStory(t, g), 0
	s.rewind = func() int { return age }
	s.roll(sim.Image{})
	s.untilWrite(sim.SetDesired)
	s.observe()
	s.Advance(time.Second)
	s.ScaleUp(workers, 1)
	s.wantsFresh = true
	s.step()
	age, s.wantsFresh = 2, true
	s.step()
	expectEqual(s, "the desired capacity in that read", s.groups[0].Desired, 5)
	expectEqual(s, "the surplus", s.r.Ledger[workers].Surplus, 1)
	expectEqual(s, "the state", s.r.State, rollout.Running)
}
