package auth_test

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/service"
)

var (
	approvesProd = access.Grant{Role: access.Approver, Clusters: []string{"prod"}}
	viewsAll     = access.Grant{Role: access.Viewer}
)

func TestSignInReturnsToThePageAskedFor(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	s := newSite(t, settings)
	v, page := s.visitor(), "/audit?cluster=prod&actor=a%20b"
	v.get(s.URL+page).want(t, http.StatusOK, `href="`+s.auth.BeginURL(page)+`"`)

	provider.QueueUser(approver)
	if got := v.get(s.auth.BeginURL(page)); got.url != s.URL+page {
		t.Errorf("ended at %s", got.url)
	}
	want := audit.Actor{ID: provider.Issuer() + "#subject-1", Name: "approver@example.com", Channel: audit.Web}
	if got := must(v.principal()).Actor; got != want {
		t.Errorf("signed in as %+v", got)
	}
}

func TestRolesComeFromClaims(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		claim string
		user  user
		want  []access.Grant
		told  string
	}{
		"a list of groups":       {user: approver, want: []access.Grant{approvesProd}},
		"one group as a string":  {user: user{token: said{"groups": "platform"}}, want: []access.Grant{approvesProd}},
		"another claim":          {claim: "cognito:groups", user: user{token: said{"cognito:groups": []string{"platform"}}}, want: []access.Grant{approvesProd}},
		"groups in UserInfo":     {user: user{info: said{"groups": []string{"platform"}}}, want: []access.Grant{approvesProd}},
		"a verified address":     {user: user{token: said{"email": "a@example.com", "email_verified": true}}, want: []access.Grant{viewsAll}},
		"verified in UserInfo":   {user: user{token: said{"email": "a@example.com", "groups": "sales"}, info: said{"email": "a@example.com", "email_verified": true}}, want: []access.Grant{viewsAll}},
		"overage, as hasgroups":  {user: user{token: said{"hasgroups": true}}, told: "more groups than the provider"},
		"verified, as a string":  {user: user{token: said{"email": "a@example.com", "email_verified": "true"}}, want: []access.Grant{viewsAll}},
		"an unverified address":  {user: user{token: said{"email": "a@example.com"}}, told: "has not verified your e-mail address"},
		"other groups":           {user: user{token: said{"groups": []string{"sales", "Platform"}}}, told: "lists you in: sales, Platform"},
		"the wrong claim":        {claim: "roles", user: approver, told: `no groups in the claim "roles"`},
		"groups of a wrong type": {user: user{token: said{"groups": []any{"platform", 7}}}, told: "no groups in the claim"},
		"too many groups":        {user: user{token: said{"_claim_names": said{"groups": "src1"}, "_claim_sources": said{"src1": said{}}}}, told: "more groups than the provider"},
		"another address verified": {
			user: user{token: said{"email": "a@example.com"}, info: said{"email": "a@example.org", "email_verified": true}},
			told: "has not verified your e-mail address",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			provider, settings := startProvider(t)
			settings.GroupsClaim = c.claim
			provider.QueueUser(c.user)
			v := newSite(t, settings).visitor()
			got := v.signIn()
			if c.want == nil {
				got.want(t, http.StatusForbidden, c.told)
				v.wantSignedOut()
			} else if diff := cmp.Diff(c.want, must(v.principal()).Grants); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAnAddressThatTheProviderDoubtsIsMarked(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	s := newSite(t, settings)
	for _, c := range []struct {
		token said
		want  string
	}{
		{said{"email": "a@example.com", "email_verified": false}, "a@example.com (unverified)"},
		{said{"email": "a@example.com", "email_verified": "false"}, "a@example.com (unverified)"},
		{said{"email": "a@example.com", "email_verified": true}, "a@example.com"},
		{said{"email": "a@example.com"}, "a@example.com"},
		{said{"preferred_username": "a", "email_verified": false}, "a"},
	} {
		c.token["groups"] = "platform"
		provider.QueueUser(user{token: c.token})
		v := s.visitor()
		v.signIn()
		if got := must(v.principal()).Name; got != c.want {
			t.Errorf("%v: named %q, want %q", c.token, got, c.want)
		}
	}
}

func TestInvalidTokensSignNobodyIn(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	s := newSite(t, settings)
	for cause, u := range map[string]user{
		"nonce of another sign-in": {token: said{"nonce": "other"}},
		"expected audience":        {token: said{"aud": "other"}},
		"different provider":       {token: said{"iss": "https://other.example.com"}},
		"token is expired":         {token: said{"exp": 1}},
		"has no subject":           {token: said{"sub": ""}},
		"issued to the client":     {token: said{"azp": "other"}},
		"at_hash is not that":      {token: said{"at_hash": "b3RoZXI"}},
		"no azp to say whose":      {token: said{"aud": []string{settings.ClientID, "other"}}},
		`token_use is \"access`:    {token: said{"token_use": "access"}},
		"iat is 2001":              {token: said{"iat": 1_000_000_000}},
		"iat is 2096":              {token: said{"iat": 4_000_000_000}},
		"not printable":            {token: said{"sub": "a\x00b"}},
		"subject is not the ID":    {token: said{}, info: said{"sub": "other"}},
	} {
		u.token["groups"] = "platform"
		provider.QueueUser(u)
		v := s.visitor()
		v.signIn().want(t, http.StatusBadGateway, "did not confirm the sign-in")
		v.wantSignedOut()
		if !strings.Contains(s.logged(), cause) {
			t.Errorf("the log lacks %q:\n%s", cause, s.logged())
		}
	}
}

func TestAnAnswerCountsOnceAndOnlyInItsBrowser(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	s := newSite(t, settings)
	v := s.visitor()
	v.stopAt = auth.CallbackPath
	provider.QueueUser(approver)
	provider.QueueUser(approver)
	firstTab, secondTab := v.signIn(), v.signIn()
	asked := must(url.Parse(firstTab.url)).Query()
	if asked.Get("code_challenge_method") != "S256" || asked.Get("code_challenge") == "" || asked.Get("scope") != "openid email groups" {
		t.Errorf("asked the provider for %v", asked)
	}

	other := s.visitor()
	other.get(firstTab.location).want(t, http.StatusBadRequest, "began in another browser")
	other.wantSignedOut()
	v.get(firstTab.location).want(t, http.StatusOK, "<h1>Overview")
	v.get(secondTab.location).want(t, http.StatusOK, "<h1>Overview")
	v.get(firstTab.location).want(t, http.StatusBadRequest, "already used")
}

func TestTheProvidersRefusalIsPassedOn(t *testing.T) {
	t.Parallel()
	_, settings := startProvider(t)
	v := newSite(t, settings).visitor()
	v.stopAt = auth.CallbackPath
	v.get(v.signIn().location+"&error=access_denied&error_description=Not+assigned").want(t, http.StatusForbidden, `"access_denied". Not assigned`)
	v.wantSignedOut()
}

func TestAProviderThatIsDownIsTriedAgain(t *testing.T) {
	t.Parallel()
	var up atomic.Bool
	provider, settings := startProvider(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !up.Load() {
				panic(http.ErrAbortHandler)
			}
			next.ServeHTTP(w, r)
		})
	})
	v := newSite(t, settings).visitor()
	v.signIn().want(t, http.StatusBadGateway, "The identity provider cannot be reached")
	up.Store(true)
	provider.QueueUser(approver)
	v.signIn().want(t, http.StatusOK, "<h1>Overview")
}

