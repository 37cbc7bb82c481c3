package sim_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestADeletionNeedsTheKubelet(t *testing.T) {
	t.Parallel()
	w := world()
	w.BarePod(app, sim.Pods{On: onFirst})
	ok(t, evict(t, w, 0))
	w.SetReady("g-1", false)
	w.Advance(time.Hour)
	equal(t, len(w.Pods(app)), 1)
	w.SetReady("g-1", true)
	equal(t, len(w.Pods(app)), 0)
}

func TestPodsOfANodeThatStaysSilentAreReplaced(t *testing.T) {
	t.Parallel()
	w := world()
	w.Deployment(app, 1, sim.Pods{On: onFirst})
	w.Deployment("shop/tolerant", 1, sim.Pods{On: onFirst, Tolerations: sim.TolerateAll()})
	for range 2 {
		w.SetReady("g-1", true)
		w.SetReady("g-1", false)
		w.Advance(4 * time.Minute)
		equal(t, w.Pods(app)[0].Deleting, false)
	}
	w.Advance(2 * time.Minute)
	equal(t, []bool{w.Pods(app)[0].Deleting, w.Pods(app)[1].Ready, w.Pods("shop/tolerant")[0].Deleting}, []bool{true, true, false})
}

func TestAPodGoesOnceItsFinalizerIsCleared(t *testing.T) {
	t.Parallel()
	w := world()
	w.BarePod(app, sim.Pods{Finalizer: "example.com/backup"})
	ok(t, evict(t, w, 0))
	w.Advance(time.Hour)
	equal(t, len(w.Pods(app)), 1)
	w.ClearFinalizers(app)
	equal(t, len(w.Pods(app)), 0)
}

func TestAnOperatorGivesWayOnceADrainBegins(t *testing.T) {
	t.Parallel()
	w := world()
	w.StatefulSet(app, 3, sim.Pods{On: onFirst})
	w.Budget(app, sim.Budget{Operator: true, MaxUnavailable: 1})
	w.Webhook(app, 1)
	refused(t, evict(t, w, 0), "admission webhook")
	refused(t, evict(t, w, 0), "disruption budget")
	w.Cordon("g-1")
	refused(t, evict(t, w, 1), "admission webhook")
	ok(t, evict(t, w, 0))
}

func TestJobsKeepArrivingWhereTheyMay(t *testing.T) {
	t.Parallel()
	w := world()
	w.CronJob(app, 2*time.Minute, sim.Pods{RunsFor: 5 * time.Minute})
	w.Advance(time.Hour)
	w.Cordon("g-1")
	w.Advance(7 * time.Minute)
	running := map[string]int{}
	for _, p := range w.Pods(app) {
		if !p.Finished() {
			running[p.Node]++
		}
	}
	equal(t, running, map[string]int{"g-2": 3})
	w.Delete(app)
	w.Advance(time.Hour)
	equal(t, len(w.Pods(app)), 0)
}

func TestANameIsReusedOnlyOnceItsMachineIsOff(t *testing.T) {
	t.Parallel()
	w := world()
	old := w.Node("g-1")
	w.NameNextNodes("g-1", "custom.internal")
	w.Resize("g", 3)
	w.Advance(5 * time.Minute)
	equal(t, w.Node("custom.internal").Labels[hostname], "custom.internal")
	w.Kill("g-1")
	w.Advance(5 * time.Minute)
	namesake := w.Node("g-1")
	equal(t, []bool{namesake.UID == old.UID, namesake.InstanceID == old.InstanceID}, []bool{false, false})
}

func TestAKubeletAdoptsTheNodeThatHasItsName(t *testing.T) {
	t.Parallel()
	w := world()
	mark(t, w, "g-1", fleet.Cordon)
	old := w.Node("g-1")
	w.KeepNode("g-1")
	w.NameNextNodes("g-1")
	w.Kill("g-1")
	w.Advance(45 * time.Second)
	equal(t, w.Node("g-1").Ready, false)
	w.Advance(time.Hour)
	equal(t, w.Node("g-1"), old)
	equal(t, w.Instance("g-1").ID == old.InstanceID, false)
}

func TestAServiceSendsConnectionsThroughEveryNode(t *testing.T) {
	t.Parallel()
	w := world()
	w.Service(app, false)
	mark(t, w, "g-1", fleet.LeaveLoadBalancers)
	w.Advance(sim.ServiceDraining + time.Minute)
	for _, node := range []string{"g-1", "g-2"} {
		ok(t, w.Terminate(t.Context(), w.Instance(node).ID, false))
	}
	w.Advance(5 * time.Minute)
	harmed(t, w, "connections cut: g-2 in shop-app")
}
