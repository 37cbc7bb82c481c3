package worker_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

const often = 200 * time.Millisecond

func TestScansMakeOnePlanAndChangeNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.start(often)
	for range 3 {
		s.nextScan(sim.Cluster)
	}
	if len(s.rollouts()) != 1 || len(s.events("rollout")) != 1 || len(s.Writes()) > 0 {
		t.Errorf("%d rollouts, events %v, writes %v", len(s.rollouts()), s.events("rollout"), s.Writes())
	}
}

func TestEachCallFollowsItsCommittedIntent(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var calls atomic.Int32
	s.target.Cluster = watched{s.checker, func() {
		if made, stored := calls.Add(1), len(s.events("pod.evict.intent")); stored < int(made) {
			t.Errorf("eviction %d has only %d stored intents", made, stored)
		}
	}}
	s.start(often)
	s.approve()
	s.expectCleanRoll()
	results := 0
	for _, e := range s.events("") {
		if strings.HasSuffix(e.Action, ".done") || strings.HasSuffix(e.Action, ".refused") {
			results++
		}
	}
	if results != len(s.Writes()) {
		t.Errorf("%d results are audited, of %d writes", results, len(s.Writes()))
	}
}

func TestARolloutDoesNotWaitForTheInterval(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.start(time.Hour)
	s.approve()
	s.expectCleanRoll()
	s.eventually("a scan that shows the result", func() bool {
		scans, err := s.store.Scans(t.Context(), []string{sim.Cluster})
		return err == nil && scans[sim.Cluster].Groups[0].Outdated == 0
	})
}

func TestAPauseDuringACallIsNotOverwrittenByItsResult(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	reached, release := s.holdFirstEviction()
	s.start(often)
	s.approve()
	<-reached
	s.say(rollout.Pause)
	release()
	for range 5 {
		s.nextScan(sim.Cluster)
	}
	if r := s.rollouts()[0]; r.State != rollout.Paused || len(s.Writes(sim.Evict)) != 1 || len(s.events("pod.evict.done")) != 1 {
		t.Fatalf("%s, after %v", r.Summary(), s.Writes(sim.Evict))
	}
	s.say(rollout.Resume)
	s.expectCleanRoll()
}

func TestOneOfSeveralReplicasActsAndAnotherTakesOver(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	stopFirst := s.start(often)
	s.approve()
	s.start(often)
	s.start(often)
	s.eventually("an eviction", func() bool { return len(s.Writes(sim.Evict)) > 0 })
	stopFirst()
	s.expectCleanRoll()
	if doubts := s.events("pod.evict.uncertain"); len(doubts) > 0 {
		t.Errorf("a clean shutdown left calls in doubt: %v", doubts)
	}
}

func TestADeposedWorkerStoresNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	reached, release := s.holdFirstEviction()
	s.start(often)
	s.approve()
	<-reached
	// Another takes the lease, and dies at once.
	s.store.SQL("UPDATE leases SET holder = 'another', term = term + 1, expires_at = now() + '1s'")
	release()
	s.expectCleanRoll()
	if doubts, done := s.events("pod.evict.uncertain"), s.events("pod.evict.done"); len(doubts) != 1 || len(done) != 5 {
		t.Errorf("%d evictions in doubt and %d done, want 1 and 5", len(doubts), len(done))
	}
}

func TestTheNextRolloutUsesUpAnAbortsSurplus(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	reached, release := s.holdFirstEviction()
	s.start(often)
	s.approve()
	<-reached
	s.say(rollout.Abort)
	release()
	if aborted := s.latestIs(rollout.Aborted); len(aborted.Leftovers) != 1 {
		t.Fatalf("leftovers: %v", aborted.Leftovers)
	}
	if scan := s.nextScan(sim.Cluster); len(s.rollouts()) != 1 || !strings.Contains(scan.Groups[0].NotPlanned, "aborted") {
		t.Fatalf("an aborted target was planned again unasked: %+v", scan)
	}
	if _, err := s.service().Plan(t.Context(), operator(), sim.Cluster, "try again"); err != nil {
		t.Fatal(err)
	}
	s.approve()
	s.expectCleanRoll()
	for _, r := range s.rollouts() {
		if len(r.Owed()) > 0 {
			t.Errorf("rollout %d owes %q", r.ID, r.Owed())
		}
	}
}

func TestAGroupThatIsDeselectedIsStillPutBack(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Publish("workers", sim.Image{NeverJoins: true})
	stop := s.start(often)
	s.approve()
	s.eventually("standby", func() bool { return len(s.Writes(sim.EnterStandby)) > 0 })
	stop()
	s.target.Selector = fleet.GroupSelector{Names: []string{"other"}}
	s.start(often)
	s.say(rollout.Abort)
	s.latestIs(rollout.Aborted)
	if g := s.Group("workers"); g.Desired != 3 || len(g.Suspended) > 0 || s.Instance("workers-1").Lifecycle != fleet.InService {
		t.Errorf("the group is %+v", g)
	}
	if scan := s.nextScan(sim.Cluster); len(scan.Groups) > 0 || !strings.Contains(scan.Notice, "no Auto Scaling group is named other") {
		t.Errorf("the scan is %+v", scan)
	}
}

func TestWhatCannotBeReachedIsShownAndHoldsUpNoOtherCluster(t *testing.T) {
	t.Parallel()
	for call, says := range map[sim.Call]string{sim.ReadGroups: "Auto Scaling groups", sim.Read: "Kubernetes"} {
		t.Run(string(call), func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			broken := sim.New(sim.Options{})
			broken.AddGroup(sim.Group{Name: "workers", Desired: 1})
			broken.Publish("workers", sim.Image{})
			broken.Inject(sim.Fault{Call: call, Message: "no route to host"})
			other := s.target
			other.Name, other.Cloud, other.Cluster = "broken", broken, broken
			s.start(often, other)
			s.approve()
			s.expectCleanRoll()
			if scan := s.nextScan("broken"); !strings.Contains(scan.Error, says) || !strings.Contains(scan.Error, "no route to host") {
				t.Errorf("the scan's error is %q", scan.Error)
			}
			broken.Heal()
			if r := s.latestIs(rollout.AwaitingApproval); r.Plan.Cluster != "broken" || len(s.events("scan")) != 2 {
				t.Errorf("a plan for %s, and the events %v", r.Plan.Cluster, s.events("scan"))
			}
		})
	}
}

func TestAnAbortUncordonsWhileAWSIsAway(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	reached, release := s.holdFirstEviction()
	s.start(often)
	s.approve()
	<-reached
	s.Inject(sim.Fault{Call: sim.ReadGroups, Message: "the token has expired"})
	s.say(rollout.Pause)
	release()
	s.eventually("the failure", func() bool { return s.nextScan(sim.Cluster).Error != "" })
	s.say(rollout.Abort)
	s.eventually("only the standby node's guard left", func() bool {
		return s.Node("workers-1").Marks == fleet.KeepFromScaleDown && s.Node("workers-2").Marks == 0
	})
	if waits := s.latestIs(rollout.Aborting).Waits; !strings.Contains(waits[0].Cause, "the token has expired") {
		t.Errorf("waits: %v", waits)
	}
	s.Heal()
	s.latestIs(rollout.Aborted)
}
