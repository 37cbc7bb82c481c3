package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/lab/child"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestRESTRolloutSurvivesAKill(t *testing.T) {
	s := newStage(t, lab.Shop())
	s.serve(lab.Settings{Clusters: []string{lab.ByEKSName, s.unreachableCluster(), s.misspelledCluster()}})
	stale := s.awaitPlan(rolloutJSON{})
	s.awaitGroup("lab", func(g groupJSON) bool { return g.Name == lab.Group && g.Outdated == 6 && g.Error == "" })
	s.awaitGroup("away", func(g groupJSON) bool { return strings.Contains(g.Error, "cannot reach the API server") })
	s.awaitGroup("typo", func(g groupJSON) bool { return strings.Contains(g.Notice, "no Auto Scaling group is named lab-worker") })

	// A new template version makes the first plan, and its digest, stale.
	version := s.lab.Cloud.Publish(lab.Group, sim.Image{})
	plan := s.awaitPlan(stale)
	s.post(stale.path()+"/approve", map[string]string{"plan_digest": stale.Digest}, http.StatusConflict)
	s.post(plan.path()+"/approve", map[string]string{"plan_digest": stale.Digest}, http.StatusConflict)
	s.post(plan.path()+"/resume", map[string]string{"reason": "too soon"}, http.StatusConflict)
	s.wantPreviewOf(plan)
	s.wantNoWrites()
	s.awaitState(plan, "awaiting_approval")

	s.lab.Hold(lab.Apps()...)
	s.approve(plan)
	s.awaitMidDrain()
	s.noderoll.Kill()
	s.lab.Hold()
	s.must(s.noderoll.Start(t.Context()))

	s.wantEnd(plan, "succeeded")
	s.wantAllReplaced(version)
	s.awaitGroup("lab", func(g groupJSON) bool { return g.Outdated == 0 && g.Current == 6 })
	if rollouts := get[list[rolloutJSON]](s, "/rollouts").Items; len(rollouts) != 2 {
		t.Errorf("want the superseded plan and its successor, got %+v", rollouts)
	}
	if log := s.noderoll.Tail(1 << 20); strings.Contains(log, s.token) || strings.Contains(log, "k8s-aws-v1.") {
		t.Error("a token is in the log")
	}
}

// unreachableCluster has its API server at a loopback port where nothing listens.
func (s *stage) unreachableCluster() string {
	port, err := child.FreePort()
	s.must(err)
	kubeconfig := filepath.Join(s.TempDir(), "kubeconfig")
	s.must(controlplane.WriteKubeconfig(kubeconfig, fmt.Sprint("https://127.0.0.1:", port), s.lab.CA, "unused"))
	return fmt.Sprintf("{name: away, kubernetes: {kubeconfig: %q}}", kubeconfig)
}

func (s *stage) misspelledCluster() string {
	return fmt.Sprintf("{name: typo, kubernetes: {kubeconfig: %q}, groups: {names: [lab-worker]}}", s.lab.Kubeconfig(controlplane.Noderoll))
}

func (s *stage) awaitGroup(cluster string, wanted func(groupJSON) bool) {
	s.Helper()
	s.until("cluster "+cluster+" is shown as expected", func() bool {
		return slices.ContainsFunc(get[list[groupJSON]](s, "/groups?cluster="+cluster).Items, wanted)
	})
}

// wantPreviewOf checks that `noderoll plan` comes to the server's plan.
func (s *stage) wantPreviewOf(plan rolloutJSON) {
	s.Helper()
	output, err := s.noderoll.Run(s.Context(), "plan", "-o", "json")
	if err == nil || !strings.Contains(err.Error(), "could not read away") {
		s.Errorf("with a cluster away, noderoll plan ended with %v", err)
	}
	var previews list[rolloutJSON]
	s.must(json.Unmarshal([]byte(output), &previews))
	if !slices.ContainsFunc(previews.Items, func(p rolloutJSON) bool { return p.Cluster == plan.Cluster && p.Digest == plan.Digest }) {
		s.Errorf("noderoll plan does not give digest %s:\n%s", plan.Digest, output)
	}
}
