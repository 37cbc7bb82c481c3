package auth_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/oauth2-proxy/mockoidc"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/service"
)

// at has a provider answer one endpoint otherwise.
func at(path string, answer func(w http.ResponseWriter, r *http.Request, usual http.Handler)) func(http.Handler) http.Handler {
	return func(usual http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == path {
				answer(w, r, usual)
			} else {
				usual.ServeHTTP(w, r)
			}
		})
	}
}

// amend has a provider change the JSON of one endpoint.
func amend(path string, change func(said)) func(http.Handler) http.Handler {
	return at(path, func(w http.ResponseWriter, r *http.Request, usual http.Handler) {
		recorded, body := httptest.NewRecorder(), said{}
		usual.ServeHTTP(recorded, r)
		_ = json.Unmarshal(recorded.Body.Bytes(), &body)
		if recorded.Code == http.StatusOK {
			change(body)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(recorded.Code)
		_ = json.NewEncoder(w).Encode(body)
	})
}

func (s *site) wantFailure(got answer, cause string) {
	s.t.Helper()
	got.want(s.t, http.StatusBadGateway, "The identity provider")
	if !strings.Contains(s.logged(), cause) {
		s.t.Errorf("the log lacks %q:\n%s", cause, s.logged())
	}
}

func TestOptionalClaimsThatAreRightAreAccepted(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t, amend(mockoidc.TokenEndpoint, func(body said) { body["access_token"] = "opaque" }))
	hash := sha256.Sum256([]byte("opaque"))
	provider.QueueUser(user{token: said{
		"email": "a@example.com", "email_verified": true, "groups": []string{},
		"at_hash": base64.RawURLEncoding.EncodeToString(hash[:16]), "token_use": "id",
		"aud": []string{"other", settings.ClientID}, "azp": settings.ClientID,
		"iat": time.Now().Add(time.Minute).Unix(),
	}})
	newSite(t, settings).visitor().signIn().want(t, http.StatusOK, "Sign out")
}

func TestAnIDTokenNeedsTheProvidersSignature(t *testing.T) {
	t.Parallel()
	encode := base64.RawURLEncoding.EncodeToString
	for cause, rewrite := range map[string]func(header, claims, signature string) string{
		"failed to verify signature": func(header, claims, _ string) string { return header + "." + claims + "." + encode(make([]byte, 256)) },
		"none":                       func(_, claims, _ string) string { return encode([]byte(`{"alg":"none"}`)) + "." + claims + "." },
		"malformed":                  func(_, _, _ string) string { return "" },
	} {
		provider, settings := startProvider(t, amend(mockoidc.TokenEndpoint, func(body said) {
			parts := strings.Split(body["id_token"].(string), ".")
			body["id_token"] = rewrite(parts[0], parts[1], parts[2])
		}))
		provider.QueueUser(approver)
		s := newSite(t, settings)
		v := s.visitor()
		s.wantFailure(v.signIn(), cause)
		v.wantSignedOut()
	}
}

func TestACodeIsOfNoUseToAnotherSignIn(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	s := newSite(t, settings)
	first, second := s.visitor(), s.visitor()
	first.stopAt, second.stopAt = auth.CallbackPath, auth.CallbackPath
	provider.QueueUser(approver)
	code := must(url.Parse(first.signIn().location)).Query().Get("code")
	state := must(url.Parse(second.signIn().location)).Query().Get("state")
	// The provider refuses it for its PKCE verifier, before the nonce comes into it.
	s.wantFailure(second.get(s.URL+auth.CallbackPath+"?"+url.Values{"code": {code}, "state": {state}}.Encode()), "invalid_grant")
	second.wantSignedOut()
}

