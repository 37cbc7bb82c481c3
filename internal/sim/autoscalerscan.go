package sim

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// AutoscalerWorkload is the Deployment that shows the autoscaler in a World.
const AutoscalerWorkload = "kube-system/cluster-autoscaler"

// taintToTerminate is how long the autoscaler lets the scheduler notice its taint.
const taintToTerminate = 5 * time.Second

// SetSwitches sets every switch, and starts or stops the autoscaler's pod.
func (w *World) SetSwitches(s Switches) {
	unlock := w.lock()
	_, missing := w.workload(AutoscalerWorkload)
	unlock()
	switch on := s.Autoscaler.on(); {
	case missing != nil && on:
		w.Deployment(AutoscalerWorkload, 1, Pods{CPU: 1, Memory: 1})
	case missing == nil && on:
		w.Scale(AutoscalerWorkload, 1)
	case missing == nil:
		w.Scale(AutoscalerWorkload, 0)
	}
	w.Cloud.SetSwitches(s)
}

func (w *World) autoscalerRuns() bool {
	owner, err := w.workload(AutoscalerWorkload)
	return err == nil && slices.ContainsFunc(owner.pods, (*pod).serving)
}

func (w *World) autoscale() {
	w.addNode()
	idleSince := map[*instance]time.Time{}
	for _, n := range w.nodes {
		if !w.removable(n) {
			continue
		}
		since := cmp.Or(w.autoscaler.idleSince[n.host], w.now)
		idleSince[n.host] = since
		if g := must(w.group(n.host.Group)); w.now.Sub(since) >= cmp.Or(w.switches.Autoscaler.IdleFor, time.Minute) && w.believed(g)-w.tainted(g) > g.Min {
			n.Taints = append(n.Taints, corev1.Taint{Key: fleet.AutoscalerDeletionTaint, Effect: corev1.TaintEffectNoSchedule})
			w.settleAfter(0)
			w.after(taintToTerminate, func() { w.removeNode(g, n) })
		}
	}
	w.autoscaler.idleSince = idleSince
}

// addNode grows the first group that could take a waiting pod, one node at a time.
func (w *World) addNode() {
	for _, g := range w.groups {
		if !slices.ContainsFunc(w.workloads, func(owner *workload) bool { return slices.ContainsFunc(owner.pods, g.wouldTake) }) {
			continue
		}
		// Its count of members takes in those in standby.
		if joined := count(g.members, func(i *instance) bool { return i.Joined && i.staying() }); joined < w.believed(g) {
			return
		}
		if w.believed(g) < g.Max {
			w.scaleUp(g, 1)
			return
		}
	}
}

// wouldTake leaves out pods with a volume, since it cannot choose a node's zone.
func (g *group) wouldTake(p *pod) bool {
	if p.unschedulable == "" || p.volume() != nil {
		return false
	}
	for key, value := range p.owner.template.NodeSelector {
		if g.Labels[key] != value {
			return false
		}
	}
	return p.owner.template.CPU <= g.CPU && p.owner.template.Memory <= g.Memory &&
		!slices.ContainsFunc(g.Taints, func(t corev1.Taint) bool { return !p.owner.tolerates(t) })
}

func (w *World) removable(n *node) bool {
	a := w.switches.Autoscaler
	if !a.RemovesOld && !a.RemovesNew || n.host.off || n.host.terminating() || n.host.warm() ||
		n.BeingScaledDown() || n.Marks.Has(fleet.KeepFromScaleDown) || slices.ContainsFunc(n.pods, (*pod).occupies) {
		return false
	}
	recipes, _ := w.recipes(&must(w.group(n.host.Group)).Group)
	if current(recipes, n.host.Launch) {
		return a.RemovesNew
	}
	return a.RemovesOld
}

// tainted counts the group's nodes that are about to be removed.
func (w *World) tainted(g *group) int {
	tainted := 0
	for _, n := range w.nodes {
		if n.host.Group == g.Name && n.BeingScaledDown() && n.host.staying() && !n.host.warm() {
			tainted++
		}
	}
	return tainted
}

// removeNode does not look at the annotation again: once tainted, a node is lost.
func (w *World) removeNode(g *group, n *node) {
	if n.host.terminating() {
		return
	}
	believed, from := w.believed(g), g.Desired
	if slices.ContainsFunc(n.pods, (*pod).occupies) || w.terminateByID(n.host, true) != nil {
		n.untaint(fleet.AutoscalerDeletionTaint)
		return
	}
	w.resized(g, believed-1, Resizing{From: from, Removed: n.InstanceID})
}
