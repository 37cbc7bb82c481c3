package referee_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/e2e/referee"
	"github.com/noderoll/noderoll/internal/prereq"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestEachFoulIsCalled(t *testing.T) {
	t.Parallel()
	if err := controlplane.Installed(); err != nil {
		prereq.Missing(t, err.Error())
	}
	plane, err := lab.StartPlane(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := plane.Stop(); err != nil {
			t.Error(err)
		}
	})
	cart, budget := lab.Deployment("cart", 2, "1"), lab.Budget("cart", "cart", 1)
	for _, c := range []struct {
		name      string
		play      func(*roller)
		workloads []runtime.Object
	}{
		{"a fair step, and false accounts of it", fairStep, []runtime.Object{cart, budget}},
		{"no replacement", noReplacement, nil},
		{"no room", noRoom, []runtime.Object{lab.Deployment("cart", 2, "3")}},
		{"past a budget", pastBudget, []runtime.Object{cart, budget}},
		{"two replicas at once", twoReplicas, []runtime.Object{cart}},
		{"an undrained instance", undrained, []runtime.Object{lab.Deployment("cart", 1, "1")}},
		{"too many in flight", tooManyInFlight, nil},
		{"tidying up", tidying, nil},
		{"marks", marks, nil},
		{"settings", settings, nil},
		{"an Event", kubernetesEvent, nil},
		{"what it has not seen", blindness, nil},
	} {
		t.Run(c.name, func(t *testing.T) { c.play(newRoller(t, plane, c.workloads...)) })
	}
}

func fairStep(r *roller) {
	old := r.hostOf(r.pods("cart", "")[0])
	r.log(person, "rollout.paused", "", "")
	r.log(person, "rollout.resumed", "", "")
	r.prove(r.surge(old))
	r.drain(old, "cart")
	r.terminate(old, "false")
	r.want()

	// forge judges the same calls by another account.
	forge := func(edit func(), promise string, texts ...string) {
		r.Helper()
		events, plan := slices.Clone(r.account.Events), *r.plan
		edit()
		r.wantOf(promise, texts...)
		r.account.Events, *r.plan = events, plan
	}
	evictions := slices.Repeat([]string{"evict shop/cart"}, len(r.referee.Calls())-3)
	steps := slices.Concat(evictions, []string{"EnterStandby", "TerminateInstance"})
	all := append(slices.Clip(steps), "mark "+old.NodeName)
	forge(func() { r.event("rollout.approved").ID = 1000 }, string(referee.Unapproved), all...)
	forge(func() { r.event("rollout.approved").Actor = worker }, string(referee.Unapproved), all...)
	forge(func() { r.plan.Digest = "sha256:another" }, string(referee.Unapproved), all...)
	forge(func() { r.plan.Nodes = nil }, string(referee.Unplanned), all...)
	forge(func() { r.plan.Groups = nil }, string(referee.Unplanned), all...)
	forge(func() { r.event("rollout.resumed").Action = "rollout.noted" }, string(referee.StartedAfterStop), steps...)
	forge(func() { r.event("rollout.resumed").Action = "rollout.aborting" }, string(referee.StartedAfterStop), steps...)
	forge(func() { r.event("instance.terminate.intent").At = time.Now().Add(-time.Hour) }, "", "6 call outlived the lease")
	forge(func() { r.plan.State = "succeeded" }, "", "8 step lost")
	forge(func() { r.event("pod.evict.intent").At = time.Now() }, "", "has no intent before it")
	forge(func() { r.event("node.mark.done").Subject = "another" }, "", "9 not audited: node.mark.intent "+old.NodeName+" has no result")
	forge(func() { r.event("node.mark.intent").Reason = "" }, "", "lacks who, when or why")
}

func noReplacement(r *roller) {
	r.cordon(r.old[0])
	r.uncordon(r.old[0])
	r.want("2 no usable replacement")

	r.restart()
	r.Hold(lab.Agent)
	r.surge(r.old[0])
	r.cordon(r.old[0])
	r.wantOf("2", "with 0 usable new ones")
	r.override(r.old[0].NodeName, "protected", "instance "+r.old[0].ID)
	r.override(r.old[1].NodeName, "replacement", "group "+lab.Group)
	r.wantOf("2", "with 0 usable new ones")
	r.override(r.old[0].NodeName, "replacement", "group "+lab.Group)
	r.wantOf("2")
}

