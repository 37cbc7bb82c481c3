package rollout_test

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// The cases of where a pod can go.

func TestCaseZonalVolume(t *testing.T) {
	t.Parallel()
	// The volume is in zone a with workers-1, and its replacement lands in b.
	begin := func(t *testing.T, surge int, launches ...string) *story {
		s := newStory(t, sim.Group{Name: workers, Desired: 2, Zones: twoZones})
		s.policy.MaxSurge = rollout.Amount{Value: surge}
		s.StatefulSet("shop/db", 1, sim.Pods{On: onFirst, Storage: sim.ZonalVolume})
		s.landIn(launches...)
		s.roll(sim.Image{})
		s.expectWait("no_room", "pod shop/db-0", "out of reach of volume")
		s.throughout("nothing is evicted while zone a has no new node", func() bool {
			return s.Evictions("shop/db") == 0 ||
				slices.ContainsFunc(s.Instances(), func(i sim.Instance) bool { return i.Zone == sim.ZoneA && i.Launch.Version == 2 && i.Joined })
		})
		return s
	}
	scenario(t, "a second launch lands in a", func(t *testing.T) {
		s := begin(t, 2, sim.ZoneB)
		s.endsAs(rollout.Succeeded)
		s.expectWrites(1, sim.Evict)
		s.expectNothingOwed()
	})
	scenario(t, "zone a has no capacity", func(t *testing.T) {
		s := begin(t, 2, slices.Repeat([]string{sim.ZoneB}, 10)...)
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "no_room", "1 more m6i.xlarge instance in "+sim.ZoneA)
		s.expectWrites(0, sim.Evict)
	})
	scenario(t, "no second launch is approved", func(t *testing.T) {
		s := begin(t, 1, sim.ZoneB)
		s.endsAs(rollout.Partial)
		s.expectWrites(0, sim.Evict)
		// The held node's replacement is not wasted: the other node takes it over.
		s.expectWrites(1, sim.EnterStandby)
		s.expectNothingOwed()
	})
}

