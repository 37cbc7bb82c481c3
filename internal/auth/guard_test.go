package auth_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/web"
)

// handOver gives a request to the dashboard or the API. It crosses no network.
func (s *site) handOver(settings auth.Settings, host, path string) *httptest.ResponseRecorder {
	log := slog.New(slog.DiscardHandler)
	a := auth.New(s.svc, settings, log)
	handler := web.New(s.svc, a, log)
	if strings.HasPrefix(path, "/api/") {
		handler = api.New(s.svc, a, log)
	}
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, path, nil)
	r.Host, r.RemoteAddr = host, "127.0.0.1:50000"
	handler.ServeHTTP(w, r)
	return w
}

var everyKindOfAnswer = []string{"/", "/sign-in", "/no-such-page", "/static/base.css", "/api/v1/me"}

func TestEveryAnswerHasTheProtectiveHeaders(t *testing.T) {
	t.Parallel()
	s := newSite(t, nil)
	for publicURL, hsts := range map[string]string{"https://localhost": "max-age=31536000", "http://localhost": ""} {
		for _, path := range everyKindOfAnswer {
			header := s.handOver(auth.Settings{PublicURL: publicURL}, "localhost", path).Header()
			want := map[string]string{
				"Strict-Transport-Security": hsts, "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY",
				"Referrer-Policy": "same-origin", "Access-Control-Allow-Origin": "",
			}
			if !strings.HasPrefix(path, "/static/") {
				want["Cache-Control"] = "no-store"
			}
			for name, value := range want {
				if got := header.Get(name); got != value {
					t.Errorf("%s%s: %s is %q", publicURL, path, name, got)
				}
			}
			policy := header.Get("Content-Security-Policy")
			if !strings.HasPrefix(policy, "default-src 'none'") || !strings.Contains(policy, "frame-ancestors 'none'") ||
				strings.Contains(policy, "unsafe") || strings.ContainsAny(policy, "*:") {
				t.Errorf("%s%s: the policy is %q", publicURL, path, policy)
			}
		}
	}
}

func TestOnLoopbackNoOtherHostNameIsAnswered(t *testing.T) {
	t.Parallel()
	s := newSite(t, nil)
	_, oidc := startProvider(t)
	for _, c := range []struct {
		settings auth.Settings
		host     string
		refused  bool
	}{
		{auth.Settings{PublicURL: s.URL, ListensOnLoopback: true}, "localhost:8080", false},
		{auth.Settings{PublicURL: s.URL, ListensOnLoopback: true}, "other.example.com:8080", true},
		{auth.Settings{PublicURL: s.URL, ListensOnLoopback: true, OIDC: oidc}, "127.0.0.1.example.com", true},
		// A proxy on the same machine.
		{auth.Settings{PublicURL: "https://noderoll.example.com", ListensOnLoopback: true, OIDC: oidc}, "noderoll.example.com", false},
	} {
		for _, path := range everyKindOfAnswer {
			got := s.handOver(c.settings, c.host, path)
			if refused := got.Code == http.StatusForbidden && strings.Contains(got.Body.String(), "answers only to localhost"); refused != c.refused {
				t.Errorf("%s%s: got %d", c.host, path, got.Code)
			}
		}
	}
}

func TestAnotherSiteCannotUseASession(t *testing.T) {
	t.Parallel()
	s := newSite(t, nil)
	v := s.visitor()
	v.get(must(s.auth.SignInLink(t.Context())))
	for _, from := range [][2]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://other.example.com"}, {"Origin", "null"}} {
		w, r := httptest.NewRecorder(), v.request()
		r.Method, r.URL.Path = http.MethodPost, "/sign-out"
		r.Header.Set(from[0], from[1])
		s.Config.Handler.ServeHTTP(w, r)
		if _, err := v.principal(); err != nil || w.Code != http.StatusForbidden {
			t.Fatalf("%v: got %d, and the session gives %v", from, w.Code, err)
		}
	}

	w, r := httptest.NewRecorder(), v.request()
	r.URL.Path = "/api/v1/me"
	if api.New(s.svc, s.auth, slog.New(slog.DiscardHandler)).ServeHTTP(w, r); w.Code != http.StatusUnauthorized {
		t.Errorf("the API answered a cookie with %d", w.Code)
	}
}
