package web

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/web/views"
)

func TestEmptyPagesSayWhatToDo(t *testing.T) {
	t.Parallel()
	v := newSite(t, never, "prod").member(viewers)
	v.get("/").want(http.StatusOK, "Nothing needs you", "Nothing is running", "Not scanned yet")
	v.get("/rollouts").want(http.StatusOK, "No rollouts yet")
	v.get("/audit?action=pod").want(http.StatusOK, "Loosen a filter")
	for _, path := range []string{"/nowhere", "/rollouts/7", "/rollouts/x", "/rollouts/99999999999999999999", "/rollouts/7/explode", "/static/README.md"} {
		v.get(path).want(http.StatusNotFound, "Go to the overview")
	}
}

func TestAPlanLeadsWithConsequences(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := draft("prod")
	rest := s.member(approvers).get(s.insert(r)).want(http.StatusOK, `data-state="awaiting_approval"`).text()
	for _, next := range []string{
		"Nodes to replace up to 3", "Pods to move up to 17", "Workloads with downtime up to 1", "Peak extra instances up to 2", "workers version 3 ami-0old", "workers version 4 $Latest ami-0new",
		"shop/ledger has one replica", "on a blocked node stays up", "loses its emptyDir", "it allows 0 disruptions. Relax the budget. Blocks 1 node: node-2", "node-0", "25%", r.Digest,
	} {
		_, after, found := strings.Cut(rest, next)
		if !found {
			t.Fatalf("%q does not come next in: %s", next, rest)
		}
		rest = after
	}
}

func TestARolloutShowsProgressAndWhoStoppedIt(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := running("prod")
	v, path := s.member(approvers), s.insert(r)
	v.get(path).want(http.StatusOK, `data-instance="i-0" data-step="draining"`, "node-0 canary", "step 4 of 7", "4 of 6 pods left", "Canary under way",
		"Waiting 3h", "its budget is recovering", "Deadline in 2h").without(`data-action="resume"`)

	s.saveScan("prod", drift.Scan{At: time.Now().Add(-time.Hour)})
	v.get(path).want(http.StatusOK, "noderoll last read prod 1h")

	r.State, r.Stop = rollout.Paused, &rollout.Stop{By: colleague, At: time.Now(), Reason: "lunch"}
	s.save(r)
	v.get(path).want(http.StatusOK, "Paused by colleague@example.com", "lunch").without("trouble", "disabled")

	r.Stop = &rollout.Stop{By: audit.System(), At: time.Now(), Reason: "the template moved", Remedy: "Approve the next plan.", Trouble: true, TargetMoved: true}
	s.save(r)
	next := s.insert(draft("prod"))
	v.get(path).want(http.StatusOK, "Paused by trouble", "Approve the next plan.", "disabled", "cannot resume", `href="`+next+`"`)
	v.get(next+"/approve").want(http.StatusOK, fmt.Sprintf("aborts rollout %d", r.ID))

	r.Leftovers = []string{"i-spare"}
	s.save(end(r, rollout.Aborted, "bad image"))
	v.get(path).want(http.StatusOK, "Aborted by colleague@example.com", "i-spare").without(`data-action="abort"`)
}

func TestOtherClustersStayHidden(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "payments", "staging")
	r := draft("payments")
	path := s.insert(r)
	s.member(approvers).post(path+"/reject", nil).want(http.StatusOK)
	v := s.member(stagingTeam)
	for _, page := range []string{"/", "/rollouts", "/audit", "/audit?rollout=1"} {
		v.get(page).want(http.StatusOK, "staging").without("payments", "Rejected the plan")
	}
	for _, hidden := range []string{path, path + "/approve", streamPrefix + path} {
		v.get(hidden).want(http.StatusNotFound).without("payments")
	}
}

func TestStrangersSeeOnlyTheSignInPage(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "payments")
	r := running("payments")
	path, v := s.insert(r), s.stranger()
	for _, page := range []string{"/", "/rollouts", path, path + "/abort", "/audit", "/live/", streamPrefix + path} {
		got := v.get(page).want(http.StatusOK, `data-action="sign-in"`).without("payments")
		if policy := got.header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("policy %q", policy)
		}
	}
	for _, command := range []string{"/scan", "/plan", path + "/abort"} {
		v.post(command, nil).want(http.StatusUnauthorized, "sign in again")
	}
	v.watch(path).want(signedOut)
	s.wantState(r, rollout.Running)
}

