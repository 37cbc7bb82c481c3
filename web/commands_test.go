package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

func TestApprovalIsBoundToTheDigestShown(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := draft("prod")
	v, path := s.member(approvers), s.insert(r)
	v.get(path+"/approve").want(http.StatusOK, `name="plan_digest" value="`+r.Digest)
	v.post(path+"/approve", url.Values{"plan_digest": {"stale"}}).want(http.StatusConflict, "read the plan again")
	v.post(path+"/approve", nil).want(http.StatusBadRequest)
	s.wantState(r, rollout.AwaitingApproval)

	v.post(path+"/approve", url.Values{"plan_digest": {r.Digest}, "reason": {"kernel fix"}}).want(http.StatusOK, "Approved rollout")
	if got := s.stored(r).Approvals; len(got) != 1 || got[0].By.Name != "approver@example.com" || got[0].By.Channel != audit.Web || got[0].Reason != "kernel fix" {
		t.Errorf("approvals: %+v", got)
	}
	v.post(path+"/reject", nil).want(http.StatusConflict, "is approved, so there is nothing to reject")
}

func TestOnlyAPlanWithBlockersIsQualified(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := draft("prod")
	v, path := s.member(approvers), s.insert(r)
	v.get(path+"/approve").want(http.StatusOK, "terminates up to 3 nodes in general, and evicts up to 17 pods",
		"Down while moving: shop/ledger. A replica on a blocked node stays up", "Blocked: 1 of 3 nodes")

	r.Nodes[2].Blockers = nil
	s.save(r)
	v.get(path+"/approve").want(http.StatusOK, "terminates 3 nodes in general, and evicts 17 pods", "Down while moving: shop/ledger.").without("blocked node")
	v.get(path).want(http.StatusOK, "Nodes to replace 3", "Pods to move 17", "Workloads with downtime 1").without("stays up")
}

func TestRolesLimitButtonsAndRequestsAlike(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := running("prod")
	path, viewer, operator := s.insert(r), s.member(viewers), s.member(operators)
	viewer.get(path).want(http.StatusOK, "disabled", "You need the operator role in cluster prod to pause")
	for _, command := range []string{path + "/pause", path + "/abort", "/scan?cluster=prod", "/plan?cluster=prod"} {
		viewer.post(command, nil).want(http.StatusForbidden, "You need the operator role")
	}
	s.wantState(r, rollout.Running)

	operator.post(path+"/pause", nil).want(http.StatusOK)
	operator.get(path).want(http.StatusOK, "You need the approver role in cluster prod to resume")
	operator.post(path+"/resume", nil).want(http.StatusForbidden)
	s.wantState(r, rollout.Paused)
}

func TestRefusedRequestsChangeNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := running("prod")
	v, abort := s.member(approvers), s.insert(r)+"/abort"
	for _, header := range []http.Header{{"Sec-Fetch-Site": {"cross-site"}}, {"Sec-Fetch-Site": {"same-site"}}, {"Origin": {"https://example.org"}}} {
		v.do(http.MethodPost, abort, nil, header).want(http.StatusForbidden, "came from another site")
	}
	v.post(abort, url.Values{"reason": {strings.Repeat("x", 1001)}}).want(http.StatusBadRequest, "shorten it to 1000")
	v.post(abort, url.Values{"reason": {strings.Repeat("x", largestBody)}}).want(http.StatusRequestEntityTooLarge, "1000 characters")
	v.get(abort).want(http.StatusOK, "cannot be resumed")
	s.wantState(r, rollout.Running)
}

func TestPlanNowLeadsToThePlan(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	v := s.member(operators)
	wake, cancel := s.db.Subscribe("prod")
	defer cancel()
	answered := make(chan answer, 1)
	go func() { answered <- v.post("/plan?cluster=prod", nil) }()

	var request *store.Request
	for request == nil {
		select {
		case <-wake:
		case early := <-answered:
			t.Fatalf("answered before the scan: %s", early.text())
		}
		s.in("prod", func(tx *store.Tx) (err error) {
			request, err = tx.Request(t.Context())
			return err
		})
	}
	path := s.insert(draft("prod"))
	s.in("prod", func(tx *store.Tx) error { return tx.Answer(t.Context(), request.ID) })
	if got := (<-answered).want(http.StatusOK).header.Get("HX-Redirect"); got != path {
		t.Errorf("led to %q, want %s", got, path)
	}
}
