package sim_test

import (
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// autoscaled has two outdated nodes, with the autoscaler's pod on g-1.
func autoscaled(a sim.Autoscaler, g sim.Group) *sim.World {
	w := sim.New(sim.Options{})
	g.Name, g.Desired, g.Max = "g", 2, 9
	w.AddGroup(g)
	w.Publish("g", sim.Image{})
	w.SetSwitches(sim.Switches{Autoscaler: a})
	return w
}

func TestSwitchAutoscalerWritesAStaleSize(t *testing.T) {
	t.Parallel()
	for _, scene := range []struct {
		stale bool
		after time.Duration
		want  int
	}{{false, 50 * time.Second, 6}, {true, 50 * time.Second, 3}, {true, time.Minute, 6}} {
		w := autoscaled(sim.Autoscaler{Runs: true, Stale: scene.stale}, sim.Group{})
		ok(t, w.SetDesired(t.Context(), "g", 5))
		w.Advance(scene.after)
		w.ScaleUp("g", 1)
		equal(t, w.Resizings(), []sim.Resizing{{At: w.Now(), Group: "g", From: 5, To: scene.want}})
		equal(t, len(w.Harms()) > 0, scene.want < 5)
	}
}

func TestSwitchAutoscalerRemovesIdleNodes(t *testing.T) {
	t.Parallel()
	const busy, old, fresh = "1a v1 InService", "2a v1 InService", "3a v2 InService"
	for a, want := range map[sim.Autoscaler][]string{
		{Runs: true}:                           {busy, old, fresh},
		{RemovesOld: true}:                     {busy, fresh},
		{RemovesNew: true}:                     {busy, old},
		{RemovesOld: true, RemovesNew: true}:   {busy},
		{RemovesOld: true, IdleFor: time.Hour}: {busy, old, fresh},
	} {
		w := autoscaled(a, sim.Group{})
		w.Resize("g", 3)
		w.Advance(10 * time.Minute)
		members(t, w.Cloud, want...)
		equal(t, w.Group("g").Desired, len(want))
		harmed(t, w)
	}
}

func TestTheAutoscalerHeedsTheAnnotationUntilItHasTainted(t *testing.T) {
	t.Parallel()
	w := autoscaled(sim.Autoscaler{RemovesOld: true}, sim.Group{})
	idle := w.Instance("g-2").ID
	w.Mark("g-2", fleet.KeepFromScaleDown)
	w.Advance(time.Hour)
	w.Unmark("g-2", fleet.KeepFromScaleDown)
	w.Advance(71 * time.Second)
	equal(t, w.Node("g-2").BeingScaledDown(), true)
	members(t, w.Cloud, "1a v1 InService", "2a v1 InService")

	w.Mark("g-2", fleet.KeepFromScaleDown)
	w.Advance(4 * time.Second)
	members(t, w.Cloud, "1a v1 InService", "2a v1 Terminating")
	equal(t, w.Resizings(), []sim.Resizing{{At: w.Now(), Group: "g", From: 2, To: 1, Removed: idle}})
}

func TestTheAutoscalerKeepsTheMinimum(t *testing.T) {
	t.Parallel()
	w := autoscaled(sim.Autoscaler{RemovesOld: true}, sim.Group{Min: 2})
	w.Advance(time.Hour)
	equal(t, w.Node("g-2").BeingScaledDown(), false)
	equal(t, w.Resizings(), nil)
}

func TestRemovingANodeInStandbyCostsAnother(t *testing.T) {
	t.Parallel()
	w := autoscaled(sim.Autoscaler{RemovesOld: true}, sim.Group{})
	ok(t, w.EnterStandby(t.Context(), "g", w.Instance("g-2").ID))
	w.Advance(5 * time.Minute)
	members(t, w.Cloud, "3a v2 InService")
	equal(t, slices.Contains(texts(w.Harms()), "undrained instance ended by its group: g-1"), true)
}

func TestTheAutoscalerAddsNodesForPodsThatWouldFit(t *testing.T) {
	t.Parallel()
	w := autoscaled(sim.Autoscaler{Stale: true}, sim.Group{})
	w.Deployment("shop/huge", 1, sim.Pods{CPU: 9000})
	w.Deployment("shop/big", 4, sim.Pods{CPU: 3000})
	w.Advance(time.Hour)
	members(t, w.Cloud, "1a v1 InService", "2a v1 InService", "3a v2 InService", "4a v2 InService")
}

func TestTheAutoscalerActsOnlyWhileItsPodRuns(t *testing.T) {
	t.Parallel()
	w := autoscaled(sim.Autoscaler{RemovesOld: true}, sim.Group{})
	equal(t, w.Pods(sim.AutoscalerWorkload)[0].Name, "cluster-autoscaler-1")
	w.Crash(sim.AutoscalerWorkload, 1)
	revision := w.Revision()
	w.Advance(time.Hour)
	equal(t, w.Resizings(), nil)
	equal(t, w.Revision(), revision)

	w.SetSwitches(sim.Switches{})
	w.Advance(time.Hour)
	equal(t, w.Pods(sim.AutoscalerWorkload), nil)
	w.SetSwitches(sim.Switches{Autoscaler: sim.Autoscaler{RemovesOld: true}})
	w.Advance(time.Hour)
	equal(t, len(w.Resizings()), 1)
}
