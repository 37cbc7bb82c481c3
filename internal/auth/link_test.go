package auth_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
)

func TestALinkWorksOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t, nil)
	link, v := must(s.auth.SignInLink(t.Context())), s.visitor()
	v.get(s.URL).want(t, http.StatusOK, "Open the sign-in link")
	v.get(link).want(t, http.StatusOK, "<h1>Overview")
	if !must(v.principal()).Can(access.Admin, "prod") {
		t.Error("the link did not make an admin")
	}
	v.get(link).want(t, http.StatusOK, "<h1>Overview")

	other := s.visitor()
	for _, address := range []string{link, link + "x", s.URL + auth.LinkPath} {
		other.get(address).want(t, http.StatusUnauthorized, "Run noderoll sign-in for a new one")
	}
	other.wantSignedOut()
}

func TestALinkAndItsSessionWorkOnLoopbackOnly(t *testing.T) {
	t.Parallel()
	s := newSite(t, nil)
	// The requests are handed to the handler; none crosses a network.
	status := func(r *http.Request, peer, host string) int {
		r.RemoteAddr, r.Host = peer, host+":"+r.URL.Port()
		w := httptest.NewRecorder()
		s.Config.Handler.ServeHTTP(w, r)
		return w.Code
	}
	v, unused := s.visitor(), must(s.auth.SignInLink(t.Context()))
	v.get(must(s.auth.SignInLink(t.Context())))
	for _, from := range [][2]string{{"192.0.2.7:1", "127.0.0.1"}, {"127.0.0.1:1", "noderoll.example.com"}, {"127.0.0.1:1", "localhost.example.com"}, {"", "localhost"}} {
		for _, r := range []*http.Request{httptest.NewRequest(http.MethodGet, unused, nil), v.request()} {
			if got := status(r, from[0], from[1]); got != http.StatusForbidden {
				t.Errorf("%s from %v: %d", r.URL.Path, from, got)
			}
		}
	}
	for _, from := range [][2]string{{"127.0.0.1:1", "localhost"}, {"[::1]:1", "[::1]"}} {
		if got := status(v.request(), from[0], from[1]); got != http.StatusOK {
			t.Errorf("from %v: %d", from, got)
		}
	}
	s.visitor().get(unused).want(t, http.StatusOK, "<h1>Overview")
}

func TestThereAreNoLinksBesideOIDC(t *testing.T) {
	t.Parallel()
	before := newSite(t, nil)
	link := must(before.auth.SignInLink(t.Context()))
	_, settings := startProvider(t)
	s := serve(t, before.svc, settings, "http")
	if _, err := s.auth.SignInLink(t.Context()); err == nil {
		t.Error("made a link")
	}
	s.visitor().get(s.URL+link[len(before.URL):]).want(t, http.StatusNotFound, "no page")
}

func TestSignOutEndsTheSessionOnTheServer(t *testing.T) {
	t.Parallel()
	s := newSite(t, nil)
	v := s.visitor()
	v.get(must(s.auth.SignInLink(t.Context())))
	withOldCookie := v.request()
	v.do(http.MethodPost, s.URL+"/sign-out").want(t, http.StatusOK, "<h1>Sign in")
	if _, err := s.auth.Principal(withOldCookie); !errors.Is(err, service.ErrUnauthenticated) {
		t.Errorf("the old cookie gives %v", err)
	}
	if kept := v.request().Cookies(); len(kept) > 0 {
		t.Errorf("kept %v", kept)
	}
}

func TestALostDatabaseIsAnOutageAndNotASignOut(t *testing.T) {
	t.Parallel()
	database := pgtest.NewOwn(t)
	st := must(store.Open(t.Context(), database.URL))
	t.Cleanup(st.Close)
	s := serve(t, service.New(st, service.Settings{}), nil, "http")
	link, v := must(s.auth.SignInLink(t.Context())), s.visitor()
	v.get(link)
	database.Stop()
	for _, address := range []string{s.URL, link} {
		v.get(address).want(t, http.StatusServiceUnavailable, "cannot reach its database")
	}
	if _, secret, _ := strings.Cut(link, "="); !strings.Contains(s.logged(), auth.LinkPath) || strings.Contains(s.logged(), secret) {
		t.Errorf("log:\n%s", s.logged())
	}
}