func TestAWrongClientSecretIsNamedButNeverShown(t *testing.T) {
	t.Parallel()
	_, settings := startProvider(t)
	settings.ClientSecret = "mistyped-secret"
	s := newSite(t, settings)
	got := s.visitor().signIn()
	got.want(t, http.StatusBadGateway, "did not confirm")
	if !strings.Contains(s.logged(), "invalid_client") || strings.Contains(s.logged()+got.in, settings.ClientSecret) {
		t.Errorf("log:\n%s", s.logged())
	}
}

func TestSessionsEndWhenTheRulesChange(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	s := newSite(t, settings)
	v := s.visitor()
	provider.QueueUser(approver)
	v.signIn()
	if _, err := serve(t, s.svc, settings, "http").auth.Principal(v.request()); err != nil {
		t.Errorf("another replica does not know the session: %v", err)
	}
	stricter := *settings
	stricter.Rules = settings.Rules[1:]
	for _, changed := range []*auth.OIDC{&stricter, nil} {
		if _, err := serve(t, s.svc, changed, "http").auth.Principal(v.request()); !errors.Is(err, service.ErrUnauthenticated) {
			t.Errorf("under other settings: %v", err)
		}
	}
}

func TestCookiesOverHTTPS(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	provider.QueueUser(approver)
	v := serve(t, newSite(t, nil).svc, settings, "https").visitor()
	v.signIn().want(t, http.StatusOK, "<h1>Overview")
	for _, c := range v.given {
		if !c.Secure || !c.HttpOnly || c.SameSite != http.SameSiteLaxMode || !strings.HasPrefix(c.Name, "__Host-") {
			t.Errorf("unsafe cookie %s", c)
		}
	}
	if kept := v.request().Cookies(); len(kept) != 1 || len(v.given) != 3 {
		t.Errorf("kept %v of %v; want the session alone", kept, v.given)
	}
}

func TestLocalPath(t *testing.T) {
	t.Parallel()
	for _, local := range []string{"/", "/rollouts/7", "/audit?actor=a%40example.com&from=2026-01-01"} {
		if got := auth.LocalPath(local); got != local {
			t.Errorf("%q became %q", local, got)
		}
	}
	for _, other := range []string{"", "rollouts", "https://example.org", "//example.org", `/\example.org`, "/\t/example.org", "/a\r\nb: c", "javascript:0", "/" + strings.Repeat("a", 2000)} {
		if got := auth.LocalPath(other); got != "/" {
			t.Errorf("%q became %q", other, got)
		}
	}
}

func TestSignInNeverRedirectsToAnotherSite(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	s := newSite(t, settings)
	v := s.visitor()
	v.stopAt = "/"
	provider.QueueUser(approver)
	for _, path := range []string{auth.BeginPath, "/sign-in"} {
		if got := v.get(s.URL + path + "?next=//example.invalid/"); got.location != "/" {
			t.Errorf("%s led to %q", path, got.location)
		}
	}
}
