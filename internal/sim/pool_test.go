package sim_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func pooled(settings fleet.PoolSettings) *sim.World {
	w := sim.New(sim.Options{})
	w.AddGroup(sim.Group{Name: "g", Desired: 1, WarmPool: true, Pool: settings})
	return w
}

func TestEmptyingAPoolKillsThePodsOfAMemberThatJoined(t *testing.T) {
	t.Parallel()
	w := pooled(fleet.PoolSettings{MaxPrepared: -1, State: "Running"})
	w.JoinFromPool("g-2")
	w.Deployment("shop/web", 1, sim.Pods{On: []string{"g-2"}})
	ok(t, w.SetWarmPool(t.Context(), "g", fleet.PoolSettings{}))
	w.Advance(time.Hour)
	equal(t, w.Warmed(), nil)
	harmed(t, w, "pod killed: shop/web-1")
}

func TestAMemberThatJoinedKeepsItsNodeWhenItIsDrawn(t *testing.T) {
	t.Parallel()
	w := pooled(fleet.PoolSettings{MaxPrepared: -1, State: "Running"})
	w.JoinFromPool("g-2")
	w.Resize("g", 2)
	w.Advance(time.Hour)
	members(t, w.Cloud, "1a v1 InService", "2a v1 InService")
	equal(t, len(w.Snapshot().Nodes), 2)
}

func TestAReusedInstanceJoinsAsANewNode(t *testing.T) {
	t.Parallel()
	w := pooled(fleet.PoolSettings{Reuse: true})
	w.Resize("g", 2)
	w.Advance(time.Hour)
	before := w.Node("g-2")
	ok(t, w.Terminate(t.Context(), before.InstanceID, true))
	w.Advance(time.Hour)
	equal(t, len(w.Snapshot().Nodes), 1)

	w.Resize("g", 2)
	w.Advance(time.Hour)
	after := w.Node("g-2")
	equal(t, after.InstanceID == before.InstanceID && after.UID != before.UID && after.Ready, true)
}

func TestAPoolHeedsSuspendedProcesses(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 1, WarmPool: true, Suspended: []string{fleet.ProcessLaunch, fleet.ProcessTerminate}})
	for _, least := range []int{0, 3} {
		ok(t, c.SetWarmPool(t.Context(), "g", fleet.PoolSettings{MinSize: least}))
		c.Advance(time.Hour)
		equal(t, len(c.Warmed()), 1)
	}
}
