package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/prereq"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/worker"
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
	s.contains(text, "test: replace 2 nodes in 1 group", s.cloud.Instances()[0].ID, "workers version 2",
		"with no node replaced", "ImageId", "Timings are defaults", "Never starts: held")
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
	// The control plane has no Nodes, so both instances are blocked.
	if run := up.Forecast.Rehearsal; run.Outcome != rollout.Partial || len(run.Timeline) != 2 || len(up.Blockers) != 2 || len(run.Changes[0].Differences) == 0 {
		t.Errorf("printed:\n%s", stdout)
	}
	if writes := s.cloud.Writes(); len(writes) > 0 {
		t.Errorf("wrote to AWS: %v", writes)
	}
	s.leftNoData()
}

func TestPlanRehearsesAndShowsNoUserData(t *testing.T) {
	t.Parallel()
	w := sim.New(sim.Options{})
	w.AddGroup(sim.Group{Name: "workers", Desired: 3, Max: 6})
	w.Deployment("shop/web", 3, sim.Pods{})
	w.Revise("workers", sim.Image{}, func(s *sim.Settings) { s.VolumeSize, s.UserData = 50, "hunter2" })
	p := cluster{Target: worker.Target{Cloud: w, Policy: rollout.DefaultPolicy()}}.previewOf(t.Context(), w.Snapshot(), w.Now())
	var printed strings.Builder
	if err := errors.Join(writeText(&printed, []preview{p}), writeJSON(&printed, []preview{p})); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Expected to succeed, with 3 nodes replaced in about", "20 -> 50", "its content is never shown", "Canary", `"withheld": true`} {
		if !strings.Contains(printed.String(), want) || strings.Contains(printed.String(), "hunter2") {
			t.Fatalf("want %q and no user data in:\n%s", want, &printed)
		}
	}
}
