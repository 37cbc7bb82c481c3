package rollout_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// The cases of how many replicas may be down.

func TestCaseNoBudget(t *testing.T) {
	t.Parallel()
	slow := sim.Pods{On: onFirst, Start: 3 * time.Minute}
	scenario(t, "two slow replicas on one node", func(t *testing.T) {
		s := newStory(t)
		s.Deployment("shop/web", 2, slow)
		s.LagCache(2 * time.Second)
		s.roll(sim.Image{})
		s.expectWait("one_at_a_time", "Deployment shop/web has no disruption budget")
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/web", 1)
	})
	scenario(t, "a StatefulSet on nodes that drain together", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Desired: 4})
		s.policy.MaxSurge = rollout.Amount{Value: 3}
		s.StatefulSet("shop/db", 4, sim.Pods{Start: 3 * time.Minute})
		s.roll(sim.Image{})
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/db", 3)
	})
	scenario(t, "the only replica that is ready stays", func(t *testing.T) {
		s := newStory(t, oneNode, sim.Group{Name: "other", Desired: 1})
		s.Deployment("shop/web", 2, sim.Pods{On: []string{"other-1", "workers-1"}})
		s.Crash("shop/web", 1)
		s.rollWorkers()
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "last_ready", "the only ready replica of Deployment shop/web")
		s.expectWrites(0, sim.Evict)
	})
}

func TestCaseSingleton(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/wiki", 1, sim.Pods{})
	s.StatefulSet("shop/db", 1, sim.Pods{Storage: sim.ZonalVolume})
	s.Budget("shop/db", sim.Budget{MaxUnavailable: 1})
	s.Deployment("shop/web", 2, sim.Pods{})
	s.roll(sim.Image{})
	said := map[string]bool{}
	for _, w := range s.r.Impact.Workloads {
		said[w.Name] = w.Downtime
	}
	expectEqual(s, "what the plan says will be down", said, map[string]bool{"wiki": true, "db": true, "web": false})
	s.endsAs(rollout.Succeeded)
	for name, down := range said {
		expectEqual(s, name+" was down", s.LowestReady("shop/"+name) == 0, down)
	}
	s.expectWrites(4, sim.Evict)
}

func TestCaseTightBudget(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T, replicas int, budget sim.Budget) *story {
		s := newStory(t)
		s.Deployment("shop/cart", replicas, sim.Pods{On: onFirst})
		s.Budget("shop/cart", budget)
		s.roll(sim.Image{})
		numbers := fmt.Sprintf("(%d of %[1]d ready, %[1]d required)", replicas)
		s.expectBlocker("workers-1", "tight_budget", "pod shop/cart-1", "budget shop/cart allows 0 disruptions "+numbers, "Add a replica")
		return s
	}
	scenario(t, "minAvailable of one", func(t *testing.T) { begin(t, 1, sim.Budget{MinAvailable: 1}).endsWithout("workers-1") })
	scenario(t, "maxUnavailable of none", func(t *testing.T) { begin(t, 3, sim.Budget{}).endsWithout("workers-1") })
	scenario(t, "a replica is added", func(t *testing.T) {
		s := begin(t, 1, sim.Budget{MinAvailable: 1})
		s.untilStep("workers-2", rollout.Replaced)
		s.Scale("shop/cart", 2)
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/cart", 1)
	})
	scenario(t, "it is tightened in mid-drain", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Deployment("shop/cart", 2, sim.Pods{})
		s.roll(sim.Image{})
		s.untilEvictions(1)
		s.Budget("shop/cart", sim.Budget{MinAvailable: 2})
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "tight_budget")
		s.expectInService("workers-1")
		expectEqual(s, "the evictions", s.Evictions("shop/cart"), 1)
	})
}

func TestCaseTwoBudgets(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T) *story {
		s := newStory(t)
		s.Deployment("shop/cart", 2, sim.Pods{On: onFirst})
		s.Budget("shop/one", sim.Budget{App: "cart", MaxUnavailable: 1})
		s.Budget("shop/two", sim.Budget{App: "cart", MaxUnavailable: 1})
		s.Budget("elsewhere/three", sim.Budget{App: "cart"})
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "two_budgets", "pod shop/cart-1", "budgets shop/one and shop/two select it")
		return s
	}
	scenario(t, "both stay", func(t *testing.T) { begin(t).endsWithout("workers-1") })
	scenario(t, "one is deleted", func(t *testing.T) {
		s := begin(t)
		s.runFor(5 * time.Minute)
		s.DeleteBudget("shop/two")
		s.endsAs(rollout.Succeeded)
	})
}

func TestCaseOperatorBudget(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T, refusals int) *story {
		s := newStory(t)
		s.StatefulSet("shop/db", 2, sim.Pods{})
		s.Budget("shop/db", sim.Budget{Operator: true, MaxUnavailable: 1})
		s.Webhook("shop/db", refusals)
		s.roll(sim.Image{})
		expectEqual(s, "the disruptions allowed", s.Snapshot().Budgets[0].Allowed, 0)
		expectEqual(s, "the blockers", s.r.Blockers(), nil)
		s.expectWait("eviction_refused", "pod shop/db-0", "admission webhook")
		return s
	}
	scenario(t, "the webhook refuses once", func(t *testing.T) {
		s := begin(t, 1)
		s.endsAs(rollout.Succeeded)
		s.expectLowestReady("shop/db", 1)
		s.expectWrites(0, sim.DeletePod)
	})
	scenario(t, "the webhook never gives way", func(t *testing.T) {
		s := begin(t, sim.Always)
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "eviction_refused", "admission webhook")
		s.expectLowestReady("shop/db", 2)
	})
}

func TestCaseCrashLoop(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T) *story {
		s := newStory(t)
		s.Deployment("shop/cart", 3, sim.Pods{On: onFirst, Crashing: true})
		s.Budget("shop/cart", sim.Budget{MaxUnavailable: 1})
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "failing_replicas", "(0 of 3 ready, 2 required)", "CrashLoopBackOff", "AlwaysAllow")
		return s
	}
	scenario(t, "nothing is done", func(t *testing.T) { begin(t).endsWithout("workers-1") })
	scenario(t, "the remedy works, and the image is not blamed", func(t *testing.T) {
		s := begin(t)
		s.runFor(5 * time.Minute)
		s.Budget("shop/cart", sim.Budget{MaxUnavailable: 1, AlwaysAllow: true})
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "the replica that crashes is on another node", func(t *testing.T) {
		s := newStory(t, oneNode, sim.Group{Name: "other", Desired: 1})
		s.Deployment("shop/cart", 2, sim.Pods{On: []string{"other-1", "workers-1"}})
		s.Budget("shop/cart", sim.Budget{MaxUnavailable: 1})
		s.Crash("shop/cart", 1)
		s.rollWorkers()
		s.expectBlocker("workers-1", "failing_replicas", "pod shop/cart-1 is in CrashLoopBackOff", "Fix the failing replicas")
		s.runFor(5 * time.Minute)
		s.Crash("shop/cart", 0)
		s.endsAs(rollout.Succeeded)
	})
}
