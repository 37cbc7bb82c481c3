package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/prereq"
	"github.com/noderoll/noderoll/internal/rollout"
)

func TestPlanReportsEachClusterAndWritesNothing(t *testing.T) {
	s := newShell(t)
	if err := controlplane.Installed(); err != nil {
		prereq.Missing(t, err.Error())
	}
	plane, err := controlplane.Start(t.Context(), "")
	s.check(err)
	t.Cleanup(func() { s.check(plane.Stop()) })
	kubeconfig := plane.Kubeconfig(controlplane.Noderoll)

	text, _ := s.with("KUBECONFIG=" + kubeconfig).start("plan").exits(0)
	s.contains(text, "test: replace 2 nodes in 1 group", s.cloud.Instances()[0].ID, "workers version 2")
	text, stderr := s.with("KUBECONFIG="+kubeconfig, "CLUSTER_NAME=typo").start("plan").exits(1)
	if !strings.HasPrefix(text, "typo: no Auto Scaling group is tagged") || strings.Count(text, "\n") != 1 {
		t.Errorf("printed:\n%s", text)
	}
	s.contains(stderr, "found no group for typo;")

	stdout, stderr := s.withFile(fmt.Sprintf(`clusters:
- {name: down, kubernetes: {context: lab}}
- {name: up, kubernetes: {kubeconfig: %q}, groups: {names: [workers]}, policy: {max_surge: 2}}`, kubeconfig)).start("plan", "-o", "json").exits(1)
	s.contains(stderr, "could not read down;")
	var printed struct{ Items []preview }
	s.check(json.Unmarshal([]byte(stdout), &printed))
	down, up := printed.Items[0], printed.Items[1]
	if down.Error == "" || down.Plan != nil || up.Error != "" || up.Plan.NodeCount() != 2 || up.Plan.Groups[0].Window != 2 || up.Digest != up.Plan.Digest() {
		t.Errorf("printed:\n%s", stdout)
	}
	if writes := s.cloud.Writes(); len(writes) > 0 {
		t.Errorf("wrote to AWS: %v", writes)
	}
	s.leftNoData()
}

func TestPlanTextLeadsWithConsequences(t *testing.T) {
	t.Parallel()
	previews := []preview{{Scan: drift.Scan{Cluster: "dev", Error: "access\n\x1bdenied"}}, {
		Scan: drift.Scan{Cluster: "prod", Groups: []drift.GroupReport{
			{Name: "managed", Outdated: 1, Unknown: 1, NotPlanned: "EKS manages it"}, {Name: "web", Outdated: 2, Current: 1},
		}},
		Digest: "abc",
		Plan: &rollout.Plan{Policy: rollout.DefaultPolicy(), Groups: []rollout.GroupPlan{{Name: "web", Window: 1, Target: fleet.Target{{Configuration: "new"}}, Nodes: []rollout.PlannedNode{
			{InstanceID: "i-1", Name: "web-1", Zone: "a", Reason: "old"}, {InstanceID: "i-2", Zone: "b", Reason: "older"},
		}}}},
		Impact: &rollout.Impact{Pods: 3, PeakExtra: 1, Warnings: []rollout.Warning{{Message: "Scratch data is lost."}}, Workloads: []rollout.WorkloadImpact{
			{Workload: fleet.Workload{Kind: "Deployment", Namespace: "shop", Name: "cart"}, Downtime: true},
			{Workload: fleet.Workload{Kind: "Deployment", Namespace: "shop", Name: "front"}},
		}},
		Blockers: []rollout.Blocker{
			{Place: rollout.Place{Node: "web-1"}, Obstacle: rollout.Obstacle{
				Subject: "pod shop/lone", Cause: "it has no owner", Override: rollout.Offer{Lift: rollout.LiftCompletion, Effect: "Its work is lost."},
			}},
			{Place: rollout.Place{InstanceID: "i-2"}, Obstacle: rollout.Obstacle{Subject: "group web", Cause: "a refresh is running", Remedy: "Let it finish."}},
		},
	}}
	var text strings.Builder
	if err := writeText(&text, previews); err != nil {
		t.Fatal(err)
	}
	const want = `dev: could not be read: access  denied

prod: replace 2 nodes in 1 group
  Moves 3 pods and runs at most 1 extra instance.
  Digest abc

  Before approving
    web-1: Blocked by pod shop/lone: it has no owner.
      Can be overridden once the plan is approved. Its work is lost.
    i-2: Blocked by group web: a refresh is running. Let it finish.
    Pods on a blocked node move only if its blockers clear or are overridden. Deadline 30m after the start.
    Deployment shop/cart has one replica, and is down while it moves.
    Scratch data is lost.

  Policy
    Pace            One canary in each group, then 25% of its nodes at a time; at most 50 in the cluster.
    Deadlines       Join 15m, drain 30m, moved pods ready 10m, blocker cleared 30m.
    Load balancers  A node may stay registered for 5m after it is excluded. Where targets cannot be read, it waits that long.
    emptyDir data   Deleted with its pod.

  Group managed: 1 outdated, 0 current, 1 unknown
    Not planned: EKS manages it

  Group web: 2 outdated, 1 current
    To launch configuration new: a canary, then 1 at a time
    INSTANCE  NODE   ZONE  REASON
    i-1       web-1  a     old
    i-2       -      b     older
`
	if text.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", &text, want)
	}
}
