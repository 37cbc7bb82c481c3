package sim

import (
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// NameNextNodes gives the next machines that join, those of AddGroup too, these
// names in turn. As with an address, a name waits until no running machine has it.
func (w *World) NameNextNodes(names ...string) {
	defer w.edit()()
	w.nextNames = append(w.nextNames, names...)
}

// KeepNode has a Node outlive its machine, NotReady, as it does where no cloud
// controller runs. A machine that is given its name then adopts it.
func (w *World) KeepNode(node string) {
	defer w.edit()()
	must(w.node(node)).kept = true
}

// takeName gives a machine the first waiting name that is free, and returns the
// Node that still has it, if any.
func (w *World) takeName(i *instance) *node {
	for place, name := range w.nextNames {
		if namesake, _ := w.node(name); namesake == nil || namesake.host.off {
			i.NodeName, i.Hostname, w.nextNames = name, name, slices.Delete(w.nextNames, place, place+1)
			return namesake
		}
	}
	return nil
}

// adopt is a kubelet finding its name taken. The Node keeps its UID, its marks
// and the provider id of the machine that is gone.
func (w *World) adopt(n *node, i *instance) {
	for _, p := range slices.Clone(n.pods) {
		w.remove(p, forcedDetach)
	}
	n.host, n.Ready, n.kept = i, true, false
	n.Allocatable = fleet.Resources{MilliCPU: i.Machine.CPU, Memory: i.Machine.Memory << 20}
}
