package rollout

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/fleet"
)

// joinGrace is how long after its launch an instance with no Node may yet join.
const joinGrace = 15 * time.Minute

// obstacles is all that stands against working on a node at this moment.
func (p *pass) obstacles(n *planned) []Obstacle {
	obstacles := p.blockers(n)
	if delay, ok := p.delay(n); ok {
		obstacles = append(obstacles, delay)
	}
	if relapse := n.group.progress.Relapse; relapse != nil {
		obstacles = append(obstacles, relapse.obstacle())
	}
	return obstacles
}

func (p *pass) blockers(n *planned) []Obstacle {
	return blockersOf(p.x, n.group.Group, n.instance, n.Step.InFlight())
}

// delay is a reason to leave a node alone that ends by itself.
func (p *pass) delay(n *planned) (Obstacle, bool) {
	switch launched := n.instance.LaunchedAt; {
	case n.node != nil && n.node.BeingScaledDown():
		return Obstacle{Code: "autoscaler", Subject: "node " + n.Label(), Cause: "cluster-autoscaler is removing it"}, true
	case n.node == nil && (launched.IsZero() || p.now.Sub(launched) < joinGrace):
		return Obstacle{
			Code: "not_joined", Subject: "instance " + n.InstanceID,
			Cause: "it has no Node, and counts as empty only " + Brief(joinGrace) + " after its launch",
		}, true
	}
	return Obstacle{}, false
}

// blockersOf lists what a person must resolve before an instance can be replaced.
func blockersOf(x *fleet.Index, g *fleet.Group, instance *fleet.Instance, inFlight bool) []Obstacle {
	blockers := append(groupBlockers(g), instanceBlockers(x, g, instance, inFlight)...)
	for _, pod := range x.Occupants(x.NodeOf(instance.ID)) {
		if o := podBlocker(x, pod); o.Code != "" {
			o.Subject = "pod " + pod.String()
			blockers = append(blockers, o)
		}
	}
	return blockers
}

func groupBlockers(g *fleet.Group) []Obstacle {
	var blockers []Obstacle
	add := func(code, cause, remedy string) {
		blockers = append(blockers, Obstacle{Code: code, Subject: "group " + g.Name, Cause: cause, Remedy: remedy})
	}
	if why := unsupported(g); why != "" {
		add("unsupported_group", why, "")
	}
	if g.TargetError != "" {
		blockers = append(blockers, unknownTarget(g))
	}
	if g.Refreshing {
		add("instance_refresh", "an instance refresh is replacing its instances", "Let the refresh finish, or cancel it.")
	}
	for _, process := range []string{fleet.ProcessLaunch, fleet.ProcessTerminate} {
		if g.IsSuspended(process) {
			add("process_suspended", "its "+process+" process is suspended", "Resume that process.")
		}
	}
	return blockers
}

func unknownTarget(g *fleet.Group) Obstacle {
	return Obstacle{
		Code: "target_unknown", Subject: "group " + g.Name, Cause: "what it launches is not known: " + g.TargetError,
		Remedy: "Check its launch template and noderoll's rights.",
	}
}

const wrongCluster = "no instance of the selected groups is a node of this Kubernetes cluster"

func instanceBlockers(x *fleet.Index, g *fleet.Group, instance *fleet.Instance, inFlight bool) []Obstacle {
	var blockers []Obstacle
	add := func(code, cause, remedy string) {
		blockers = append(blockers, Obstacle{Code: code, Subject: "instance " + instance.ID, Cause: cause, Remedy: remedy})
	}
	if instance.Protected {
		add("protected", "it has scale-in protection", "Remove the protection to have it replaced.")
	}
	if state := instance.Lifecycle; state != fleet.InService && (!inFlight || !state.Aside()) {
		add("not_in_service", fmt.Sprintf("it is %s in its group", state), "Put it in service, or terminate it yourself.")
	}
	if g.TargetError == "" && drift.Check(g, instance).Status != drift.Outdated {
		add("not_outdated", "it is no longer known to be outdated", "")
	}
	if node := x.NodeOf(instance.ID); node == nil && len(x.Joined()) == 0 {
		add("wrong_cluster", wrongCluster, "Check that the kubeconfig and the groups belong to the same cluster.")
	} else if node != nil && !node.Ready {
		add("node_not_ready", "its node is not Ready, so its pods cannot be shut down cleanly", "Repair the node, or terminate it yourself.")
	}
	return blockers
}

