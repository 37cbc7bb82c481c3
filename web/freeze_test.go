package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
)

func (v visitor) freeze(cluster, reason string) answer {
	return v.post("/freeze?cluster="+url.QueryEscape(cluster), url.Values{"reason": {reason}})
}

func TestOnlyAnAdminIsOfferedTheSwitch(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	v := s.member(approvers)
	for _, page := range []string{"/", "/clusters/prod"} {
		v.get(page).want(http.StatusOK).without(`data-action="freeze"`)
	}
	for _, path := range []string{"/freeze", "/unfreeze", "/freeze?cluster=prod", "/unfreeze?cluster=prod"} {
		v.get(path).want(http.StatusForbidden, "admin role")
		v.post(path, url.Values{"reason": {"because"}}).want(http.StatusForbidden, "admin role")
	}
	s.member(admins).freeze("", " ").want(http.StatusBadRequest, "needs a reason")
	v.get("/").without("frozen")
}

func TestTheSwitchStatesItsConsequencesBothWays(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "staging", "dev", "edge")
	approved, paused := draft("staging"), running("dev")
	approved.State, approved.Approvals = rollout.Approved, []rollout.Approval{{By: colleague, At: time.Now(), Digest: approved.Digest}}
	paused.State, paused.Stop = rollout.Paused, &rollout.Stop{By: colleague, At: time.Now()}
	for _, r := range []*rollout.Rollout{running("prod"), approved, paused, running("edge")} {
		s.insert(r)
	}
	v := s.member(admins)
	v.get("/freeze").want(http.StatusOK, "Freeze all clusters?", "It pauses rollout 1 in prod, rollout 4 in edge.", "keeps rollout 2 in staging from starting", "(required)")
	v.get("/freeze?cluster=dev").want(http.StatusOK, "Freeze cluster dev?", "No rollout is running").without("prod")
	v.freeze("edge", "a migration").want(http.StatusOK, "Froze cluster edge.")
	v.get("/unfreeze?cluster=edge").want(http.StatusOK, "It resumes rollout 4 in edge at once")
	v.freeze("", "an incident").want(http.StatusOK, "Froze all clusters.")
	v.get("/clusters/edge").want(http.StatusOK, "Lift freeze")
	v.get("/clusters/prod").want(http.StatusOK, "prod Not scanned yet Frozen", `hx-get="/freeze?cluster=prod"`)
	v.get("/unfreeze?cluster=edge").want(http.StatusOK, "Nothing resumes yet")
	v.get("/unfreeze").want(http.StatusOK, "It resumes rollout 1 in prod at once", "lets rollout 2 in staging start",
		"does not resume rollout 3 in dev", "separate freeze of edge in force")
}

func TestBrowserFitsAFreezeWhoseReasonIsOneLongWord(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	path := s.insert(running("prod"))
	s.member(admins).freeze("", "https://example.com/"+strings.Repeat("incident", 40)).want(http.StatusOK)
	b := s.browseIn(admins, path)
	b.WaitText("#why-not-resume", "incident")
	b.Inspect("frozen-at-length")
}

func TestAPageHasTheFreezesThatConcernItAndItsReader(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "alpha", "beta", "prod", "staging")
	s.saveScan("prod", mixedScan(1, 1))
	path, admin := s.insert(running("prod")), s.member(admins)
	for _, cluster := range []string{"alpha", "beta", "prod"} {
		admin.freeze(cluster, hostile).want(http.StatusOK)
	}
	line := "Rollouts are frozen in prod : " + hostile + " · admin@example.com,"
	for _, page := range []string{"/", "/rollouts", "/audit", "/report", "/tokens", "/people", "/review"} {
		admin.get(page).want(http.StatusOK, line, "frozen in alpha", "And 1 more frozen cluster")
	}
	for _, page := range []string{"/clusters/prod", generalPage, "/rollouts?cluster=prod", path, path + "/nodes/i-0", s.insert(draft("prod")) + "/edit"} {
		admin.get(page).want(http.StatusOK, line).without("frozen in alpha")
	}

	team := s.member(stagingTeam)
	team.get("/").without("frozen", "prod")
	w := team.watch("/")
	w.want(update)
	admin.freeze("", "an incident").want(http.StatusOK)
	team.get("/clusters/staging").want(http.StatusOK, "frozen in all clusters : an incident")
	for data := ""; !strings.Contains(data, "an incident"); {
		if _, data = w.next(); strings.Contains(data, "prod") {
			t.Fatalf("the staging team was sent %s", data)
		}
	}
}

func TestBrowserFreezesEverythingAndLiftsIt(t *testing.T) {
	t.Parallel()
	others := numbered("edge", 3)
	s := newSite(t, time.Second, append(others, "prod")...)
	admin := s.member(admins)
	for _, cluster := range others {
		admin.freeze(cluster, "a migration").want(http.StatusOK)
	}
	s.saveScanSince("prod", mixedScan(3, 2), 2*aDay)
	r := running("prod")
	s.insert(r)
	b := s.browseIn(admins, "/")
	b.Click("#more-freezes summary")
	b.Click("[data-action=freeze]")
	b.WaitText("dialog", "It pauses rollout 1 in prod")
	b.Inspect("freeze")
	b.Type("[name=reason]", "Checkout is down")
	b.Click("[data-confirm=freeze]")
	b.WaitText(".sheet > * > #freezes", "Checkout is down")
	b.Wait("#more-freezes[open]")
	b.WaitText("#running", "Frozen")
	b.WaitText("[data-action=freeze]:focus", "Lift freeze")
	s.wantState(r, rollout.Paused)

	b.Click("[data-action=freeze]")
	b.WaitText("dialog", "It resumes rollout 1 in prod")
	b.Click("[data-confirm=unfreeze]")
	b.WaitText("#running", "Running")
	s.wantState(r, rollout.Running)
	for _, cluster := range others {
		admin.post("/unfreeze?cluster="+cluster, nil).want(http.StatusOK)
	}
	b.WaitUntil(`!document.querySelector(".freezes")`)
}
