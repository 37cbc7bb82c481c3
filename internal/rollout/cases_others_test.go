package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// The cases of other people and programs that have a say in a group.

func TestCaseProtected(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T) *story {
		s := newStory(t)
		s.Protect("workers-1", true)
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "protected", "scale-in protection", "override", "skip")
		s.untilStep("workers-2", rollout.Replaced)
		expectEqual(s, "it needs attention", s.r.NeedsAttention(), true)
		return s
	}
	scenario(t, "nobody chooses", func(t *testing.T) { begin(t).endsWithout("workers-1") })
	scenario(t, "a person has it replaced", func(t *testing.T) {
		s := begin(t)
		s.override("workers-1", "protected")
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "a person skips it", func(t *testing.T) {
		s := begin(t)
		s.skip("workers-1")
		s.runFor(time.Minute)
		expectEqual(s, "the summary", s.r.Summary(), "Partly done: 1 of 2 nodes replaced, 1 skipped")
		s.expectInService("workers-1")
	})
	scenario(t, "the protection is removed", func(t *testing.T) {
		s := begin(t)
		s.Protect("workers-1", false)
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "it is protected just before its termination", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Deployment("shop/web", 1, sim.Pods{})
		s.roll(sim.Image{})
		s.untilStep("workers-1", rollout.Verifying)
		s.Protect("workers-1", true)
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "protected")
		s.expectWrites(0, sim.Terminate)
	})
}

func TestCaseLifecycleHook(t *testing.T) {
	t.Parallel()
	for name, g := range map[string]sim.Group{
		"ten minutes":               {TerminationHook: 10 * time.Minute},
		"then retained":             {TerminationHook: 10 * time.Minute, Retain: true},
		"retained, after decrement": {TerminationHook: 10 * time.Minute, Retain: true, LoadBalancers: []string{edge}},
		"two days":                  {TerminationHook: 48 * time.Hour},
	} {
		scenario(t, name, func(t *testing.T) {
			g.Name, g.Desired = workers, 2
			s := newStory(t, g)
			s.roll(sim.Image{})
			s.untilStep("workers-1", rollout.Departing)
			s.runFor(5 * time.Minute)
			s.expectWait("shutting_down", "Terminating:Wait", "lifecycle hook")
			s.expectStep("workers-2", rollout.Departing)
			s.endsAs(rollout.Succeeded)
			s.expectWrites(2, sim.Terminate)
			for _, node := range s.Snapshot().Nodes {
				if s.r.Node(node.InstanceID) != nil && !node.Cordoned() {
					t.Errorf("%s is still running, and takes pods again", node.Name)
				}
			}
		})
	}
}

func TestCaseOthersAtWork(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		begin      func(*sim.Group)
		code, says string
	}{
		"an instance refresh": {func(g *sim.Group) { g.Refreshing = true }, "instance_refresh", "instance refresh"},
		"a stack update":      {func(g *sim.Group) { g.StackStatus = "UPDATE_IN_PROGRESS" }, "stack_update", "stack nodes is UPDATE_IN_PROGRESS"},
		"a stack's rollback":  {func(g *sim.Group) { g.StackStatus = "UPDATE_ROLLBACK_IN_PROGRESS" }, "stack_update", "ROLLBACK"},
		"an unreadable stack": {func(g *sim.Group) { g.StackDenied = true }, "stack_unknown", "cloudformation:DescribeStacks"},
		"Launch suspended":    {func(g *sim.Group) { g.Suspended = append(g.Suspended, fleet.ProcessLaunch) }, "process_suspended", "Launch process"},
		"Terminate suspended": {func(g *sim.Group) { g.Suspended = append(g.Suspended, fleet.ProcessTerminate) }, "process_suspended", "Terminate process"},
	} {
		owned := sim.Group{Name: workers, Desired: 2, Stack: "nodes"}
		scenario(t, name+" before the plan", func(t *testing.T) {
			s := newStory(t, owned)
			s.Change(workers, c.begin)
			s.roll(sim.Image{})
			s.expectBlocker("workers-1", c.code, c.says)
			s.endsAs(rollout.Partial)
			s.expectBlocker("workers-2", c.code, c.says)
			s.expectWrites(0)
		})
		scenario(t, name+" for a while in mid-drain", func(t *testing.T) {
			s := newStory(t, owned)
			s.Deployment("shop/web", 2, sim.Pods{})
			s.roll(sim.Image{})
			s.untilEvictions(1)
			s.Change(workers, c.begin)
			s.expectWait(c.code, c.says)
			s.runFor(10 * time.Minute)
			s.expectWrites(0, sim.Terminate)
			s.Change(workers, func(g *sim.Group) {
				g.Refreshing, g.StackStatus, g.StackDenied, g.Suspended = false, "UPDATE_COMPLETE", false, []string{fleet.ProcessRebalance}
			})
			s.endsAs(rollout.Succeeded)
		})
	}
}

func TestCaseTerraformApply(t *testing.T) {
	t.Parallel()
	bounds := func(least, most int) func(*story) {
		return func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.Min, g.Max = least, most })
			s.before[0].Min, s.before[0].Max = least, most
		}
	}
	for says, change := range map[string]func(*story){
		"resumed AZRebalance": func(s *story) { s.Resume(workers, fleet.ProcessRebalance) },
		"from 0-4 to 0-9":     bounds(0, 9),
		"from 0-4 to 2-2":     bounds(2, 2),
		"out of standby": func(s *story) {
			expectEqual(s, "the error", s.ExitStandby(s.t.Context(), workers, s.node("workers-1").InstanceID), nil)
			s.before[0].Desired++
		},
	} {
		scenario(t, says, func(t *testing.T) {
			s := newStory(t)
			s.roll(sim.Image{})
			s.untilStep("workers-1", rollout.Proving)
			s.runFor(10 * time.Second)
			change(s)
			s.expectPause(says)
			s.say(rollout.Resume)
			s.endsAs(rollout.Succeeded)
		})
	}
	scenario(t, "it resets a maximum that noderoll had raised", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Min: 2, Max: 2, Desired: 2, LoadBalancers: []string{edge}})
		s.roll(sim.Image{})
		s.untilWrite(sim.SetMax)
		s.FailLaunches(workers, "not yet")
		s.untilStep("workers-1", rollout.Proving)
		s.Change(workers, func(g *sim.Group) { g.Max, g.LaunchError = 2, "" })
		s.expectPause("group workers", "maximum")
		s.say(rollout.Resume)
		s.endsAs(rollout.Succeeded)
		s.expectNoGap()
	})
}

func TestCaseReverted(t *testing.T) {
	t.Parallel()
	for name, g := range map[string]sim.Group{"plain": {}, "load-balanced": {LoadBalancers: []string{edge}}} {
		scenario(t, name, func(t *testing.T) {
			g.Name, g.Desired = workers, 2
			s := newStory(t, g)
			s.Deployment("shop/web", 4, sim.Pods{})
			s.roll(sim.Image{})
			s.untilEvictions(1)
			s.Revert(workers)
			s.expectPause("version 1")
			s.untilStep("workers-1", rollout.Queued)
			s.expectInService("workers-1")

			if next := s.plan().Nodes; len(next) != 1 || next[0].Name != "workers-3" {
				t.Fatalf("the next plan should take the new node: %+v", next)
			}
			s.say(rollout.Approve)
			s.endsAs(rollout.Succeeded)
			s.expectAsBefore()
		})
	}
}
