package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// replace supersedes a plan as a scan does, with no moment at which the cluster has none.
func (s *site) replace(r *rollout.Rollout) *rollout.Rollout {
	next := draft(r.Plan.Cluster)
	s.in(r.Plan.Cluster, func(tx *store.Tx) error { return tx.Succeed(s.t.Context(), end(r, rollout.Superseded, ""), next) })
	return next
}

func TestBrowserApprovesSeveralPlansByTheDigestsThatWereTicked(t *testing.T) {
	t.Parallel()
	s := newTwoPersonSite(t, "prod", "staging", "edge", "tools")
	prod, staging, edge, tools := forTwo(crowded("prod")), draft("staging"), draft("edge"), draft("tools")
	for _, r := range []*rollout.Rollout{prod, staging, edge, tools} {
		s.insert(r)
		s.db.Foresee(r, storetest.Forecast(r))
	}
	b := s.browse("/review")
	for _, cluster := range []string{"prod", "staging", "edge", "tools"} {
		b.Click("input[data-cluster=" + cluster + "]")
	}
	b.WaitText("#ticks", "4 plans are ticked")

	// Its successor has the very same digest, and still has to be ticked afresh.
	edge = s.replace(edge)
	b.WaitText("#dropped", "No longer ticked: edge.")
	b.Wait(fmt.Sprintf("input[value='%d:%s']:not(:checked)", edge.ID, edge.Digest))
	b.WaitText("#ticks", "3 plans are ticked")
	b.Inspect("review")

	b.Click("#review [data-action=approve]")
	b.WaitText("dialog h2", "Approve 3 plans?")
	b.WaitText("dialog", "Yours is not the last approval")
	b.Type("dialog [name=reason]", "monthly ima")
	replaced, tools := tools, s.replace(tools)
	b.Wait(fmt.Sprintf("input[value^='%d:']", tools.ID))
	b.Do(chromedp.KeyEvent("ge" + kb.Tab + kb.Tab + kb.Enter))

	b.WaitText("#results", "You approved 2 of 3 plans")
	b.WaitText(fmt.Sprintf("#results [data-rollout='%d']", prod.ID), "It needs 1 more approval")
	b.WaitText(fmt.Sprintf("#results [data-rollout='%d']", replaced.ID), "Not approved")
	b.WaitText("[data-cluster=prod] header", "already has your approval")
	b.WaitUntil(`document.activeElement.id === "results"`)
	b.Inspect("review-results")
	if ticked := browsertest.Eval[int](b, `document.querySelectorAll("#plans :checked").length`); ticked > 0 {
		t.Errorf("%d plans are still ticked", ticked)
	}
	s.wantState(staging, rollout.Approved)
	if got := s.stored(prod).Approvals; len(got) != 1 || got[0].Reason != "monthly image" || len(s.stored(edge).Approvals)+len(s.stored(tools).Approvals) > 0 {
		t.Errorf("prod has the approvals %+v, or a plan that was never ticked has one", got)
	}
}

func TestAReviewKeepsToTheReadersClustersAndTheDigestsGiven(t *testing.T) {
	t.Parallel()
	s, hidden, own := newSite(t, never, "payments", "staging"), draft("payments"), draft("staging")
	v := s.member(stagingTeam)
	v.get("/review").want(http.StatusOK, "No plan awaits approval")
	s.insert(hidden)
	s.insert(own)
	v.get("/review").want(http.StatusOK, "shop/ledger", "3 nodes in general").without("payments")
	v.get("/review/approve?plan=1:" + hidden.Digest).want(http.StatusNotFound).without("payments")
	v.get("/review/approve?plan=2:stale").want(http.StatusOK, `value="2:stale"`).without(own.Digest)
	v.post("/review/approve", url.Values{"plan": {"1:" + hidden.Digest, "2:stale", "2:stale"}}).
		want(http.StatusOK, "You approved 0 of 2 plans", "There is no rollout 1", "read the plan again").without("payments")
	for _, plans := range [][]string{nil, {"2"}, {"two:" + own.Digest}, slices.Repeat([]string{"2:" + own.Digest}, service.MaxPlans+1)} {
		v.post("/review/approve", url.Values{"plan": plans}).want(http.StatusBadRequest, "tick")
	}
	s.wantState(hidden, rollout.AwaitingApproval)
	s.wantState(own, rollout.AwaitingApproval)
}
