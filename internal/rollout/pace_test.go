package rollout_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/largefleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestNodesInFlightTogetherShareNoBudgetIfTheyNeedNot(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 5})
	s.policy.MaxSurge = rollout.Amount{Value: 2}
	s.Deployment("shop/first", 1, sim.Pods{On: onFirst})
	s.Deployment("shop/cart", 2, sim.Pods{On: []string{"workers-2", "workers-3"}})
	s.Budget("shop/cart", sim.Budget{MaxUnavailable: 1})
	s.Deployment("shop/web", 2, sim.Pods{On: []string{"workers-4", "workers-5"}})
	s.roll(sim.Image{})
	inFlight := func(name string) bool { return s.node(name).Step.InFlight() }
	s.throughout("nodes that share a workload take turns", func() bool {
		return (!inFlight("workers-2") || !inFlight("workers-3")) && (!inFlight("workers-4") || !inFlight("workers-5"))
	})
	s.endsAs(rollout.Succeeded)
	expectEqual(s, "the two last start together", s.node("workers-5").StartedAt, s.node("workers-3").StartedAt)
}

func TestEachPhaseIsMeasuredButNotAcrossAPause(t *testing.T) {
	t.Parallel()
	s := storyIn(t, sim.New(sim.Options{Timing: sim.Timing{Boot: time.Minute, Join: time.Minute, PodStart: 20 * time.Second, PodStop: 40 * time.Second}}))
	s.AddGroup(sim.Group{Name: workers, Desired: 3})
	s.Deployment("shop/web", 3, sim.Pods{})
	s.Deployment("shop/java", 1, sim.Pods{Start: 3 * time.Minute})
	s.roll(sim.Image{})
	s.untilStep("workers-2", rollout.Proving)
	s.say(rollout.Pause)
	s.runFor(30 * time.Minute)
	s.say(rollout.Resume)
	s.endsAs(rollout.Succeeded)
	measures := s.r.Groups[workers].Measures
	for phase, want := range map[rollout.Phase]time.Duration{rollout.PhaseReplace: 2 * time.Minute, rollout.PhasePodMove: 20 * time.Second, rollout.PhasePodStop: 40 * time.Second} {
		s.expectBetween(string(phase)+" takes", measures.Phases[phase].Mean(), want, want+10*time.Second)
	}
	expectEqual(s, "the replacements measured", measures.Phases[rollout.PhaseReplace].Count, 2)
	expectEqual(s, "the slow workloads", fmt.Sprint(len(measures.Slow), measures.Slow[0].Name, measures.Slow[0].Mean().Truncate(time.Minute)), "1java3m0s")
}

func TestALargeRolloutSeesTheBlockerOfANodeThatIsFarFromItsTurn(t *testing.T) {
	t.Parallel()
	now := time.Unix(0, 0)
	snapshot, policy := largefleet.Snapshot(75, now), rollout.DefaultPolicy()
	policy.MaxInFlight = 1
	r := rollout.Draft(snapshot, policy, now)
	r.State, r.StartedAt = rollout.Running, now
	last := &snapshot.Groups[2].Instances[24]
	last.Protected = true
	for range 3 {
		now = now.Add(time.Second)
		r = new(rollout.Decide(fleet.NewIndex(snapshot), r, now).Rollout)
	}
	if blockers := r.Blockers(); len(blockers) != 1 || blockers[0].InstanceID != last.ID {
		t.Errorf("the blockers are %+v", blockers)
	}
}

func TestTheListsOfAnImpactStopShortButTheirCountsDoNot(t *testing.T) {
	t.Parallel()
	now := time.Unix(0, 0)
	impact := rollout.Draft(largefleet.Snapshot(75, now), rollout.DefaultPolicy(), now).Impact
	got := fmt.Sprint(len(impact.Workloads), impact.Moving, impact.Down, impact.Pods, impact.Workloads[80].Downtime, impact.Workloads[81].Downtime)
	if want := "500 729 81 2025 true false"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
