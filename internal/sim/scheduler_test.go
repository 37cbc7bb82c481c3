package sim_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestScheduler(t *testing.T) {
	t.Parallel()
	onSecond := []string{"g-2"}
	secondReplica := func(w *sim.World) { w.Scale(app, 2) }
	filler := func(p sim.Pods) func(*sim.World) {
		p.On = onSecond
		return func(w *sim.World) { w.BarePod("shop/filler", p) }
	}
	for name, c := range map[string]struct {
		pods  sim.Pods
		scene func(*sim.World)
		lands string
	}{
		"room":                           {lands: "g-2"},
		"cpu":                            {pods: sim.Pods{CPU: 2000}, scene: filler(sim.Pods{CPU: 2001})},
		"exact fit":                      {pods: sim.Pods{CPU: 2000}, scene: filler(sim.Pods{CPU: 2000}), lands: "g-2"},
		"memory":                         {pods: sim.Pods{Memory: 9000}, scene: filler(sim.Pods{Memory: 9000})},
		"pod count":                      {scene: func(w *sim.World) { w.Deployment("shop/filler", 58, sim.Pods{CPU: 1, On: onSecond}) }},
		"taint":                          {scene: func(w *sim.World) { w.Taint("g-2", "gpu") }},
		"not ready":                      {scene: func(w *sim.World) { w.SetReady("g-2", false) }},
		"soft taint":                     {scene: func(w *sim.World) { w.Mark("g-2", fleet.Steer) }, lands: "g-2"},
		"tolerates cordon":               {pods: sim.Pods{Tolerations: sim.TolerateAll()}, lands: "g-1"},
		"selector":                       {pods: sim.Pods{NodeSelector: map[string]string{"topology.kubernetes.io/zone": sim.ZoneA}}},
		"volume zone":                    {pods: sim.Pods{Storage: sim.ZonalVolume}},
		"host port":                      {pods: sim.Pods{HostPort: 443}, scene: filler(sim.Pods{HostPort: 443})},
		"another host port":              {pods: sim.Pods{HostPort: 443}, scene: filler(sim.Pods{HostPort: 80}), lands: "g-2"},
		"spread, even":                   {pods: sim.Pods{Spread: sim.Spread{Over: hostname}}, lands: "g-2"},
		"spread, with a cordoned domain": {pods: sim.Pods{Spread: sim.Spread{Over: hostname}}, scene: secondReplica},
		"spread, wide enough":            {pods: sim.Pods{Spread: sim.Spread{Over: hostname, MaxSkew: 2}}, scene: secondReplica, lands: "g-2"},
		"spread that honours taints":     {pods: sim.Pods{Spread: sim.Spread{Over: hostname, HonorTaints: true}}, scene: secondReplica, lands: "g-2"},
		"spread over a missing label":    {pods: sim.Pods{Spread: sim.Spread{Over: "rack"}}},
		"anti-affinity":                  {pods: sim.Pods{OnePerNode: true}, scene: secondReplica},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world()
			c.pods.On = onFirst
			w.StatefulSet(app, 1, c.pods)
			if c.scene != nil {
				c.scene(w)
			}
			mark(t, w, "g-1", fleet.Cordon)
			ok(t, evict(t, w, 0))
			w.Advance(time.Minute)
			pods := w.Pods(app)
			successor := pods[len(pods)-1]
			equal(t, successor.Node, c.lands)
			equal(t, successor.Unschedulable != "", c.lands == "")
			if c.lands == "" {
				harmed(t, w, "pod unschedulable: shop/app-0")
			}
		})
	}
}

func TestSteeringOutranksFreeRoom(t *testing.T) {
	t.Parallel()
	w := world()
	w.Deployment(app, 1, sim.Pods{On: []string{"g-2"}})
	mark(t, w, "g-1", fleet.Steer)
	w.Scale(app, 2)
	equal(t, w.Pods(app)[1].Node, "g-2")
}