func TestAddressesAtGoogleAndEntra(t *testing.T) {
	t.Parallel()
	const google, entra = "https://accounts.google.com", "https://login.microsoftonline.com/tenant/v2.0"
	provider, settings := startProvider(t)
	settings.Rules = append(settings.Rules, access.Rule{Role: access.Operator, Emails: []string{"named@example.com", "named@gmail.com"}})
	svc, operatesAll := newSite(t, nil).svc, access.Grant{Role: access.Operator}
	for name, c := range map[string]struct {
		issuer string
		token  said
		want   []access.Grant
		told   string
	}{
		"in the Workspace":         {issuer: google, token: said{"email": "a@example.org", "hd": "example.com"}, want: []access.Grant{viewsAll}},
		"in another Workspace":     {issuer: google, token: said{"email": "a@example.com", "hd": "example.org"}, told: "no rule under oidc.roles"},
		"a private account":        {issuer: google, token: said{"email": "named@example.com"}, told: "belongs to no Workspace"},
		"a Gmail address":          {issuer: google, token: said{"email": "named@gmail.com"}, want: []access.Grant{operatesAll}},
		"hd from another provider": {issuer: settings.Issuer, token: said{"email": "a@example.org", "hd": "example.com"}, told: "no rule under oidc.roles"},
		"an address at Entra":      {issuer: entra, token: said{"email": "named@example.com"}, told: "Entra ID does not vouch"},
		"a group at Entra":         {issuer: entra, token: said{"email": "named@example.com", "groups": "platform"}, want: []access.Grant{approvesProd}},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, svc, settings, "http")
			s.auth.ReadClaimsAs(c.issuer)
			c.token["email_verified"] = true
			provider.QueueUser(user{token: c.token})
			v := s.visitor()
			if got := v.signIn(); c.want == nil {
				got.want(t, http.StatusForbidden, c.told)
				v.wantSignedOut()
			} else if diff := cmp.Diff(c.want, must(v.principal()).Grants); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestSomeoneWithNoRoleIsAudited(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	s := newSite(t, settings)
	provider.QueueUser(user{token: said{"email": "guest@example.org\n"}})
	s.visitor().signIn().want(t, http.StatusForbidden, "You have no role")
	events := must(s.svc.Audit(t.Context(), access.Principal{Grants: []access.Grant{{Role: access.Admin}}}, service.AuditQuery{})).Items
	if len(events) != 1 || events[0].Action != "refused.sign_in" || events[0].Actor.Name != "guest@example.org\uFFFD" {
		t.Errorf("the audit log has %+v", events)
	}
}

func TestASilentProviderIsGivenUpOn(t *testing.T) {
	t.Parallel()
	for _, path := range []string{mockoidc.DiscoveryEndpoint, mockoidc.TokenEndpoint, mockoidc.JWKSEndpoint, mockoidc.UserinfoEndpoint} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			var reached atomic.Bool
			provider, settings := startProvider(t, at(path, func(http.ResponseWriter, *http.Request, http.Handler) {
				reached.Store(true)
				<-t.Context().Done()
			}))
			s := newSite(t, settings)
			s.auth.ShortenProviderTimeout(time.Second)
			// On a busy machine an earlier step may be the one that runs out of time.
			for !reached.Load() && !t.Failed() {
				provider.QueueUser(approver)
				s.wantFailure(s.visitor().signIn(), "exceeded")
			}
		})
	}
}

func TestAProvidersWordsReachTheLogShortAndWithoutSecrets(t *testing.T) {
	t.Parallel()
	var sent atomic.Value
	provider, settings := startProvider(t, at(mockoidc.UserinfoEndpoint, func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		sent.Store(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		http.Error(w, "not valid: "+r.Header.Get("Authorization")+strings.Repeat(" and more", 1000), http.StatusUnauthorized)
	}))
	provider.QueueUser(approver)
	s := newSite(t, settings)
	s.wantFailure(s.visitor().signIn(), "not valid: Bearer [secret]")
	if logged := s.logged(); strings.Contains(logged, sent.Load().(string)[:40]) || len(logged) > 1000 {
		t.Error(logged)
	}
}

func TestAnOversizedAnswerIsRefused(t *testing.T) {
	t.Parallel()
	_, settings := startProvider(t, amend(mockoidc.DiscoveryEndpoint, func(body said) { body["padding"] = strings.Repeat("x", 1<<20) }))
	s := newSite(t, settings)
	s.wantFailure(s.visitor().signIn(), "too large")
}

func TestTheIssuerMustBeSpeltAsTheProviderDoes(t *testing.T) {
	t.Parallel()
	_, settings := startProvider(t)
	settings.Issuer += "/"
	s := newSite(t, settings)
	s.wantFailure(s.visitor().signIn(), "did not match")
}

func TestAProvidersEndpointsMustBeHTTPS(t *testing.T) {
	t.Parallel()
	const remote, local = "https://id.example.com", "http://127.0.0.1:5556"
	for _, c := range []struct {
		issuer, endpoint string
		want             bool
	}{
		{remote, "https://keys.example.com", true},
		{remote, "http://id.example.com/token", false},
		{remote, local, false},
		{local, local + "/token", true},
		{local, "http://id.example.com/token", false},
	} {
		if auth.Allows(c.issuer, c.endpoint) != c.want {
			t.Errorf("%+v does not hold", c)
		}
	}

	plain := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request came over plain HTTP") }))
	defer plain.Close()
	client := http.Client{Transport: auth.TransportFor(remote)}
	if response, err := client.Post(plain.URL, "text/plain", strings.NewReader("secret")); err == nil {
		_, _ = io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
	} else if !strings.Contains(err.Error(), "is not https") {
		t.Error(err)
	}

	_, settings := startProvider(t, amend(mockoidc.DiscoveryEndpoint, func(body said) { body["authorization_endpoint"] = "about:blank" }))
	s := newSite(t, settings)
	s.wantFailure(s.visitor().signIn(), "is not https")
}

func TestAbandonedSignInsLeaveFewCookies(t *testing.T) {
	t.Parallel()
	provider, settings := startProvider(t)
	v := newSite(t, settings).visitor()
	v.stopAt = auth.CallbackPath
	var last answer
	for range 10 {
		provider.QueueUser(approver)
		last = v.signIn()
	}
	if kept := v.request().Cookies(); len(kept) != 4 {
		t.Errorf("kept %d cookies", len(kept))
	}
	v.get(last.location).want(t, http.StatusOK, "Sign out")
}
