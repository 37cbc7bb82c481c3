package rollout_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestOneNodeFromApprovalToEnd(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Min: 1, Max: 1, Desired: 1})
	s.StatefulSet("shop/db", 1, sim.Pods{Storage: sim.ZonalVolume, Start: time.Second})
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)

	var got []string
	for _, w := range s.Writes() {
		got = append(got, string(w.Call)+" "+w.Subject+" "+w.Detail)
	}
	id := s.r.Nodes[0].InstanceID
	want := []string{
		"SuspendProcess workers AZRebalance",
		"SetMarks workers-1 scale-down-disabled",
		"EnterStandby " + id + " ",
		"SetMarks workers-1 scale-down-disabled,steering-taint,cordon,load-balancer-exclusion",
		"SetMarks workers-2 scale-down-disabled",
		"Evict shop/db-0 ",
		"Terminate " + id + " ",
		"SetMarks workers-2 ",
		"ResumeProcess workers AZRebalance",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("writes (-want +got):\n%s", diff)
	}
}

func TestNothingHappensWithoutApproval(t *testing.T) {
	t.Parallel()
	s := shop(t)
	s.Publish(workers, sim.Image{})
	s.plan()
	s.runFor(time.Minute)
	s.say(rollout.Reject)
	s.runFor(time.Minute)
	s.expectWrites(0)
}

func TestDecideIsAFunctionOfItsArguments(t *testing.T) {
	t.Parallel()
	s := shop(t)
	s.roll(sim.Image{})
	s.until("the end", func() bool {
		s.throughStorage()
		untouched := s.r
		s.throughStorage()
		snapshot := s.Snapshot()
		snapshot.GroupsFresh = true
		first := rollout.Decide(fleet.NewIndex(snapshot), s.r, s.Now())
		slices.Reverse(snapshot.Pods)
		slices.Reverse(snapshot.Nodes)
		if diff := cmp.Diff(first, rollout.Decide(fleet.NewIndex(snapshot), s.r, s.Now())) + cmp.Diff(untouched, s.r); diff != "" {
			t.Fatal(diff)
		}
		return s.r.State.Ended()
	})
}

func TestGroupsShareTheClustersLimit(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: "a", Desired: 4}, sim.Group{Name: "b", Desired: 4}, sim.Group{Name: "c", Desired: 4})
	s.Deployment("shop/web", 24, sim.Pods{CPU: 1000})
	s.policy.MaxSurge, s.policy.MaxInFlight = rollout.Amount{Value: 3}, 2
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)
	s.expectLowestReady("shop/web", 23)
}

func TestTheCanaryIsANodeWithPods(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 3})
	s.Deployment("shop/web", 2, sim.Pods{On: []string{"workers-3", "workers-3"}})
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)
	if !s.node("workers-3").Canary || s.node("workers-1").Canary {
		t.Errorf("the canary should be workers-3 alone: %+v", s.r.Nodes)
	}
}

func TestACanaryWhosePodsLandElsewhereProvesNothing(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 2}, sim.Group{Name: "large", Desired: 1, Machine: sim.Machine{CPU: 64000}})
	s.Deployment("shop/web", 2, sim.Pods{CPU: 1000, On: []string{"workers-1", "workers-2"}})
	s.Publish(workers, sim.Image{})
	s.plan()
	s.say(rollout.Approve)
	s.endsAs(rollout.Succeeded)
	if !s.node("workers-1").Canary || !s.node("workers-2").Canary {
		t.Errorf("both nodes should have been canaries: %+v", s.r.Nodes)
	}
}

func TestNoPodMovesBeforeEveryOldNodeIsSteeredAwayFrom(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 160})
	s.Deployment("shop/web", 2, sim.Pods{})
	s.roll(sim.Image{})
	s.untilEvictions(1)
	for _, n := range s.r.Nodes {
		if !s.Node(n.Name).Marks.Has(fleet.Steer) {
			t.Fatalf("%s has no steering taint", n.Name)
		}
	}
}

func TestOnePerNodeWorkloadsTakeTurns(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 4})
	s.Deployment("shop/edge", 4, sim.Pods{OnePerNode: true})
	s.Budget("shop/edge", sim.Budget{MaxUnavailable: 4})
	s.policy.MaxSurge = rollout.Amount{Value: 3}
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)
	s.expectWrites(4, sim.Evict)
}
