package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/limit"
)

// only is a rate that does not refill within a test.
func only(requests int) limit.Rate { return limit.Rate{PerSecond: 0.001, Burst: requests} }

func TestAStrangerPastTheLimitLocksNobodyOut(t *testing.T) {
	limits := limit.Standard
	limits.Failures = only(2)
	s := newAccountSite(t, limits)
	member, stranger := s.member(viewers), s.stranger()
	stranger.get("/audit").want(http.StatusOK, "Sign in with")
	stranger.get(auth.CallbackPath).want(http.StatusBadRequest)
	for _, path := range []string{"/audit", auth.CallbackPath + "?code=made-up"} {
		refusal := stranger.get(path).want(http.StatusTooManyRequests, "no valid sign-in", `href="/sign-in`).without("made-up")
		if refusal.header.Get("Retry-After") == "" {
			t.Error("no Retry-After")
		}
	}
	// All of these come from the stranger's address.
	member.get("/audit").want(http.StatusOK, "Sign out")
	stranger.get("/sign-in").want(http.StatusOK, "Sign in with")
	s.member(approvers)
}

func TestFormsAndAddressesPastTheirSizeAreRefused(t *testing.T) {
	v := newAccountSite(t, limit.Standard).member(approvers)
	v.post("/tokens", url.Values{"name": {strings.Repeat("x", largestBody)}}).want(http.StatusRequestEntityTooLarge, "over 64 KiB")
	v.get("/audit?actor="+strings.Repeat("x", 16<<10)).want(http.StatusRequestURITooLong, "shorten it to 16384")
	v.get("/audit?cluster=prod%").want(http.StatusBadRequest, "query cannot be read")
	v.get("/tokens?cursor=x").want(http.StatusBadRequest, "cursor is not valid")
	v.get("/tokens?search=%00%ff").want(http.StatusOK, "No token matches")
}

func TestAFormCanNameEveryNodeOfALargeCluster(t *testing.T) {
	v := newAccountSite(t, limit.Standard).member(approvers)
	nodes := func(count int) url.Values {
		return url.Values{"node": slices.Repeat([]string{"ip-10-100-100-100.eu-west-1.compute.internal"}, count)}
	}
	// Not found is an answer to a form that has been read.
	for _, path := range []string{"/rollouts/1/edit", "/clusters/none/plan", "/clusters/none/groups/workers/choice"} {
		v.post(path, nodes(5000)).want(http.StatusNotFound, "There is no")
		v.post(path, nodes(22_000)).want(http.StatusRequestEntityTooLarge, "over 1024 KiB")
	}
}

func TestBrowserSaysWhichLimitItMet(t *testing.T) {
	limits := limit.Standard
	// The two sign-ins use up the changes.
	limits.Reads, limits.Changes, limits.StreamsEach = only(40), only(2), 1
	s := newAccountSite(t, limits)
	elsewhere := s.member(approvers)
	elsewhere.watch("/").want(update)

	b := s.browseAs(approvers, "/tokens")
	b.WaitText(".outage", "streams open, which is the limit")
	b.Click("[data-action=new-token]")
	b.Type("#token-name", "half typed")
	b.Click("[data-confirm]")
	b.WaitText("dialog [role=alert]", "so this one was not made")
	if got := browsertest.Eval[string](b, `document.getElementById("token-name").value`); got != "half typed" {
		t.Errorf("the name is now %q", got)
	}

	for range limits.Reads.Burst {
		elsewhere.get("/tokens/new")
	}
	b.Open(s.URL + "/audit")
	b.WaitText("h1", "Too many requests")
	b.Inspect("too-many-requests")
}

func TestBrowserIsToldWhyItHasNoRole(t *testing.T) {
	s := newAccountSite(t, limit.Standard)
	s.expect("contractors")
	b := browsertest.New(t)
	b.Open(s.URL)
	b.Wait("a[data-action=sign-in]")
	b.Inspect("door")
	b.Click("a[data-action=sign-in]")
	b.WaitText("[role=alert]", "The provider lists you in: contractors")
	b.Inspect("no-role")
}

func TestOneCallerFollowsOnlySoManyDifferentPages(t *testing.T) {
	limits := limit.Standard
	limits.PagesEach = 2
	s := newAccountSite(t, limits)
	v := s.member(viewers)
	for _, path := range []string{"/?a", "/?b", "/?a"} {
		v.watch(path).want(update)
	}
	v.get(streamPrefix+"/?c").want(http.StatusTooManyRequests, "2 different live pages")
	s.member(approvers).watch("/?c").want(update)
}

func TestSomeoneWithNoRoleCannotFillTheAuditLog(t *testing.T) {
	limits := limit.Standard
	limits.Roleless = only(2)
	s := newAccountSite(t, limits)
	for _, status := range []int{http.StatusForbidden, http.StatusForbidden, http.StatusTooManyRequests} {
		s.expect("contractors")
		s.stranger().get(auth.BeginPath).want(status, "no role")
	}
	var logged int
	if s.db.SQL("SELECT count(*) FROM audit_events", &logged); logged != 2 {
		t.Errorf("%d events were logged", logged)
	}
}
