package web

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/oauth2-proxy/mockoidc"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/limit"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/service"
)

// More groups of the identity provider.
const (
	owners        = "owners"
	stagingOwners = "staging-owners"
)

// accountSite has two replicas. /people is served by one and all else by the other, so a
// revocation has to cross between them.
type accountSite struct {
	*site
	accounts *service.Accounts
}

func newAccountSite(t *testing.T, limits limit.Sizes) (a accountSite) {
	t.Helper()
	t.Parallel()
	database := pgtest.URL(t)
	a.site = startSite(t, database, func(s *site) http.Handler {
		mux := http.NewServeMux()
		for _, path := range []string{"/", "/people/{person}/"} {
			replica := s.replica(database, 100*time.Millisecond, "prod", "staging")
			replica.auth = auth.New(replica.svc, auth.Settings{PublicURL: replica.auth.PublicURL(), Limits: limits, OIDC: &auth.OIDC{
				Issuer: s.provider.Issuer(), ClientID: s.provider.ClientID, ClientSecret: s.provider.ClientSecret, Scopes: []string{"email", "groups"},
				Rules: []access.Rule{
					{Role: access.Viewer, Groups: []string{viewers}},
					{Role: access.Approver, Groups: []string{approvers}},
					{Role: access.Approver, Groups: []string{stagingTeam}, Clusters: []string{"staging"}},
					{Role: access.Admin, Groups: []string{owners}},
					{Role: access.Admin, Groups: []string{stagingOwners}, Clusters: []string{"staging"}},
				},
			}}, replica.log)
			a.accounts = replica.auth.Accounts()
			mux.Handle(path, replica.routes())
		}
		return mux
	})
	return a
}

func (a accountSite) browseAs(group, path string) *browsertest.Browser {
	a.t.Helper()
	a.expect(group)
	b := browsertest.New(a.t)
	b.Open(a.URL + path)
	b.Click("a[data-action=sign-in]")
	b.Wait("body[data-stream]")
	return b
}

var anyToken = regexp.MustCompile(`noderoll_\w{26}`)

func (v visitor) makeToken(name string, role access.Role, clusters ...string) string {
	v.t.Helper()
	made := v.post("/tokens", url.Values{"name": {name}, "role": {string(role)}, "cluster": clusters}).want(http.StatusOK, "only time")
	return anyToken.FindString(made.markup)
}

func TestTheTokensPageShowsEachWhatTheyManage(t *testing.T) {
	s := newAccountSite(t, limit.Standard)
	approver, stagingOwner := s.member(approvers), s.member(stagingOwners)
	secret := approver.makeToken("<b>both</b>", access.Operator, "prod", "staging")
	approver.makeToken("everywhere", access.Viewer)
	approver.makeToken("narrow", access.Viewer, "staging")

	approver.get("/tokens").want(http.StatusOK, "&lt;b&gt;both", "Operator in prod, staging", "everywhere", "narrow", "Yours").without(secret, "<strong><b>")
	approver.get("/tokens?search=NARR").want(http.StatusOK, "narrow").without("everywhere")
	s.member(viewers).get("/tokens").want(http.StatusOK, "No tokens")
	s.member(owners).get("/tokens").want(http.StatusOK, "both", "everywhere", "narrow", "approver@example.com")
	stagingOwner.get("/tokens?ended=true").want(http.StatusOK, "narrow").without("prod", "both", "everywhere")
	stagingOwner.get("/tokens/new").want(http.StatusOK, "staging").without("prod")
	stagingOwner.get("/tokens/1/revoke").want(http.StatusNotFound)
	stagingOwner.post("/tokens/1/revoke", nil).want(http.StatusNotFound)
	stagingOwner.post("/tokens/3/revoke", nil).want(http.StatusOK, "narrow is revoked")
	stagingOwner.get("/people").want(http.StatusForbidden, "admin role in all clusters")
}

func TestAStreamOfTokensIsNotSharedWithSomeoneOfTheSameRole(t *testing.T) {
	s := newAccountSite(t, limit.Standard)
	first := s.member(approvers)
	first.makeToken("private", access.Viewer)
	first.watch("/tokens").until(update, "private")

	s.provider.QueueUser(&mockoidc.MockUser{Subject: "second", Email: "second@example.com", Groups: []string{approvers}})
	second := s.stranger()
	second.get(auth.BeginPath).want(http.StatusOK)
	if _, content := second.watch("/tokens").next(); !strings.Contains(content, "No tokens") {
		t.Error(content)
	}
}