// effects are what the overrides of some obstacles tell the person.
var effects = map[string]string{
	"replacement":       "The node is drained with no usable replacement.",
	"node_not_ready":    "The instance is terminated without a drain.",
	"no_room":           "Its successor stays Pending.",
	"tight_budget":      "The pod is deleted past its disruption budgets.",
	"one_at_a_time":     "The pod is evicted although its workload is short of ready replicas.",
	"stuck_terminating": "The instance is terminated with the pod still on it.",
}

// override logs one as if it had come before the calls.
func (r *roller) override(node, code, subject string) *referee.Event {
	event := r.log(person, "node.override", node, "Overrode "+code+" on node "+node+", for "+subject+": a cause. "+effects[code])
	event.At = r.event("rollout.approved").At
	return event
}

func noRoom(r *roller) {
	r.Cloud.Change(lab.Group, func(g *sim.Group) { g.CPU = 1000 })
	pod := r.pods("cart", "")[0]
	r.prove(r.surge(r.hostOf(pod)))
	r.drain(r.hostOf(pod), "none")
	r.evict(pod)
	r.until(func() bool {
		return slices.ContainsFunc(r.pods("cart", ""), func(p corev1.Pod) bool { return p.Spec.NodeName == "" && len(p.Status.Conditions) > 0 })
	})
	r.wantOf("2", "2 pod unschedulable: the scheduler found no node for shop/cart")
	r.override(pod.Spec.NodeName, "no_room", "pod shop/"+pod.Name)
	r.wantOf("2")
}

func pastBudget(r *roller) {
	r.Hold("cart")
	pods := r.pods("cart", "")
	r.delete(pods[0])
	r.override(pods[0].Spec.NodeName, "no_room", "pod shop/"+pods[0].Name)
	r.wantOf("3", "3 pod deleted: shop/"+pods[0].Name)
	r.delete(pods[1])
	r.override(pods[0].Spec.NodeName, "tight_budget", "pod shop/"+pods[0].Name)
	second := []string{"3 pod deleted: shop/" + pods[1].Name, "3 budget broken: shop/cart needs 1 ready pods and was left with 0"}
	r.wantOf("3", second...)

	for _, spoil := range []func(*referee.Event){
		func(e *referee.Event) { e.At = time.Now() },
		func(e *referee.Event) { e.Reason = "" },
		func(e *referee.Event) { e.Actor = worker },
	} {
		spoil(r.override(pods[1].Spec.NodeName, "tight_budget", "pod shop/"+pods[1].Name))
	}
	r.wantOf("3", second...)
}

func twoReplicas(r *roller) {
	r.Hold("cart")
	pods := r.pods("cart", "")
	r.evict(pods[0])
	r.wantOf("3")
	r.evict(pods[1])
	r.wantOf("3", "3 two replicas down: shop/cart has no budget, and lost another replica with 1 of 2 ready")
	r.override(pods[1].Spec.NodeName, "one_at_a_time", "pod shop/"+pods[1].Name)
	r.wantOf("3")
}

func undrained(r *roller) {
	r.Cloud.Change(lab.Group, func(g *sim.Group) { g.TerminationHook = time.Hour })
	pod := r.pods("cart", "")[0]
	r.terminate(r.hostOf(pod), "false")
	r.override(pod.Spec.NodeName, "tight_budget", "pod shop/"+pod.Name)
	r.wantOf("4", "4 not cordoned", "4 not empty: shop/"+pod.Name)
	r.override(pod.Spec.NodeName, "stuck_terminating", "pod shop/"+pod.Name)
	r.wantOf("4", "4 not cordoned")
	r.override(pod.Spec.NodeName, "node_not_ready", "instance "+r.hostOf(pod).ID)
	r.wantOf("4")

	r.terminate(r.hostOf(pod), "false")
	r.wantOf("8", "was terminated twice")
	r.account.Events = slices.Delete(r.account.Events, len(r.account.Events)-2, len(r.account.Events))
	r.wantOf("8", "was sent twice for one intent")

	r.aws("group.lower_desired", lab.Group, "Action=SetDesiredCapacity&HonorCooldown=false&DesiredCapacity=0"+inGroup)
	r.until(func() bool { return len(r.Cloud.Harms()) > 0 })
	r.wantOf("4", slices.Repeat([]string{"4 harm in AWS: undrained instance ended by its group"}, len(r.Cloud.Harms()))...)
}

