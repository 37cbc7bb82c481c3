package sim

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Mark sets marks on a node as someone other than noderoll.
func (w *World) Mark(node string, marks fleet.Marks) {
	defer w.edit()()
	must(w.node(node)).Marks |= marks
}

// Unmark removes marks, whoever set them. Like kubectl, it leaves noderoll's
// ownership annotation alone.
func (w *World) Unmark(node string, marks fleet.Marks) {
	defer w.edit()()
	must(w.node(node)).Marks &^= marks
}

// Cordon cordons a node as its owner.
func (w *World) Cordon(node string) { w.Mark(node, fleet.Cordon) }

// Taint gives a node a NoSchedule taint.
func (w *World) Taint(node, key string) {
	defer w.edit()()
	n := must(w.node(node))
	n.Taints = append(n.Taints, corev1.Taint{Key: key, Effect: corev1.TaintEffectNoSchedule})
}

// Untaint removes a taint.
func (w *World) Untaint(node, key string) {
	defer w.edit()()
	must(w.node(node)).untaint(key)
}

// SetReady stops or restarts a node's kubelet. While it is down the node and its
// pods are not ready, and no pod there starts or finishes terminating. After five
// minutes Kubernetes begins to delete them.
func (w *World) SetReady(node string, ready bool) {
	defer w.edit()()
	if n := must(w.node(node)); ready {
		n.Ready = true
	} else {
		w.silence(n)
	}
}

// DeleteNode removes a Node and its pods, and leaves the instance running.
func (w *World) DeleteNode(node string) {
	defer w.edit()()
	w.forget(must(w.node(node)))
}

// Scale sets how many replicas a workload wants.
func (w *World) Scale(workload string, replicas int) {
	defer w.edit()()
	must(w.workload(workload)).replicas = replicas
}

// Crash makes so many of a workload's pods crash in a loop, and the rest recover.
// Pods.Crashing dooms their successors too.
func (w *World) Crash(workload string, pods int) {
	defer w.edit()()
	for i, p := range must(w.workload(workload)).live() {
		p.crashing = i < pods
	}
}

// ClearFinalizers removes the finalizers of the pods that a workload has now.
func (w *World) ClearFinalizers(workload string) {
	defer w.edit()()
	for _, p := range must(w.workload(workload)).pods {
		p.finalizers = nil
	}
}

// Delete removes a workload, and stops its pods.
func (w *World) Delete(workload string) {
	defer w.edit()()
	owner := must(w.workload(workload))
	owner.deleted, owner.replicas = true, 0
	for _, p := range owner.live() {
		w.stop(p)
	}
}

// DeleteBudget removes a budget.
func (w *World) DeleteBudget(name string) {
	defer w.edit()()
	w.budgets = slices.DeleteFunc(w.budgets, func(b *budget) bool { return b.namespace+"/"+b.name == name })
}
