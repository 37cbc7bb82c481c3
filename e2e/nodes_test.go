package e2e

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestCaseNodeIdentity(t *testing.T) {
	// The fourth instance takes the name of the first, once that Node is gone.
	names, given := []string{"castor", "pollux", "helen", "castor"}, map[string]string{}
	// Only the first has pods, which makes it the canary.
	cart := lab.Deployment("cart", 2, "1")
	cart.Spec.Template.Spec.NodeSelector = map[string]string{"carts": "true"}
	cluster := workers(2, cart)
	cluster.Register = func(i sim.Instance, node *corev1.Node) {
		given[i.ID] = cmp.Or(given[i.ID], names[len(given)%len(names)])
		node.Name, node.Labels[corev1.LabelHostname] = given[i.ID], given[i.ID]
		node.Labels["carts"] = strconv.FormatBool(node.Name != "pollux")
	}
	s := newStage(t, cluster)
	first, plan := s.node("castor"), s.plan()

	s.approve(plan)
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Evictions: 2, Surges: 2, Terminations: 2})
	if namesake := s.node("castor"); namesake.UID == first.UID || s.oldLeft() > 0 {
		t.Errorf("castor is %s, and %d old instances remain", namesake.Spec.ProviderID, s.oldLeft())
	}
}

func TestCaseForeignMarks(t *testing.T) {
	s := newStage(t, carts(1))
	name := s.old[0].NodeName
	s.patchNode(name, `{"spec": {"unschedulable": true, "taints": [{"key": "example.com/suspect", "effect": "NoSchedule"}]},
		"metadata": {"labels": {"node.kubernetes.io/exclude-from-external-load-balancers": "by-hand"}}}`)
	plan := s.plan()

	s.lab.Hold("cart")
	s.approve(plan)
	s.until("a pod is evicted", func() bool { return s.effort().Evictions > 0 })
	s.awaitMidDrain()
	s.post(plan.path()+"/abort", map[string]string{"reason": "wrong day"}, http.StatusOK)
	s.lab.Hold()

	s.wantEnd(plan, "aborted")
	node := s.node(name)
	tainted := slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == "example.com/suspect" })
	if !node.Spec.Unschedulable || !tainted || node.Labels[corev1.LabelNodeExcludeBalancers] != "by-hand" {
		t.Errorf("the node is left as %+v with the labels %v", node.Spec, node.Labels)
	}
}

func TestCaseAttachedTargets(t *testing.T) {
	cluster := carts(2)
	cluster.Workers.Max, cluster.Workers.LoadBalancers = 2, []string{sim.TargetGroup("ingress")}
	s := newStage(t, cluster)
	plan := s.plan()

	s.approve(plan)
	s.wantEnd(plan, "succeeded")
	// Standby would take an instance out of the target group at once.
	s.wantEffort(effort{Evictions: 4, Terminations: 2})
	if lowest := s.lab.Cloud.LowestHealthy(lab.Group); lowest != 2 {
		t.Errorf("the target group was down to %d healthy targets", lowest)
	}
}

func TestCaseWarmPool(t *testing.T) {
	cluster := carts(1)
	cluster.Workers.WarmPool, cluster.Workers.Pool = true, fleet.PoolSettings{MinSize: 1, MaxPrepared: 2, State: "Stopped", Reuse: true}
	s := newStage(t, cluster)
	if pool := s.lab.Cloud.Warmed(); len(pool) != 1 || pool[0].Launch.Version != 1 {
		t.Fatalf("the pool starts as %+v", pool)
	}
	plan := s.plan()
	s.awaitObstacle(plan, "warm_pool", lab.Group)

	s.approve(plan)
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Evictions: 2, Surges: 1, Terminations: 1})
	s.until("the pool is full again", func() bool { return len(s.lab.Cloud.Warmed()) == 1 })
	for _, instance := range slices.Concat(s.lab.Cloud.Instances(), s.lab.Cloud.Warmed()) {
		if instance.Launch.Version != 2 {
			t.Errorf("%s runs %s", instance.ID, instance.Launch)
		}
	}
}
