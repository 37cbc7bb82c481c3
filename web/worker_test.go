package web

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/demo"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/worker"
)

const tick = 100 * time.Millisecond

func quickWorld() *sim.World {
	return sim.New(sim.Options{Start: time.Now(), Timing: sim.Timing{
		React: tick, Boot: tick, Join: tick, Standby: tick, Shutdown: tick, Linger: tick, PodStart: tick, PodStop: tick,
	}})
}

// approvedOnTheModel returns a browser that has approved the plan for one outdated
// node, workers-1, and one more that a bare pod blocks, so that the rollout stays open.
func approvedOnTheModel(t *testing.T, setUp func(*sim.World)) (*sim.World, *browsertest.Browser) {
	w := quickWorld()
	w.AddGroup(sim.Group{Name: "workers", Desired: 2})
	w.BarePod("ops/shell", sim.Pods{On: []string{"workers-2"}})
	setUp(w)
	w.Publish("workers", sim.Image{})
	go w.FollowWallClock(t.Context())
	link := startWorkers(t, 5*tick, demo.Fleet{Targets: []worker.Target{{
		Name: sim.Cluster, Policy: rollout.DefaultPolicy(), Selector: fleet.AutoscalerTags(sim.Cluster), Cloud: w, Cluster: w,
	}}})
	b := browsertest.New(t)
	b.Open(link)
	b.Click("#attention a[href^='/rollouts/']")
	confirm(b, "#controls", rollout.Approve, "")
	return w, b
}

func confirm(b *browsertest.Browser, within string, verb rollout.Verb, reason string) {
	b.Click(within + " [data-action=" + string(verb) + "]")
	b.Type("dialog[open] [name=reason]", reason)
	b.Click("[data-confirm=" + string(verb) + "]")
	b.WaitUntil(`!document.querySelector("dialog[open]")`)
}

func rowOf(w *sim.World, node string) string { return "[data-instance=" + w.Instance(node).ID + "]" }

func TestBrowserOverridesABudgetOfARealWorker(t *testing.T) {
	t.Parallel()
	w, b := approvedOnTheModel(t, func(w *sim.World) {
		w.Deployment("shop/cart", 1, sim.Pods{On: []string{"workers-1"}})
		w.Budget("shop/cart", sim.Budget{MinAvailable: 1})
	})
	const budget = "[data-blocker=tight_budget]"
	row := rowOf(w, "workers-1")
	b.WaitText("#rollout[data-state=running] "+budget, "Deadline in")
	b.Click(budget + " [data-action=override]")
	b.WaitText("dialog h2", "pod shop/"+w.Pods("shop/cart")[0].Name+" on node workers-1")
	b.WaitText("dialog", "past its disruption budgets")
	b.Click("[data-cancel]")
	if writes := w.Writes(sim.Evict, sim.DeletePod, sim.Terminate); len(writes) > 0 {
		t.Fatalf("before the override: %v", writes)
	}

	confirm(b, budget, rollout.Override, "its owner agreed")
	b.WaitText("#choices", "Reason: its owner agreed")
	b.Wait(row + "[data-step=replaced]")
	confirm(b, "[data-blocker=bare_pod]", rollout.Skip, "")
	b.WaitText("#rollout[data-state=partial]", "1 of 2 nodes replaced, 1 skipped")
	if deleted := w.Writes(sim.DeletePod); len(deleted) != 1 || len(w.Pods("ops/shell")) != 1 || len(w.Harms()) > 0 {
		t.Errorf("deleted %v, with the harms %v", deleted, w.Harms())
	}
}

func TestBrowserSkipsAndRetriesANodeOfARealWorker(t *testing.T) {
	t.Parallel()
	w, b := approvedOnTheModel(t, func(w *sim.World) { w.Job("data/report", sim.Pods{On: []string{"workers-1"}}) })
	row := rowOf(w, "workers-1")
	b.WaitText(row+"[data-step=draining]", "Cordoned")
	b.WaitText("#waits", "data/report")
	confirm(b, "#waits", rollout.Skip, "the report is due")
	b.WaitText(row+"[data-step=skipped]", "Skipped by local admin")
	b.WaitText("#choices", "Reason: the report is due")
	if marks := w.Node("workers-1").Marks; marks.Has(fleet.Cordon) || w.Instance("workers-1").Lifecycle != fleet.InService || w.Evictions("data/report") > 0 {
		t.Errorf("the skipped node has the marks %v, and is %s", marks, w.Instance("workers-1").Lifecycle)
	}

	w.Delete("data/report")
	confirm(b, row, rollout.Retry, "")
	b.Wait(row + "[data-step=replaced]")
	if size := w.Group("workers").Desired; size != 2 || len(w.Harms()) > 0 {
		t.Errorf("the group has the size %d, with the harms %v", size, w.Harms())
	}
}
