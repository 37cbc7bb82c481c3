package act_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// Each case is an action that was right when it was decided, and what then changed.
func TestFreshChecksStopWhatIsNoLongerSafe(t *testing.T) {
	t.Parallel()
	terminate := func(w *sim.World) rollout.Action {
		w.Cordon("workers-1")
		return rollout.Action{Kind: rollout.Terminate, Group: "workers", InstanceID: w.Instance("workers-1").ID, Node: w.Node("workers-1").NodeRef}
	}
	decrement := func(w *sim.World) rollout.Action {
		a := terminate(w)
		a.Decrement = true
		return a
	}
	nodeless := func(w *sim.World) rollout.Action {
		w.Publish("workers", sim.Image{})
		w.Resize("workers", 3)
		return rollout.Action{Kind: rollout.Terminate, Group: "workers", InstanceID: w.Instance("workers-3").ID, Siblings: []string{w.Instance("workers-2").ID}}
	}
	lowerMax := func(*sim.World) rollout.Action {
		return rollout.Action{Kind: rollout.SetMax, Group: "workers", From: 4, To: 2}
	}
	lowerDesired := func(w *sim.World) rollout.Action {
		w.Change("workers", func(g *sim.Group) { g.Suspended, g.Desired = []string{fleet.ProcessLaunch}, 3 })
		return rollout.Action{Kind: rollout.LowerDesired, Group: "workers", From: 3, To: 2}
	}
	raiseDesired := func(*sim.World) rollout.Action {
		return rollout.Action{Kind: rollout.RaiseDesired, Group: "workers", From: 2, To: 3}
	}
	emptyPool := func(w *sim.World) rollout.Action {
		w.Change("workers", func(g *sim.Group) { g.WarmPool = true })
		change := rollout.PoolChange{From: w.Group("workers").WarmPool.PoolSettings, To: fleet.PoolSettings{State: "Stopped"}}
		return rollout.Action{Kind: rollout.SetWarmPool, Group: "workers", Pool: &change}
	}
	abandon := func(w *sim.World) rollout.Action {
		w.BarePod("shop/stuck", sim.Pods{On: []string{"workers-1"}})
		a := terminate(w)
		a.Abandoned = []fleet.PodRef{w.Pods("shop/stuck")[0].PodRef}
		return a
	}
	for name, c := range map[string]struct {
		decide func(*sim.World) rollout.Action
		then   func(*sim.World)
	}{
		"a pod arrives":           {terminate, func(w *sim.World) { w.BarePod("shop/late", sim.Pods{On: []string{"workers-1"}}) }},
		"it is uncordoned":        {terminate, func(w *sim.World) { w.Unmark("workers-1", fleet.Cordon) }},
		"the check gets no reply": {terminate, func(w *sim.World) { w.Inject(sim.Fault{Call: sim.ConfirmEmpty, Mishap: sim.LoseRequest}) }},
		"it was decremented":      {decrement, func(w *sim.World) { w.ScaleDown("workers-1") }},
		"it joins after all":      {nodeless, func(w *sim.World) { w.Advance(2 * time.Minute) }},
		"no sibling has a Node":   {nodeless, func(w *sim.World) { w.DeleteNode("workers-2") }},
		"the group grows":         {lowerMax, func(w *sim.World) { w.Resize("workers", 3) }},
		"its owner sets a max":    {lowerMax, func(w *sim.World) { w.Change("workers", func(g *sim.Group) { g.Max = 9 }) }},
		"launches are resumed":    {lowerDesired, func(w *sim.World) { w.Resume("workers", fleet.ProcessLaunch) }},
		"someone raises it first": {raiseDesired, func(w *sim.World) { w.Resize("workers", 4) }},
		"the pool is deleted":     {emptyPool, func(w *sim.World) { w.Change("workers", func(g *sim.Group) { g.WarmPool = false }) }},
		"the pool is resized":     {emptyPool, func(w *sim.World) { w.Change("workers", func(g *sim.Group) { g.Pool.MinSize = 3 }) }},
		"another pod arrives":     {abandon, func(w *sim.World) { w.BarePod("shop/late", sim.Pods{On: []string{"workers-1"}}) }},
		"desired is raised":       {lowerDesired, func(w *sim.World) { w.Resize("workers", 4) }},
	} {
		for _, changes := range []bool{false, true} {
			w := sim.New(sim.Options{})
			w.AddGroup(sim.Group{Name: "workers", Desired: 2})
			a := c.decide(w)
			if changes {
				c.then(w)
			}
			err := act.Perform(t.Context(), w, w, a)
			if fleet.IsRefused(err) != changes || (len(w.Writes()) == 0) != changes {
				t.Errorf("%s is %t: error %v, writes %v", name, changes, err, w.Writes())
			}
		}
	}
}
