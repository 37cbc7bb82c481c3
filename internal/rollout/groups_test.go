package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestTargetMoves(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Proving)
	s.Publish(workers, sim.Image{})
	s.untilState(rollout.Paused)
	s.expectText(s.r.Summary(), "version 3", "version 2")
	s.runFor(10 * time.Minute)
	s.expectWrites(1, sim.EnterStandby)
	s.expectWrites(0, sim.Terminate)
	if s.r.Allows(rollout.Resume) == nil || s.r.Tally().InFlight != 0 {
		t.Errorf("it should stand still for good, with its nodes in service: %s", s.report())
	}
}

func TestTargetMovesBeforeTheStart(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.roll(sim.Image{})
	s.Publish(workers, sim.Image{})
	s.endsAs(rollout.Superseded)
	s.expectWrites(0)
}

func TestReverted(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/web", 4, sim.Pods{})
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.Revert(workers)
	s.untilState(rollout.Paused)
	s.untilStep("workers-1", rollout.Queued)
	if marks := s.Node("workers-1").Marks; marks != 0 {
		t.Errorf("workers-1 is current again, but has the marks %s", marks)
	}
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)

	if next := s.plan(); len(next.Nodes) != 1 || next.Nodes[0].Name != "workers-3" {
		t.Fatalf("the next plan should take the new node: %+v", next.Nodes)
	}
	s.say(rollout.Approve)
	s.endsAs(rollout.Succeeded)
	s.expectWrites(1, sim.EnterStandby)
	if len(s.r.Ledger) > 0 {
		t.Errorf("the surplus should be used up: %+v", s.r.Ledger)
	}
}

func TestWrongCluster(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.DeleteNode("workers-1")
	s.DeleteNode("workers-2")
	s.roll(sim.Image{})
	s.expectText(rollout.Survey(s.Snapshot(), selector, s.Now()).Notice, "same cluster")
	s.endsAs(rollout.Partial)
	s.expectText(s.r.Blockers()[0].Sentence(), "no instance of the selected groups is a node")
	s.expectWrites(0)
}

func TestNeverJoined(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1, Max: 3})
	s.Publish(workers, sim.Image{NeverJoins: true})
	s.Resize(workers, 2)
	s.Advance(time.Minute)
	straggler := s.Instance("workers-2")
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)
	if last := s.Writes(sim.Terminate)[1]; last.Subject != straggler.ID || last.At.Sub(straggler.LaunchedAt) < 15*time.Minute {
		t.Errorf("launched at %s, and then: %s", straggler.LaunchedAt, last)
	}
}

func TestAutoscalerRaisesDesired(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 2, Max: 8})
	s.Deployment("shop/web", 4, sim.Pods{})
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Proving)
	s.Resize(workers, 5)
	s.before[0].Desired = 5
	s.endsAs(rollout.Succeeded)
}

func TestAutoscalerRemovesAPlannedNode(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Taint("workers-1", fleet.AutoscalerDeletionTaint)
	s.roll(sim.Image{})
	s.untilStep("workers-2", rollout.Replaced)
	s.ScaleDown("workers-1")
	s.before[0].Desired = 1
	s.endsAs(rollout.Succeeded)
	s.expectWrites(1, sim.Terminate)
	s.expectText(s.r.Summary(), "1 of 2 nodes replaced, 1 gone")
}

func TestBusy(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/web", 4, sim.Pods{})
	s.Inject(sim.Fault{Call: sim.EnterStandby, Times: 5, Code: "ScalingActivityInProgress", Message: "try later"})
	for _, call := range []sim.Call{sim.ReadGroups, sim.SetMarks, sim.Evict, sim.ConfirmEmpty, sim.Terminate} {
		s.Inject(sim.Fault{Call: call, Every: 3})
	}
	s.roll(sim.Image{})
	s.expectText(s.untilWait("call_failing").Sentence(s.Now()), "the call to")
	s.endsAs(rollout.Succeeded)
	if tries := s.Writes(sim.EnterStandby); tries[5].At.Sub(tries[4].At) < 16*time.Second {
		t.Errorf("no back-off: %v", tries)
	}
}

func TestACallThatKeepsFailingPauses(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Inject(sim.Fault{Call: sim.Terminate, Code: "AccessDenied", Message: "not authorized"})
	s.roll(sim.Image{})
	s.untilState(rollout.Paused)
	s.expectText(s.r.Summary(), "terminate", "not authorized")
	s.Heal()
	s.say(rollout.Resume)
	s.endsAs(rollout.Succeeded)
}

func TestLostRepliesAndLaggingReads(t *testing.T) {
	t.Parallel()
	s := shop(t)
	s.LagGroups(10 * time.Second)
	s.LagCache(3 * time.Second)
	for _, call := range []sim.Call{sim.EnterStandby, sim.Terminate, sim.SuspendProcess, sim.ResumeProcess, sim.Evict} {
		s.Inject(sim.Fault{Call: call, Mishap: sim.LoseReply})
	}
	s.Advance(time.Minute)
	s.Publish(workers, sim.Image{})
	s.Advance(time.Minute)
	s.plan()
	s.say(rollout.Approve)
	s.endsAs(rollout.Succeeded)
	s.expectWrites(6, sim.Terminate)
	s.expectWrites(6, sim.EnterStandby)
}

