package sim

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Change edits a group's settings, as its owner would. Desired capacity is then
// pulled within the bounds.
func (c *Cloud) Change(group string, edit func(*Group)) {
	defer c.edit()()
	g := must(c.group(group))
	g.Group = g.clone()
	edit(&g.Group)
	c.complete(&g.Group)
	g.Desired = max(g.Min, min(g.Desired, g.Max))
}

// Resize sets a group's desired capacity, as an autoscaler would.
func (c *Cloud) Resize(group string, desired int) {
	c.Change(group, func(g *Group) { g.Desired = desired })
}

// Resume resumes a scaling process behind the product's back.
func (c *Cloud) Resume(group, process string) {
	c.Change(group, func(g *Group) { must(g, g.suspend(process, false)) })
}

// FailLaunches makes a group's launches fail with a reason, or with "" work again.
func (c *Cloud) FailLaunches(group, reason string) {
	c.Change(group, func(g *Group) { g.LaunchError = reason })
}

// Protect sets an instance's scale-in protection.
func (c *Cloud) Protect(node string, protected bool) {
	defer c.edit()()
	must(c.instance(node)).Protected = protected
}

// Kill stops a machine with no warning. Its group replaces it, unless it is in
// standby, where nothing checks its health.
func (c *Cloud) Kill(node string) {
	defer c.edit()()
	i := must(c.instance(node))
	i.crashed = true
	c.powerOff(i)
	if i.counts() {
		c.terminate(must(c.group(i.Group)), i)
	}
}

// ScaleDown terminates an instance with a decrement, as cluster-autoscaler does
// with an idle node. Pods that are still on it count as killed.
func (c *Cloud) ScaleDown(node string) {
	defer c.edit()()
	must(node, c.terminateByID(node, true))
}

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

// SetReady stops or restarts a node's kubelet. While it is down the node and its
// pods are not ready, and no pod there starts or finishes terminating.
func (w *World) SetReady(node string, ready bool) {
	defer w.edit()()
	must(w.node(node)).Ready = ready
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