// podBlocker returns the zero Obstacle for a pod that can go or be waited for.
// The caller fills in the subject.
func podBlocker(x *fleet.Index, pod *fleet.Pod) Obstacle {
	if pod.Deleting || pod.RunsToEnd() {
		return Obstacle{}
	}
	if pod.Bare() {
		return Obstacle{Code: "bare_pod", Cause: "it has no controller, so nothing would start it again", Remedy: "Let it finish, or delete it."}
	}
	if i := slices.IndexFunc(pod.Volumes, func(v fleet.Volume) bool { return v.Local }); i >= 0 {
		return Obstacle{
			Code: "local_volume", Cause: fmt.Sprintf("the data of its claim %s lives on this node and would be lost", pod.Volumes[i].Claim),
			Remedy: "Move the data, then delete the claim and the pod.",
		}
	}
	budgets := x.BudgetsOf(pod)
	if len(budgets) == 0 || pod.Phase == corev1.PodPending {
		return Obstacle{}
	}
	if len(budgets) > 1 {
		names := make([]string, len(budgets))
		for i, b := range budgets {
			names[i] = b.String()
		}
		return Obstacle{
			Code: "two_budgets", Cause: "budgets " + strings.Join(names, " and ") + " select it, and Kubernetes evicts no pod with more than one",
			Remedy: "Narrow their selectors, or delete all but one.",
		}
	}
	return budgetBlocker(x, pod, budgets[0])
}

// A budget that is recovering, or that an operator will lift, is only a wait.
func budgetBlocker(x *fleet.Index, pod *fleet.Pod, b *fleet.Budget) Obstacle {
	if b.Allowed > 0 || b.Stale || b.OperatorOwned || exempt(pod, b) {
		return Obstacle{}
	}
	if wanted, _ := x.Wanted(pod.Owner); b.Required >= max(b.Expected, wanted) {
		return Obstacle{Code: "tight_budget", Cause: spent(b, b.Healthy), Remedy: "Add a replica, or relax the budget so that one pod may be down."}
	}
	i := slices.IndexFunc(x.PodsIn(b.Namespace), func(other *fleet.Pod) bool { return other.Failing != "" && !other.Deleting && b.Covers(other) })
	if i < 0 || b.Healthy > b.Required {
		return Obstacle{}
	}
	failing := x.PodsIn(b.Namespace)[i]
	o := Obstacle{
		Code: "failing_replicas", Cause: fmt.Sprintf("%s, and pod %s is in %s", spent(b, b.Healthy), failing, failing.Failing),
		Remedy: "Fix the failing replicas, or relax the budget.",
	}
	if !pod.Ready {
		o.Remedy = "Fix the failing replicas, or set unhealthyPodEvictionPolicy: AlwaysAllow on the budget."
	}
	return o
}

// blockedBy turns obstacles into the node's blockers. One of a kind that it
// already had keeps its age, even if the pod behind it has been replaced.
func (n *Node) blockedBy(obstacles []Obstacle, now time.Time) []Blocker {
	var blockers []Blocker
	for _, o := range obstacles {
		b := Blocker{Obstacle: o, Place: n.place(), Since: now}
		if i := slices.IndexFunc(n.Blockers, func(old Blocker) bool { return old.Code == o.Code }); i >= 0 {
			b.Since = n.Blockers[i].Since
		}
		blockers = append(blockers, b)
	}
	return blockers
}
