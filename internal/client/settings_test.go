package client

import (
	"net/http"
	"strings"
	"testing"
)

const secret = "noderoll_ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// None of these clients is used, so nothing is sent to the hosts that they name.
func newWith(url, token, allowHTTP string) (*Client, error) {
	env := map[string]string{"NODEROLL_URL": url, "NODEROLL_TOKEN": token, "NODEROLL_ALLOW_HTTP": allowHTTP}
	return New(func(name string) string { return env[name] }, Standard)
}

func TestAddressesAreTidied(t *testing.T) {
	for given, want := range map[string]string{
		"https://example.com//":           "https://example.com",
		"HTTPS://example.com/ops/api/v1/": "https://example.com/ops",
		"http://localhost:8080/api/v1":    "http://localhost:8080",
		"http://[::1]:8080/":              "http://[::1]:8080",
	} {
		if c, err := newWith(" "+given+"\n", "\uFEFF"+secret+"\r\n", ""); err != nil || c.server.String() != want || c.token != secret {
			t.Errorf("%q: got %+v, %v", given, c, err)
		}
	}
}

func TestWrongSettingsAreNamedAndNotRepeated(t *testing.T) {
	const good = "https://example.com"
	for _, c := range []struct{ url, token, want string }{
		{"", secret, "NODEROLL_URL is not set"},
		{"example.com", secret, "write it as https://"},
		{"localhost:8080", secret, "write it as https://"},
		{"postgres://n:hunter2@example.com/n", secret, "write it as https://"},
		{"https://n:hunter2@example.com", secret, "has a user"},
		{"https://example.com/sign-in?code=hunter2", secret, "a query"},
		{secret, good, "holds a token"},
		{"http://example.com", secret, "unencrypted to example.com; use https://, or set NODEROLL_ALLOW_HTTP=true"},
		{"http://localhost.example.com", secret, "unencrypted"},
		{"http://127.0.0.1.example.com", secret, "unencrypted"},
		{good, " \n", "NODEROLL_TOKEN is not set"},
		{good, "Bearer " + secret, "the token alone"},
		{good, `"` + secret + `"`, "the token alone"},
		{good, secret + "\n" + secret, "the token alone"},
	} {
		_, err := newWith(c.url, c.token, "false")
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), secret) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q, %q: want %q, got %v", c.url, c.token, c.want, err)
		}
	}
}

func TestAProxyCarriesOnlyEncryptedRequests(t *testing.T) {
	for url, want := range map[string]bool{"http://example.com": false, "https://example.com": true} {
		c, err := newWith(url, secret, "true")
		if err != nil {
			t.Fatal(err)
		}
		if proxied := c.http.Transport.(*http.Transport).Proxy != nil; proxied != want {
			t.Errorf("%s: proxied is %t", url, proxied)
		}
	}
}