func TestCaseFragmented(t *testing.T) {
	t.Parallel()
	// The replacement and one other node each have room for half of the pod.
	for says, c := range map[string]struct {
		machine sim.Machine
		pod     sim.Pods
	}{
		"2 short of CPU":    {sim.Machine{CPU: 1000}, sim.Pods{CPU: 2000}},
		"2 short of memory": {sim.Machine{Memory: 1000}, sim.Pods{Memory: 2000}},
	} {
		scenario(t, says, func(t *testing.T) {
			s := newStory(t, oneNode, sim.Group{Name: "other", Desired: 1, Machine: c.machine})
			s.Deployment("shop/big", 1, c.pod)
			s.Change(workers, func(g *sim.Group) { g.Machine = c.machine })
			s.rollWorkers()
			s.expectWait("no_room", "pod shop/big", says, "would not help")
			s.endsAs(rollout.Partial)
			s.expectWrites(0, sim.Evict)
		})
	}
	scenario(t, "it moves once one node has room", func(t *testing.T) {
		s := newStory(t, oneNode, sim.Group{Name: "other", Desired: 1})
		s.Deployment("shop/filler", 3, sim.Pods{CPU: 1000, On: []string{"other-1"}})
		s.Deployment("shop/big", 1, sim.Pods{CPU: 2000})
		s.shrinkTo(1000)
		s.rollWorkers()
		s.expectWait("no_room", "2000m CPU")
		s.runFor(10 * time.Minute)
		s.expectWrites(0, sim.Evict)
		s.Scale("shop/filler", 2)
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "there is room, and its host port is taken", func(t *testing.T) {
		s := newStory(t, oneNode, sim.Group{Name: "other", Desired: 1})
		s.Deployment("edge/proxy", 2, sim.Pods{CPU: 2000, HostPort: 443})
		s.shrinkTo(1000)
		s.rollWorkers()
		s.expectWait("no_room", "port")
		s.endsAs(rollout.Partial)
		s.expectWrites(0, sim.Evict)
	})
}

func TestCaseHardSpread(t *testing.T) {
	t.Parallel()
	byHost := sim.Spread{Over: corev1.LabelHostname}
	scenario(t, "the last pod would have no node", func(t *testing.T) {
		s := newStory(t)
		s.Deployment("shop/web", 4, sim.Pods{Spread: byHost})
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "hard_spread", "pod shop/web", "nodeTaintsPolicy: Honor")
		s.endsAs(rollout.Partial)
		s.expectWrites(0)
	})
	scenario(t, "the remedy works", func(t *testing.T) {
		s := newStory(t)
		s.Deployment("shop/web", 4, sim.Pods{Spread: byHost})
		s.roll(sim.Image{})
		s.runFor(time.Minute)
		s.Delete("shop/web")
		s.Deployment("shop/web-v2", 4, sim.Pods{Spread: sim.Spread{Over: corev1.LabelHostname, HonorTaints: true}})
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "a scale-up after the plan brings it about", func(t *testing.T) {
		s := newStory(t)
		s.Deployment("shop/web", 2, sim.Pods{Spread: byHost})
		s.roll(sim.Image{})
		s.untilStep("workers-1", rollout.Proving)
		s.Scale("shop/web", 4)
		s.untilStep("workers-1", rollout.Held)
		s.expectBlocker("workers-1", "no_room", "nodeTaintsPolicy: Honor")
		expectEqual(s, "its pods", s.node("workers-1").PodsLeft, 2)
		s.endsAs(rollout.Partial)
	})
	for name, c := range map[string]struct {
		replicas int
		spread   sim.Spread
	}{
		"one pod a node":      {3, byHost},
		"a skew that is wide": {6, sim.Spread{Over: corev1.LabelHostname, MaxSkew: 2}},
		"over zones":          {9, sim.Spread{Over: corev1.LabelTopologyZone}},
	} {
		scenario(t, name+" is no blocker", func(t *testing.T) {
			s := newStory(t, sim.Group{Name: workers, Desired: 3, Zones: threeZones})
			s.Deployment("shop/web", c.replicas, sim.Pods{Spread: c.spread})
			s.roll(sim.Image{})
			expectEqual(s, "the blockers", s.r.Blockers(), nil)
			s.endsAs(rollout.Succeeded)
		})
	}
	scenario(t, "full nodes drain together under a spread over zones", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Desired: 6, Zones: threeZones})
		s.policy.MaxSurge = rollout.Amount{Value: 4}
		s.Deployment("shop/web", 12, sim.Pods{CPU: 1500, Spread: sim.Spread{Over: corev1.LabelTopologyZone}})
		s.Budget("shop/web", sim.Budget{MaxUnavailable: 5})
		s.roll(sim.Image{})
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "and under one over hostnames that honours taints", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Desired: 5})
		s.policy.MaxSurge = rollout.Amount{Value: 4}
		s.Deployment("shop/web", 11, sim.Pods{CPU: 1200, Spread: sim.Spread{Over: corev1.LabelHostname, HonorTaints: true}})
		s.Budget("shop/web", sim.Budget{MaxUnavailable: 5})
		s.roll(sim.Image{})
		s.endsAs(rollout.Succeeded)
	})
}

func TestCaseMovesOnce(t *testing.T) {
	t.Parallel()
	for name, g := range map[string]sim.Group{"plain": {}, "load-balanced": {LoadBalancers: []string{edge}}} {
		scenario(t, "three roomy nodes, "+name, func(t *testing.T) {
			g.Name, g.Desired = workers, 3
			s := newStory(t, g)
			s.Deployment("shop/web", 6, sim.Pods{})
			s.StatefulSet("shop/db", 3, sim.Pods{Storage: sim.ZonalVolume})
			s.roll(sim.Image{})
			s.endsAs(rollout.Succeeded)
			expectEqual(s, "the evictions", []int{s.Evictions("shop/web"), s.Evictions("shop/db")}, []int{6, 3})
		})
	}
	scenario(t, "a full fleet, two nodes at a time", func(t *testing.T) {
		s := shop(t)
		s.roll(sim.Image{})
		widest := 0
		s.until("the end", func() bool {
			widest = max(widest, s.r.Tally().InFlight)
			return s.r.State.Ended()
		})
		s.endsAs(rollout.Succeeded)
		expectEqual(s, "the most nodes in flight", widest, 2)
		s.expectWrites(36, sim.Evict)
		s.expectWrites(6, sim.Terminate)
		s.expectWrites(0, sim.SetDesired, sim.SetMax, sim.ExitStandby)
		s.expectLowestReady("shop/app-0", 2)
		s.expectVersion(2)
	})
}
