package sim

import "github.com/noderoll/noderoll/internal/fleet"

// tenant is whatever runs on the machines.
type tenant interface {
	joined(*instance)
	drained(*instance) bool
	// excluded reports whether its node is labelled to stay out of load balancers.
	excluded(*instance) bool
	// doomed is told that a termination has begun, and stopped that the machine is off.
	doomed(*instance)
	stopped(*instance)
	reconcile()
	observe()
	// autoscalerRuns reports whether cluster-autoscaler is up, and autoscale is one of its scans.
	autoscalerRuns() bool
	autoscale()
}

// unseen stands for a cluster that the model cannot look into.
type unseen struct{}

func (unseen) joined(*instance)          {}
func (unseen) drained(i *instance) bool  { return !i.Joined }
func (unseen) excluded(i *instance) bool { return i.excluded }
func (unseen) doomed(*instance)          {}
func (unseen) stopped(*instance)         {}
func (unseen) reconcile()                {}
func (unseen) observe()                  {}
func (unseen) autoscalerRuns() bool      { return true }
func (unseen) autoscale()                {}

// excluded also holds for an instance whose Node has been deleted.
func (w *World) excluded(i *instance) bool {
	n, err := w.node(i.ID)
	return err != nil || n.Marks.Has(fleet.LeaveLoadBalancers)
}
