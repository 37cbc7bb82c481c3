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

// These tests are about what follows an override.

func TestADrainWithNoReplacementStillNeedsRoom(t *testing.T) {
	t.Parallel()
	for cpu, want := range map[int64]rollout.Step{1000: rollout.Departing, 3000: rollout.Held} {
		scenario(t, string(want), func(t *testing.T) {
			s := newStory(t, oneNode, sim.Group{Name: "other", Desired: 1})
			s.Deployment("shop/web", 2, sim.Pods{CPU: cpu})
			s.FailLaunches(workers, "no capacity")
			s.rollWorkers()
			s.expectPause("no capacity")
			s.say(rollout.Resume)
			s.takeOffer("workers-1", "replacement", rollout.LiftReplacement)
			s.untilStep("workers-1", want)
			s.expectLowestReady("shop/web", map[rollout.Step]int{rollout.Departing: 1, rollout.Held: 2}[want])
			expectEqual(s, "the harm", s.Harms(), nil)
		})
	}
}

func TestAReplicaGoesOutOfTurn(t *testing.T) {
	t.Parallel()
	slow := sim.Pods{Start: 8 * time.Minute}
	scenario(t, "with no budget", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Deployment("shop/web", 3, slow)
		s.roll(sim.Image{})
		s.takeOffer("workers-1", "one_at_a_time", rollout.LiftPace)
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/web", 1)
	})
	scenario(t, "past a budget that is recovering", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Deployment("shop/web", 3, slow)
		s.Budget("shop/web", sim.Budget{MaxUnavailable: 1})
		s.roll(sim.Image{})
		s.takeOffer("workers-1", "budget", rollout.LiftBudget)
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/web", 1)
		s.expectWrites(1, sim.DeletePod)
	})
	scenario(t, "as the last that is ready", func(t *testing.T) {
		s := newStory(t, oneNode, sim.Group{Name: "other", Desired: 1})
		s.Deployment("shop/web", 2, sim.Pods{On: []string{"other-1", "workers-1"}})
		s.Crash("shop/web", 1)
		s.rollWorkers()
		s.takeOffer("workers-1", "last_ready", rollout.LiftPace)
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/web", 0)
	})
}

func TestAnOverrideQueuesAHeldNodeAgain(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1, Machine: sim.Machine{CPU: 16000}})
	s.StatefulSet("shop/db", 1, sim.Pods{CPU: 1000, Tolerations: sim.TolerateAll()})
	s.shrinkTo(2000)
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Held)
	s.takeOffer("workers-1", "came_back", rollout.LiftPod)
	s.endsWithHarm(rollout.Succeeded, "pod killed: shop/db-0")
	s.expectWrites(1, sim.Evict)
	s.expectNothingOwed()
}

func TestAForeseenSpreadCanBeOverridden(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode, sim.Group{Name: "other", Desired: 1})
	s.Deployment("shop/web", 4, sim.Pods{Spread: sim.Spread{Over: corev1.LabelHostname}})
	s.rollWorkers()
	s.takeOffer("workers-1", "hard_spread", rollout.LiftRoom)
	s.untilState(rollout.Succeeded)
	s.runFor(3 * time.Minute)
	expectEqual(s, "every replica is ready again", slices.ContainsFunc(s.Pods("shop/web"), func(p *fleet.Pod) bool { return !p.Ready }), false)
}

func TestAnOverrideWaitsOutAPause(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Job("batch/endless", sim.Pods{})
	s.roll(sim.Image{})
	s.untilWait("runs_to_end")
	s.override("workers-1", "runs_to_end")
	s.say(rollout.Pause)
	s.runFor(10 * time.Minute)
	s.expectWrites(0, sim.Evict)
	s.say(rollout.Resume)
	s.endsAs(rollout.Succeeded)
	s.expectText(s.logged("pod.evict.intent")[0].Reason, approver.Name)
}

func TestADeletionThatIsNotAllowedSaysWhichRightIsMissing(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Deployment("shop/cart", 1, sim.Pods{})
	s.Budget("shop/cart", sim.Budget{MinAvailable: 1})
	s.Inject(sim.Fault{Call: sim.DeletePod, Code: "Forbidden", Message: "cannot delete pods"})
	s.roll(sim.Image{})
	s.override("workers-1", "tight_budget")
	s.expectWait("deletion_refused", "cannot delete pods", "may delete pods")
	s.Heal()
	s.endsAs(rollout.Succeeded)
}

func TestSomeBlockersOfferNoOverride(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1, Refreshing: true})
	s.roll(sim.Image{})
	c := s.on("workers-1", rollout.Override)
	c.Code, c.Subject = "instance_refresh", "group workers"
	s.expectRefusal(c, "offers no override", "Let the refresh finish")
}
