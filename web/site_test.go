package web

import (
	"context"
	"html"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/oauth2-proxy/mockoidc"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is the dashboard on a real database, with an identity provider and no
// worker: tests store what a worker would.
type site struct {
	*httptest.Server
	t        testing.TB
	db       *storetest.DB
	provider *mockoidc.MockOIDC
}

// The groups of the identity provider.
const (
	viewers     = "viewers"
	operators   = "operators"
	approvers   = "approvers"
	admins      = "admins"
	stagingTeam = "staging-team"
)

// never is a refresh so slow that only a notification can update a page.
const never = time.Hour

func newSite(t testing.TB, refresh time.Duration, clusters ...string) *site {
	t.Helper()
	return newSiteBehind(t, func(direct http.Handler) http.Handler { return direct }, refresh, clusters...)
}

func newSiteBehind(t testing.TB, proxy func(http.Handler) http.Handler, refresh time.Duration, clusters ...string) *site {
	t.Helper()
	url := pgtest.URL(t)
	return startSite(t, url, func(s *site) http.Handler { return proxy(s.replica(url, refresh, clusters...).routes()) })
}

// startSite serves what front makes of some replicas. The site's own store, for the
// test to write through, is on the database at url.
func startSite(t testing.TB, url string, front func(*site) http.Handler) *site {
	t.Helper()
	s := &site{t: t, db: storetest.Open(t, url).Listening(), provider: must(mockoidc.Run()), Server: httptest.NewUnstartedServer(nil)}
	s.Config.Handler = front(s)
	s.Start()
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
		_ = s.provider.Server.Close()
	})
	return s
}

func (s *site) replica(url string, refresh time.Duration, clusters ...string) *server {
	svc := service.New(storetest.Open(s.t, url).Listening().Store, service.Settings{Clusters: clusters, Slack: true})
	log := slog.New(slog.NewTextHandler(s.t.Output(), nil))
	signIn := auth.New(svc, auth.Settings{PublicURL: "http://" + s.Listener.Addr().String(), OIDC: &auth.OIDC{
		Issuer: s.provider.Issuer(), ClientID: s.provider.ClientID, ClientSecret: s.provider.ClientSecret, Scopes: []string{"email", "groups"},
		Rules: []access.Rule{
			{Role: access.Viewer, Groups: []string{viewers}},
			{Role: access.Operator, Groups: []string{operators}},
			{Role: access.Approver, Groups: []string{approvers}},
			{Role: access.Admin, Groups: []string{admins}},
			{Role: access.Approver, Groups: []string{stagingTeam}, Clusters: []string{"staging"}},
		},
	}}, log)
	return &server{svc: svc, auth: signIn, log: log, refresh: refresh, patience: storetest.Patience}
}

func (s *site) expect(group string) {
	s.provider.QueueUser(&mockoidc.MockUser{Subject: group, Email: strings.TrimSuffix(group, "s") + "@example.com", Groups: []string{group}})
}

// visitor makes the requests that a browser would.
type visitor struct {
	*site
	client *http.Client
}

func (s *site) stranger() visitor { return visitor{s, &http.Client{Jar: must(cookiejar.New(nil))}} }

func (s *site) member(group string) visitor {
	s.t.Helper()
	return s.memberAt(group, "/")
}

func (s *site) memberAt(group, path string) visitor {
	s.t.Helper()
	s.expect(group)
	v := s.stranger()
	v.get(auth.BeginPath+"?next="+path).want(http.StatusOK, "Sign out")
	return v
}

type answer struct {
	t      testing.TB
	status int
	header http.Header
	markup string
}

func (v visitor) open(method, path string, form url.Values, header http.Header) *http.Response {
	ctx, cancel := context.WithTimeout(v.t.Context(), 2*time.Minute)
	v.t.Cleanup(cancel)
	r := must(http.NewRequestWithContext(ctx, method, v.URL+path, strings.NewReader(form.Encode())))
	r.Header = header
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return must(v.client.Do(r))
}

func (v visitor) do(method, path string, form url.Values, header http.Header) answer {
	response := v.open(method, path, form, header)
	defer func() { _ = response.Body.Close() }()
	return answer{v.t, response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

func (v visitor) get(path string) answer { return v.do(http.MethodGet, path, nil, http.Header{}) }

func (v visitor) post(path string, form url.Values) answer {
	return v.do(http.MethodPost, path, form, http.Header{"Hx-Request": {"true"}})
}

var tags = regexp.MustCompile(`<[^>]*>`)

// text is what a reader sees, with a single space for any tag or white space.
func (a answer) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(a.markup, " "))), " ")
}

func (a answer) has(part string) bool {
	return strings.Contains(a.text(), part) || strings.Contains(a.markup, part)
}

func (a answer) want(status int, parts ...string) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("got status %d, want %d: %s", a.status, status, a.text())
	}
	for _, part := range parts {
		if !a.has(part) {
			a.t.Errorf("%q is missing from: %s", part, a.text())
		}
	}
	return a
}

func (a answer) without(parts ...string) answer {
	a.t.Helper()
	for _, part := range parts {
		if a.has(part) {
			a.t.Errorf("%q should not be in: %s", part, a.text())
		}
	}
	return a
}
