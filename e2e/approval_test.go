package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestAnEditedPlanOutlastsAFreezeAndReplacesOnlyItsNodes(t *testing.T) {
	s := newStage(t, lab.Shop())
	whole := s.plan()
	token, err := s.noderoll.Run(t.Context(), "token", "create", "--name", "incidents", "--role", "admin")
	s.must(err)
	s.token = strings.TrimSpace(token)

	kept := whole.Nodes[0].InstanceID
	var others []string
	for _, n := range whole.Nodes[1:] {
		others = append(others, fmt.Sprintf("%q", n.InstanceID))
	}
	s.call(http.MethodPost, whole.path()+"/edit", strings.NewReader(`{"leave_out": [`+strings.Join(others, ",")+`]}`), http.StatusOK)
	s.post(whole.path()+"/approve", map[string]string{"plan_digest": whole.Digest}, http.StatusConflict)
	plan := s.awaitPlan(whole)

	s.lab.Hold(lab.Apps()...)
	s.approve(plan)
	s.awaitMidDrain()
	s.post("/freeze", map[string]string{"cluster": lab.Cluster, "reason": "an incident"}, http.StatusOK)
	before := s.effort()
	s.lab.Hold()
	s.must(s.lab.AwaitHealthy(t.Context()))
	s.post(plan.path()+"/resume", map[string]string{}, http.StatusConflict)
	if s.awaitPasses(); s.effort() != before {
		t.Fatalf("during the freeze noderoll went from %+v to %+v", before, s.effort())
	}

	s.post("/unfreeze", map[string]string{"cluster": lab.Cluster}, http.StatusOK)
	s.wantEnd(plan, "succeeded")
	if s.oldLeft() != len(others) || slices.ContainsFunc(s.lab.Cloud.Instances(), func(i sim.Instance) bool { return i.ID == kept }) {
		t.Errorf("only %s should have gone; there are %v", kept, s.lab.Cloud.Instances())
	}
	if next := s.awaitPlan(plan); len(next.Nodes) != len(others) {
		t.Errorf("the next plan has %v", next.Nodes)
	}
}
