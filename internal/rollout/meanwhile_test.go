package rollout_test

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// These tests are about a cluster that goes on living during a rollout.

func TestAWorkloadThatGrowsStillMovesOneAtATime(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/web", 5, sim.Pods{On: onFirst})
	s.roll(sim.Image{})
	s.untilEvictions(1)
	s.Scale("shop/web", 10)
	s.endsAs(rollout.Succeeded)
	evictions := s.Writes(sim.Evict)
	for i := 1; i < len(evictions); i++ {
		if evictions[i].At.Sub(evictions[i-1].At) < 10*time.Second {
			t.Fatalf("one left before the last one's successor was ready: %v", evictions)
		}
	}
}

func TestAnEvictionWithNoAnswerHoldsBackTheOtherReplicas(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Deployment("shop/web", 3, sim.Pods{Start: 7 * time.Second})
	s.Inject(sim.Fault{Call: sim.Evict, Times: 1, Mishap: sim.LoseRequest})
	s.roll(sim.Image{})
	s.untilWait("pod_stopping")
	s.Scale("shop/web", 4)
	s.endsAs(rollout.Succeeded)
	s.expectLowestReady("shop/web", 3)
}

func TestSlowIsNotBroken(t *testing.T) {
	t.Parallel()
	for name, tell := range map[string]func(*story){
		"an eviction is accepted late": func(s *story) {
			s.Deployment("shop/web", 2, sim.Pods{})
			s.Inject(sim.Fault{Call: sim.Evict})
			s.runFor(15 * time.Minute)
			s.Heal()
		},
		"a StatefulSet is slow to stop": func(s *story) { s.StatefulSet("shop/db", 2, sim.Pods{Stop: 12 * time.Minute}) },
		"a readiness blip long after the move": func(s *story) {
			s.Deployment("shop/web", 2, sim.Pods{Stop: 20 * time.Minute})
			s.runFor(15 * time.Minute)
			s.Crash("shop/web", 1)
			s.runFor(3 * time.Second)
			s.Crash("shop/web", 0)
		},
		"a long pause after a refused eviction": func(s *story) {
			s.Deployment("shop/web", 1, sim.Pods{On: onFirst})
			s.Inject(sim.Fault{Call: sim.Evict, Times: 1})
			s.untilEvictions(1)
			s.say(rollout.Pause)
			s.runFor(70 * time.Minute)
			s.say(rollout.Resume)
		},
		"one launch fails": func(s *story) {
			s.DaemonSet("kube-system/agent", sim.Pods{Start: 3 * time.Minute})
			s.runFor(200 * time.Second)
			s.FailLaunches(workers, "no spot capacity")
			s.Kill("workers-3")
			s.untilWait("launch_failed")
			s.FailLaunches(workers, "")
		},
		"someone cordons a new node that has done its part": func(s *story) {
			s.untilStep("workers-1", rollout.Replaced)
			s.Cordon("workers-3")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStory(t)
			s.roll(sim.Image{})
			tell(s)
			s.untilState(rollout.Succeeded)
		})
	}
}

func TestAPodThatNeverSchedulesTakesNoRoom(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/web", 6, sim.Pods{CPU: 1200})
	s.lens = func(snapshot *fleet.Snapshot) {
		snapshot.Pods = append(slices.Clip(snapshot.Pods), &fleet.Pod{
			PodRef: fleet.PodRef{Namespace: "dev", Name: "forgotten", UID: "forgotten"}, Phase: corev1.PodPending,
			Requests: fleet.Resources{MilliCPU: 1000}, Unschedulable: "pod has unbound immediate PersistentVolumeClaims",
		})
	}
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)
}

func TestAnApprovedPlanIsNotStuckBehindAVoidRollout(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.roll(sim.Image{})
	s.runFor(20 * time.Second)
	s.AddGroup(sim.Group{Name: "more", Desired: 1})
	s.Publish("more", sim.Image{})
	second := s.scan(nil).New
	second.State = rollout.Approved
	s.Publish(workers, sim.Image{})
	s.untilState(rollout.Paused)
	p := rollout.Propose(fleet.NewIndex(s.Snapshot()), selector, s.policy, rollout.History{Executing: s.r, Open: second}, s.Now())
	if p.Open.State != rollout.Superseded || p.New == nil || len(p.New.Plan.Groups) != 2 {
		t.Errorf("the second plan is %s, and the next %+v", p.Open.State, p.New)
	}
}

func TestRoomThatIsTakenInMidDrainIsNotCountedOn(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1})
	s.StatefulSet("shop/db", 1, sim.Pods{CPU: 1500, Stop: 3 * time.Minute})
	s.Deployment("shop/web", 2, sim.Pods{CPU: 1000})
	s.roll(sim.Image{})
	s.untilEvictions(2)
	// Now the new node has room for the second web pod or for db, which is still stopping.
	s.Deployment("shop/newcomer", 1, sim.Pods{CPU: 1000})
	s.untilWait("taking_turns")
	s.untilWait("no_room")
	s.endsAs(rollout.Partial)
	s.expectWrites(2, sim.Evict)
}

func TestAWorkloadThatCrashesAfterItWasReadyStopsTheGroup(t *testing.T) {
	t.Parallel()
	for crashesFor, want := range map[time.Duration]rollout.State{sim.Forever: rollout.Paused, 3 * time.Minute: rollout.Succeeded} {
		s := newStory(t, sim.Group{Name: workers, Desired: 4})
		s.Deployment("shop/web", 4, sim.Pods{})
		s.roll(sim.Image{})
		s.untilStep("workers-1", rollout.Departing)
		passed := s.Now()
		// On the new node it is up for five seconds in every minute.
		s.lens = func(snapshot *fleet.Snapshot) {
			since := s.Now().Sub(passed)
			for _, pod := range snapshot.Pods {
				if pod.Node == "workers-5" && since < crashesFor && since%time.Minute > 5*time.Second {
					pod.Ready, pod.Failing = false, "CrashLoopBackOff"
				}
			}
		}
		s.runFor(4 * time.Minute)
		s.expectWrites(1, sim.Evict)
		s.untilState(want)
		if want == rollout.Paused {
			s.expectText(s.r.Summary(), "Deployment shop/web keeps failing on the new nodes", "CrashLoopBackOff on workers-5")
		}
	}
}

func TestAFailedLookUpIsOneWait(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 4})
	s.roll(sim.Image{})
	s.lens = func(snapshot *fleet.Snapshot) {
		snapshot.Groups[0].Target, snapshot.Groups[0].TargetError = nil, "throttled"
	}
	s.runFor(time.Minute)
	s.expectWrites(0)
	if len(s.r.Waits) != 1 || len(s.r.Blockers()) > 0 {
		t.Errorf("waits %v, blockers %v", s.r.Waits, s.r.Blockers())
	}
	s.lens = nil
	s.endsAs(rollout.Succeeded)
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