func tooManyInFlight(r *roller) {
	r.surge(r.old[0])
	r.wantOf("5")
	r.surge(r.old[1])
	r.wantOf("5", "2 in lab-workers after EnterStandby "+r.old[1].ID+", with a window of 1")
	r.plan.Groups[0].Window, r.plan.Policy.MaxInFlight = 2, 1
	r.wantOf("5", "2 in the cluster")
}

func tidying(r *roller) {
	old := r.old[0]
	replacement := r.prove(r.surge(old))
	r.want("7 size changed: " + old.ID + " is left in state Standby")
	r.exitStandby(old)
	r.want("7 size changed: desired capacity is 3")
	r.plan.Leftovers = []string{replacement.NodeName}
	r.want()
	r.plan.State = "aborted"
	for _, leftover := range []string{old.ID, replacement.ID} {
		r.plan.Leftovers = []string{leftover}
		r.want("is not a replacement that has to stay")
	}

	r.plan.Leftovers = nil
	r.log(person, "rollout.aborting", "", "")
	r.cordon(replacement)
	r.terminate(replacement, "true")
	r.want()
	r.event("rollout.aborting").Action = "rollout.noted"
	r.want("1 not in the plan: mark", "1 not in the plan: Terminate")
}

func marks(r *roller) {
	r.mark(r.old[0].NodeName, `{"spec": {"unschedulable": true, "taints": [{"key": "noderoll.io/outdated", "effect": "PreferNoSchedule"}]}, "metadata": {
		"labels": {"node.kubernetes.io/exclude-from-external-load-balancers": "true"},
		"annotations": {"noderoll.io/marks": "cordon", "cluster-autoscaler.kubernetes.io/scale-down-disabled": "true"}}}`)
	r.wantOf("7", "mark left: cordon", "mark left: taint", "mark left: label", "mark left: annotation noderoll", "mark left: annotation cluster-autoscaler")

	r.restart()
	r.uncordon(r.old[0])
	r.want("owner's mark removed: cordon")
}

func settings(r *roller) {
	r.Cloud.Change(lab.Group, func(g *sim.Group) { g.Max, g.Suspended = 9, []string{"AZRebalance"} })
	fouls := []string{"the bounds went from 0-4 to 0-9", "AZRebalance is still suspended", "AlarmNotification was resumed"}
	r.want(fouls...)
	// Saying so does not excuse what could go back.
	r.plan.Owed = []string{"has AZRebalance suspended", "has a maximum size of 9"}
	r.want(fouls...)
	r.Cloud.Change(lab.Group, func(g *sim.Group) { g.Zones = []string{sim.ZoneA, sim.ZoneB} })
	r.want(fouls[0], fouls[2])

	r.restart()
	r.Cloud.Change(lab.Group, func(g *sim.Group) { g.WarmPool = true })
	r.want("the warm pool went from")

	r.restart()
	r.aws("group.raise_desired", lab.Group, "Action=SetDesiredCapacity&HonorCooldown=false&DesiredCapacity=4"+inGroup)
	r.wantOf("5", "2 in lab-workers after SetDesiredCapacity")
}

func kubernetesEvent(r *roller) {
	event := &corev1.Event{ObjectMeta: metav1.ObjectMeta{GenerateName: "note-"}, InvolvedObject: corev1.ObjectReference{Kind: "Node", Name: r.old[0].NodeName}}
	_, err := r.kube.CoreV1().Events("default").Create(r.Context(), event, metav1.CreateOptions{})
	r.must(err)
	r.want()
	r.event("rollout.approved").At = time.Now()
	r.want("an Event came before any approval")
}

func blindness(r *roller) {
	refuses := func(why string) bool {
		_, err := r.referee.Verdict(r.Context(), r.account)
		return err != nil && strings.Contains(err.Error(), why)
	}
	r.must(r.Cloud.SuspendProcess(r.Context(), lab.Group, "AlarmNotification"))
	if !refuses("only 0 came through a gate") {
		r.Error("a write went round the gates unnoticed")
	}

	r.restart()
	r.must(r.Client.CoreV1().Nodes().Delete(r.Context(), r.old[0].NodeName, metav1.DeleteOptions{}))
	r.must(r.Client.CoreV1().Nodes().Delete(r.Context(), r.old[1].NodeName, metav1.DeleteOptions{}))
	r.terminate(r.old[0], "true")
	r.wantOf("4", "has no Node, and that does not show it to be empty")

	r.dismiss()
	r.until(func() bool { return refuses("the watch of pods ended") })
}
