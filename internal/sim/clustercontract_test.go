package sim_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/contract"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestClusterContract(t *testing.T) {
	t.Parallel()
	contract.Cluster(t, func(t *testing.T) contract.ClusterRig {
		t.Parallel()
		w := sim.New(sim.Options{Timing: sim.Timing{PodStart: sim.Forever, PodStop: contract.Grace}})
		w.AddGroup(sim.Group{Name: "g", Desired: 1})
		return clusterRig{w}
	})
}

// clusterRig has the node g-1 and the namespace shop.
type clusterRig struct{ w *sim.World }

func (r clusterRig) Adapter() contract.ClusterAdapter { return r.w }
func (r clusterRig) Now() time.Time                   { return r.w.Now() }
func (r clusterRig) Tick()                            { r.w.Advance(time.Second) }
func (r clusterRig) StopPods()                        { r.w.Advance(contract.Grace) }
func (r clusterRig) DeleteNode()                      { r.w.DeleteNode("g-1") }
func (r clusterRig) Remove(a contract.App)            { r.w.Delete("shop/" + a.Name) }

func (r clusterRig) Node() (fleet.NodeRef, string) {
	n := r.w.Node("g-1")
	return n.NodeRef, n.InstanceID
}

func (r clusterRig) Start(a contract.App) []fleet.PodRef {
	name := "shop/" + a.Name
	pods := sim.Pods{On: onFirst, Finalizer: a.Finalizer, EmptyDir: a.EmptyDir, DoNotDisrupt: a.DoNotDisrupt}
	if a.Finished {
		pods.RunsFor = time.Second
	}
	switch a.Kind {
	case fleet.KindDeployment:
		if a.Pending {
			// Only the pods that a workload is made with start at once.
			r.w.Deployment(name, 0, pods)
			r.w.Scale(name, a.Replicas)
		} else {
			r.w.Deployment(name, a.Replicas, pods)
		}
	case fleet.KindStatefulSet:
		r.w.StatefulSet(name, a.Replicas, pods)
	case fleet.KindDaemonSet:
		r.w.DaemonSet(name, pods)
	case fleet.KindJob:
		r.w.Job(name, pods)
	case contract.MirrorPod:
		r.w.MirrorPod(name, "g-1")
	case contract.BarePod:
		r.w.BarePod(name, pods)
	}
	r.w.Crash(name, a.Crashing)
	var refs []fleet.PodRef
	for _, pod := range r.w.Pods(name) {
		refs = append(refs, pod.PodRef)
	}
	return refs
}

func (r clusterRig) AddBudget(b contract.Budget) {
	r.w.Budget("shop/"+b.Name, sim.Budget{App: b.App, MinAvailable: b.MinAvailable, MaxUnavailable: b.MaxUnavailable, AlwaysAllow: b.AlwaysAllow})
}

func (r clusterRig) RefuseEvictions(a contract.App, _ fleet.PodRef) {
	r.w.Webhook("shop/"+a.Name, sim.Always)
}

func (r clusterRig) SetCordon(cordoned bool) {
	if cordoned {
		r.w.Cordon("g-1")
	} else {
		r.w.Unmark("g-1", fleet.Cordon)
	}
}

func (r clusterRig) ReplaceNode() {
	r.w.NameNextNodes("g-1")
	r.w.Kill("g-1")
	r.w.Advance(5 * time.Minute)
}
