package main

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/pgtest"
)

// witness uses a server that logs all it can, and keeps all that it is shown.
type witness struct {
	shell
	database *pgtest.Own
	serve    *process
	address  string
	browser  *http.Client
	// secrets say what each value is.
	secrets map[string]string
	shown   strings.Builder
}

func newWitness(s shell) *witness {
	w := &witness{database: pgtest.NewOwn(s.T), browser: s.newBrowser()}
	database, err := url.Parse(w.database.URL)
	s.check(err)
	password, _ := database.User.Password()
	password = cmp.Or(password, "database-password")
	database.User = url.UserPassword(database.User.Username(), password)
	w.secrets = map[string]string{password: "the database password"}
	w.shell = s.with("NODEROLL_DATABASE_URL="+database.String(), "DEBUG=true")
	w.serve = w.start("serve")
	w.address = w.serve.url()
	w.browser.CheckRedirect = func(next *http.Request, _ []*http.Request) error {
		if code := next.URL.Query().Get("code"); code != "" {
			w.secrets[code] = "an authorization code"
		}
		for _, c := range next.Response.Cookies() {
			if strings.HasSuffix(c.Name, "session") && c.Value != "" {
				w.secrets[c.Value] = "a session"
			}
		}
		return nil
	}
	return w
}

// send takes a request such as "GET /audit", and returns the answer without keeping it.
func (w *witness) send(status int, request, token, body string) string {
	w.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(w.Context(), method, w.address+path, strings.NewReader(body))
	w.check(err)
	r.Header.Set("Authorization", "Bearer "+token)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := w.browser.Do(r)
	w.check(err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	w.check(err)
	if response.StatusCode != status {
		w.Fatalf("%s answered %d, want %d: %s", request, response.StatusCode, status, text)
	}
	return string(text)
}

func (w *witness) see(status int, request, token, body string) {
	w.Helper()
	fmt.Fprintln(&w.shown, w.send(status, request, token, body))
}

// useAndFail makes a token in a browser that is signed in, reads what might repeat a
// secret, makes the usual mistakes with one, and goes on while the database is down.
func (w *witness) useAndFail(duringOutage ...string) {
	token := regexp.MustCompile(`noderoll_\w{26}`).FindString(w.send(http.StatusOK, "POST /tokens", "", "name=ci&role=admin"))
	w.secrets[token] = "a token"
	w.see(http.StatusUnauthorized, "GET /api/v1/me", token+"x", "")
	w.see(http.StatusUnprocessableEntity, "GET /api/v1/me?access_token="+token, token, "")
	w.see(http.StatusUnprocessableEntity, "POST /api/v1/tokens/"+token+"/revoke", token, "")
	w.see(http.StatusUnprocessableEntity, "POST /api/v1/tokens/1/revoke", token, fmt.Sprintf(`{"token": %q}`, token))
	w.see(http.StatusUnprocessableEntity, "POST /api/v1/tokens/1/revoke", token, fmt.Sprintf(`{"reason": "leaked: %s"}`, token))
	w.see(http.StatusBadRequest, "POST /api/v1/tokens/1/revoke", token, token)
	w.see(http.StatusBadRequest, "POST /tokens", "", "role=viewer&name="+token)
	for _, path := range []string{"/", "/tokens", "/people", "/audit", "/api/v1/me", "/api/v1/tokens", "/api/v1/people", "/api/v1/audit.jsonl", "/api/v1/audit.csv"} {
		w.see(http.StatusOK, "GET "+path, token, "")
	}
	w.database.Stop()
	for _, path := range append(duringOutage, "/", "/api/v1/me", "/readyz") {
		w.see(http.StatusServiceUnavailable, "GET "+path, token, "")
	}
}

func (w *witness) sawNoneOf(count int) {
	w.check(w.serve.cmd.Process.Signal(syscall.SIGTERM))
	stdout, stderr := w.serve.exits(0)
	w.contains(stderr, "a page failed", "an API request failed")
	if len(w.secrets) != count {
		w.Errorf("want %d secrets, have %v", count, w.secrets)
	}
	for line := range strings.Lines(w.shown.String() + stdout + stderr) {
		for secret, what := range w.secrets {
			if strings.Contains(line, secret) {
				w.Errorf("%s is in: %.2000s", what, line)
			}
		}
	}
}

func TestNoSecretOfALinkSignInIsLoggedOrShown(t *testing.T) {
	w := newWitness(newShell(t))
	link := strings.TrimPrefix(w.serve.after("Sign in with this one-time link: "), w.address)
	_, secret, _ := strings.Cut(link, "=")
	w.secrets[secret] = "the link"
	w.see(http.StatusUnauthorized, "GET "+link+"x", "", "")
	w.see(http.StatusOK, "GET "+link, "", "")
	w.useAndFail(link)
	w.sawNoneOf(4)
}

func TestNoSecretOfAnOIDCSignInIsLoggedOrShown(t *testing.T) {
	s := newShell(t)
	provider, err := mockoidc.Run()
	s.check(err)
	t.Cleanup(func() { _ = provider.Shutdown() })
	w := newWitness(s.withFile(fmt.Sprintf(`
oidc: {issuer: %q, client_id: %q, client_secret: %q, scopes: [openid, groups], roles: [{role: admin, groups: [platform]}]}
clusters: [{name: test, kubernetes: {kubeconfig: kubeconfig, context: %s}}]
`, provider.Issuer(), provider.ClientID, provider.ClientSecret, controlplane.Context)))
	w.secrets[provider.ClientSecret] = "the client secret"
	for _, c := range []struct {
		user   mockoidc.MockUser
		status int
	}{
		{mockoidc.MockUser{}, http.StatusBadGateway},
		{mockoidc.MockUser{Subject: "guest"}, http.StatusForbidden},
		{mockoidc.MockUser{Subject: "admin", Groups: []string{"platform"}}, http.StatusOK},
	} {
		provider.QueueUser(&c.user)
		w.see(c.status, "GET "+auth.BeginPath, "", "")
	}
	w.useAndFail(auth.BeginPath)
	w.sawNoneOf(8)
}