var olderLink = regexp.MustCompile(`id="older"[^>]*href="([^"]*)"`)

func (a answer) older() string { return html.UnescapeString(olderLink.FindStringSubmatch(a.markup)[1]) }

func TestRolloutListFiltersAndPages(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "staging")
	for i := range 51 {
		s.insert(end(draft("prod"), rollout.Rejected, fmt.Sprintf("try %d.", i)))
	}
	s.insert(running("staging"))
	v := s.member(viewers)
	v.get("/rollouts?cluster=staging").want(http.StatusOK, "Rollout 52").without("try ", "Older")
	first := v.get("/rollouts?state=rejected").want(http.StatusOK, "try 50.", "try 1.").without("try 0.", "Rollout 52")
	v.get(first.older()).want(http.StatusOK, "try 0.", "Newest", `value="rejected" selected`).without("try 1.", "Older")
	v.get("/rollouts?state=failed").want(http.StatusBadRequest, "is not a state")
}

func TestAuditFiltersAndPages(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	lateOnTheFirst := time.Date(2026, 3, 1, 23, 59, 0, 0, time.UTC)
	events := []audit.Event{{At: lateOnTheFirst, Actor: colleague, Action: "scan.requested", Message: "Asked late"}}
	for i := range 60 {
		events = append(events, audit.Event{At: lateOnTheFirst.Add(time.Minute), Actor: audit.System(), Action: "pod.evict.done", Message: fmt.Sprintf("Evicted %d.", i)})
	}
	s.in("prod", func(tx *store.Tx) error { return tx.Append(t.Context(), events...) })

	v := s.member(viewers)
	first := v.get("/audit?action=pod.evict").want(http.StatusOK, "Evicted 59.", "Evicted 10.").without("Evicted 9.")
	v.get(first.older()).want(http.StatusOK, "Evicted 9.", "Evicted 0.").without("Evicted 10.", "Asked late")
	for _, filter := range []string{"from=2026-03-01&to=2026-03-01", "actor=+colleague%40example.com+"} {
		v.get("/audit?"+filter).want(http.StatusOK, "Asked late").without("Evicted")
	}
	v.get("/audit?rollout=twelve&actor=kept").want(http.StatusBadRequest, "give its number", `value="kept"`)
	v.get("/audit?from=yesterday").want(http.StatusBadRequest, "is not a date")
	v.get("/audit?from=2026-03-02&to=2026-03-01").want(http.StatusBadRequest, "swap From and To")
	v.get("/audit?actor=%00%ff&cluster=%00").want(http.StatusOK, "No event matches")
}

const hostile = `"'><img src=x onerror=alert(1)>&`

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, hostile)
	scan := outdatedScan(1)
	scan.Error, scan.Groups[0].Name, scan.Groups[0].Instances[0].Reason = hostile, hostile, hostile
	s.saveScan(hostile, scan)
	r := running(hostile)
	r.Nodes[0].Name, r.Nodes[0].InstanceID, r.Waits[0].Cause, r.Nodes[2].Blockers[0].Remedy = hostile, hostile, hostile, hostile
	r.Waits[0].Subject, r.Waits[0].InstanceID, r.Waits[0].Override = hostile, hostile, rollout.Offer{Lift: rollout.LiftRoom, PodUID: hostile, Effect: hostile}
	waits := r.Waits
	v, path := s.member(approvers), s.insert(r)
	for _, command := range []string{"/skip?node=i-1", "/pause"} {
		v.post(path+command, url.Values{"reason": {hostile}}).want(http.StatusOK)
	}
	r = s.stored(r)
	r.Waits = waits
	s.save(r)

	escaped := url.QueryEscape(hostile)
	override := path + "/override?code=budget&node=" + escaped + "&subject=" + escaped
	for _, page := range []string{"/", views.ClusterPath(hostile), views.GroupPath(hostile, hostile), "/rollouts", path, path + "/abort", override, "/audit", "/audit?actor=" + escaped, "/rollouts?cluster=" + escaped} {
		if got := v.get(page).want(http.StatusOK, hostile); strings.Contains(got.markup, "<img src=x") {
			t.Errorf("%s has the text as markup", page)
		}
	}
	if got := v.post("/scan?cluster="+escaped, nil).want(http.StatusAccepted); !strings.HasPrefix(got.header.Get("Content-Type"), "text/plain") {
		t.Errorf("a notice is %s", got.header.Get("Content-Type"))
	}
}