func TestRevokingAPersonEndsTheirStreamsOnEveryReplica(t *testing.T) {
	s := newAccountSite(t, limit.Standard)
	approver, owner := s.member(approvers), s.member(owners)
	theirs, others := approver.watch("/"), owner.watch("/people")
	theirs.want(update)
	owner.post("/people/2/revoke", nil).want(http.StatusConflict, "cannot revoke yourself")
	owner.post("/people/1/revoke", url.Values{"reason": {"left"}}).want(http.StatusOK, "Revoked approver@example.com")
	theirs.until(signedOut, "")
	others.until(update, "Restore")

	s.expect(approvers)
	approver.get(auth.BeginPath).want(http.StatusForbidden, "Your access has been revoked")
	owner.post("/people/1/restore", nil).want(http.StatusOK, "can sign in again")
	s.member(approvers)
}

func TestBrowserMakesATokenSeesItOnceAndRevokesIt(t *testing.T) {
	s := newAccountSite(t, limit.Standard)
	b := s.browseAs(approvers, "/tokens")
	b.Inspect("tokens-empty")
	b.Click("[data-action=new-token]")
	b.Type("#token-name", "deploy pipeline")
	b.Click("[name=role][value=operator]")
	b.Click("[name=scope][value=some]")
	b.Click("[data-confirm]")
	b.WaitText("dialog [role=alert]", "No cluster is ticked")
	b.Inspect("token-form")
	b.Click("[name=cluster][value=staging]")
	b.Type("dialog [name=reason]", "nightly patch")
	b.Click("[data-confirm]")
	secret := b.Text("#secret")
	b.Inspect("token-secret")
	b.Click("[data-copy]")
	b.WaitUntil(fmt.Sprintf("getSelection().toString() === %q", secret))

	p := must(s.accounts.Bearer(t.Context(), secret))
	if p.Name != "approver@example.com" || p.Via != "deploy pipeline (token:1)" || fmt.Sprint(p.Grants) != "[{operator [staging]}]" {
		t.Errorf("the token acts as %+v", p)
	}
	b.Do(chromedp.KeyEvent(kb.Escape))
	b.WaitUntil(`!document.documentElement.outerHTML.includes("noderoll_") && document.activeElement.id === "open-new-token"`)
	b.WaitText("#token-1 [data-label='Last used']", "ago")

	b.Click("[data-action=revoke-token-1]")
	b.WaitText("dialog", "Operator in staging")
	b.Inspect("token-revoke")
	b.Click("[data-confirm]")
	b.WaitText("#tokens", "No tokens")
	if _, err := s.accounts.Bearer(t.Context(), secret); err == nil {
		t.Error("the token still works")
	}
	s.member(owners).get("/audit?action=token").want(http.StatusOK, `Created the personal API token "deploy pipeline" as`, "nightly patch")
}

func TestBrowserRevokesAndRestoresAPerson(t *testing.T) {
	s := newAccountSite(t, limit.Standard)
	approver, team := s.member(approvers), s.member(stagingTeam)
	s.member(viewers).makeToken("wallboard", access.Viewer)
	team.makeToken("old laptop", access.Approver)
	team.makeToken("release bot", access.Operator)
	must(s.accounts.Bearer(t.Context(), approver.makeToken("patch pipeline", access.Operator, "prod", "staging")))
	s.db.SQL(`UPDATE people SET signed_in_at = now() - interval '20 days' WHERE number = 3;
		UPDATE api_tokens SET expires_at = now() + interval '3 days' * (2 * id - 5) WHERE id IN (2, 3)`)

	b := s.browseAs(owners, "/tokens?ended=true")
	for i, state := range []string{"Lapsed", "Expired", "Expires soon", "Active"} {
		b.WaitText(fmt.Sprint("#token-", i+1), state)
	}
	b.Inspect("tokens")
	b.Click("[data-action=account]")
	b.Click("#account a[href='/people']")
	b.Wait("body[data-stream=live] #people")
	b.Click("[data-action=person-1]")
	b.WaitText("dialog", "1 session and 1 token")
	b.Type("dialog [name=reason]", "laptop stolen")
	b.Inspect("person-revoke")
	b.Click("[data-confirm]")
	b.WaitText("#person-1", "laptop stolen")
	approver.get("/tokens").want(http.StatusOK, "Sign in with")
	b.Inspect("people")

	b.Click("[data-action=person-1]")
	b.Wait("[data-confirm=restore-person]")
	b.Inspect("person-restore")
	b.Click("[data-confirm=restore-person]")
	b.WaitText("#person-1", "0 sessions")
}
