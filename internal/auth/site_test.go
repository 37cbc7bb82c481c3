package auth_test

import (
	"encoding/json"
	"html"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/web"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is the dashboard on a real database, since package web serves the routes.
type site struct {
	*httptest.Server
	t       *testing.T
	svc     *service.Service
	auth    *auth.Auth
	logPath string
}

func newSite(t *testing.T, oidc *auth.OIDC) *site {
	t.Helper()
	st := must(store.Open(t.Context(), pgtest.URL(t)))
	t.Cleanup(st.Close)
	return serve(t, service.New(st, service.Settings{Clusters: []string{"prod", "staging"}}), oidc, "http")
}

func serve(t *testing.T, svc *service.Service, oidc *auth.OIDC, scheme string) *site {
	s := &site{Server: httptest.NewUnstartedServer(nil), t: t, svc: svc, logPath: filepath.Join(t.TempDir(), "log")}
	file := must(os.Create(s.logPath))
	log := slog.New(slog.NewTextHandler(file, nil))
	s.auth = auth.New(svc, auth.Settings{PublicURL: scheme + "://" + s.Listener.Addr().String(), OIDC: oidc}, log)
	s.Config.Handler = web.New(svc, s.auth, log)
	if scheme == "https" {
		s.StartTLS()
	} else {
		s.Start()
	}
	t.Cleanup(func() { s.Close(); _ = file.Close() })
	return s
}

func (s *site) logged() string { return string(must(os.ReadFile(s.logPath))) }

// visitor is a browser, as far as cookies and redirects go.
type visitor struct {
	site   *site
	client *http.Client
	// stopAt is a path that redirects are not followed to.
	stopAt string
	// given are the cookies that it has been sent.
	given []*http.Cookie
}

func (s *site) visitor() *visitor {
	v := &visitor{site: s}
	v.client = &http.Client{Transport: s.Client().Transport, Jar: must(cookiejar.New(nil)), CheckRedirect: func(next *http.Request, _ []*http.Request) error {
		v.given = append(v.given, next.Response.Cookies()...)
		if next.URL.Path == v.stopAt {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	return v
}

type answer struct {
	status            int
	url, location, in string
}

func (v *visitor) do(method, address string) answer {
	response := must(v.client.Do(must(http.NewRequest(method, address, nil)))) //nolint:bodyclose // Closed below; must hides it.
	defer func() { _ = response.Body.Close() }()
	return answer{response.StatusCode, response.Request.URL.String(), response.Header.Get("Location"), html.UnescapeString(string(must(io.ReadAll(response.Body))))}
}

func (v *visitor) get(address string) answer { return v.do(http.MethodGet, address) }

func (v *visitor) signIn() answer { return v.get(v.site.auth.BeginURL("/")) }

// request carries the visitor's cookies from loopback.
func (v *visitor) request() *http.Request {
	r := httptest.NewRequest(http.MethodGet, v.site.URL+"/", nil)
	r.RemoteAddr = "127.0.0.1:50000"
	for _, c := range v.client.Jar.Cookies(r.URL) {
		r.AddCookie(c)
	}
	return r
}

func (v *visitor) principal() (access.Principal, error) { return v.site.auth.Principal(v.request()) }

func (v *visitor) wantSignedOut() {
	v.site.t.Helper()
	if got := v.get(v.site.URL + "/"); !strings.HasPrefix(got.url, v.site.URL+"/sign-in") {
		v.site.t.Errorf("a visitor who should be signed out reached %s", got.url)
	}
}

func (a answer) want(t *testing.T, status int, text string) {
	t.Helper()
	if a.status != status || !strings.Contains(a.in, text) {
		_, main, _ := strings.Cut(a.in, "<main")
		t.Errorf("got %d at %s, want %d with %q:\n%s", a.status, a.url, status, text, main)
	}
}

// startProvider runs an identity provider behind the given middleware.
func startProvider(t *testing.T, middleware ...func(http.Handler) http.Handler) (*mockoidc.MockOIDC, *auth.OIDC) {
	t.Helper()
	provider := must(mockoidc.NewServer(nil))
	for _, m := range middleware {
		if err := provider.AddMiddleware(m); err != nil {
			t.Fatal(err)
		}
	}
	if err := provider.Start(httptest.NewUnstartedServer(nil).Listener, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = provider.Server.Close() })
	return provider, &auth.OIDC{
		Issuer: provider.Issuer(), ClientID: provider.ClientID, ClientSecret: provider.ClientSecret,
		Scopes: []string{"email", "groups"},
		Rules: []access.Rule{
			{Role: access.Approver, Groups: []string{"platform"}, Clusters: []string{"prod"}},
			{Role: access.Viewer, Domains: []string{"example.com"}},
		},
	}
}

type said = map[string]any

// user is someone of whom the provider says one thing in the ID token, and
// another through UserInfo.
type user struct{ token, info said }

func (user) ID() string { return "subject-1" }

func (u user) Userinfo([]string) ([]byte, error) {
	info := said{"sub": u.ID()}
	maps.Copy(info, u.info)
	return json.Marshal(info)
}

func (u user) Claims(_ []string, standard *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	var claims jwt.MapClaims
	err := json.Unmarshal(must(json.Marshal(standard)), &claims)
	maps.Copy(claims, u.token)
	return claims, err
}

var approver = user{token: said{"email": "approver@example.com", "groups": []string{"platform"}}}