func TestRebalanceIsOwedWhileZonesAreUneven(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 4, Zones: threeZones[:2]})
	s.Deployment("shop/web", 8, sim.Pods{})
	s.Change(workers, func(g *sim.Group) { g.NextZones = []string{sim.ZoneA, sim.ZoneA, sim.ZoneA, sim.ZoneB} })
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)
	if owed := s.r.Owed(); len(owed) != 1 {
		t.Fatalf("owed: %q", owed)
	}
	s.Resize(workers, 5)
	s.runFor(3 * time.Minute)
	if g := s.Group(workers); len(g.Suspended) > 0 || len(s.r.Owed()) > 0 {
		t.Errorf("at 3 to 2, %v is still suspended and %q is owed", g.Suspended, s.r.Owed())
	}
}

func TestTheOwnersSuspensionStays(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 2, Suspended: []string{fleet.ProcessRebalance}})
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)
	s.expectWrites(0, sim.SuspendProcess, sim.ResumeProcess)
}

func TestLifecycleHook(t *testing.T) {
	t.Parallel()
	for _, retain := range []bool{false, true} {
		s := newStory(t, sim.Group{Name: workers, Desired: 1, TerminationHook: 10 * time.Minute, Retain: retain})
		s.roll(sim.Image{})
		s.untilStep("workers-1", rollout.Departing)
		s.runFor(5 * time.Minute)
		s.expectText(s.untilWait("shutting_down").Sentence(s.Now()), "Terminating:Wait", "lifecycle hook")
		s.endsAs(rollout.Succeeded)
		s.expectWrites(1, sim.Terminate)
	}
}

func TestNoCapacity(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Min: 2, Max: 2, Desired: 2})
	s.Deployment("shop/web", 4, sim.Pods{})
	s.FailLaunches(workers, "We currently do not have sufficient capacity")
	s.roll(sim.Image{})
	s.untilState(rollout.Paused)
	s.expectText(s.r.Summary(), "sufficient capacity")
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)
	s.expectWrites(0, sim.Evict, sim.Terminate)
	s.expectNothingOwed()
}

func TestBadImage(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: "a", Desired: 8}, sim.Group{Name: "b", Desired: 8})
	s.Deployment("shop/web", 16, sim.Pods{})
	s.roll(sim.Image{NeverJoins: true})
	s.untilState(rollout.Paused)
	s.expectText(s.r.Summary(), "has not joined the cluster")
	s.say(rollout.Abort)
	s.endsAs(rollout.Aborted)
	s.expectWrites(2, sim.EnterStandby)
	s.expectWrites(0, sim.Evict)
	s.expectNothingOwed()
}

func TestNotUsable(t *testing.T) {
	t.Parallel()
	for says, image := range map[string]sim.Image{
		"still has the taint " + sim.StartupTaint:         {TaintedFor: sim.Forever},
		"has no ready pod of DaemonSet kube-system/agent": {BreaksDaemonSets: true},
	} {
		s := newStory(t)
		s.DaemonSet("kube-system/agent", sim.Pods{})
		s.Deployment("shop/web", 2, sim.Pods{})
		s.roll(image)
		s.untilState(rollout.Paused)
		s.expectText(s.r.Summary(), says)
		s.expectWrites(0, sim.Evict)
	}
}

func TestADaemonSetThatIsBrokenEverywhereHoldsNothingUp(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.DaemonSet("kube-system/agent", sim.Pods{Crashing: true})
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)
}

func TestSomeoneElseChangesTheGroup(t *testing.T) {
	t.Parallel()
	for says, change := range map[string]func(*story){
		"resumed AZRebalance": func(s *story) { s.Resume(workers, fleet.ProcessRebalance) },
		"from 0-4 to 0-9": func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.Max = 9 })
			s.before[0].Max = 9
		},
		"out of standby": func(s *story) {
			if err := s.ExitStandby(t.Context(), workers, s.node("workers-1").InstanceID); err != nil {
				t.Fatal(err)
			}
			s.before[0].Desired++
		},
	} {
		s := newStory(t)
		s.roll(sim.Image{})
		s.untilStep("workers-1", rollout.Proving)
		s.runFor(10 * time.Second)
		change(s)
		s.untilState(rollout.Paused)
		s.expectText(s.r.Summary(), says)
		s.say(rollout.Resume)
		s.endsAs(rollout.Succeeded)
	}
}

func TestANodeDiesInMidDrain(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/web", 4, sim.Pods{})
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.SetReady("workers-1", false)
	s.expectText(s.untilWait("node_not_ready").Sentence(s.Now()), "not Ready")
	s.untilStep("workers-1", rollout.Held)
	s.expectWrites(0, sim.Terminate)
}

func TestAnUnreachableClusterIsShownAndWaitedFor(t *testing.T) {
	t.Parallel()
	s := shop(t)
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.Inject(sim.Fault{Call: sim.Read, Message: "connection refused"})
	writes := len(s.Writes())
	s.runFor(time.Hour)
	s.expectWrites(writes)
	s.expectText(s.untilWait("unreachable").Sentence(s.Now()), "Waiting 1h for cluster", "connection refused")
	s.Heal()
	s.endsAs(rollout.Succeeded)
}
