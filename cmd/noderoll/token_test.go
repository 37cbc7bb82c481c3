package main

import (
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/sim"
)

// prints runs a command that succeeds, and returns its stdout.
func (s shell) prints(args ...string) string {
	s.Helper()
	stdout, _ := s.start(args...).exits(0)
	return strings.TrimSpace(stdout)
}

func TestTokensAreCreatedListedAndRevoked(t *testing.T) {
	s := newShell(t).with("NODEROLL_DATABASE_URL=" + pgtest.URL(t))
	create := []string{"token", "create", "--name=ci", "--role=operator"}
	s.refuses("--cluster is empty", append(create, "--cluster=")...)
	s.refuses(`no cluster "typo"; use one of `+sim.Cluster, append(create, "--cluster=typo")...)
	s.refuses("--expires", append(create, "--expires=never")...)
	token := s.prints(append(create, "--cluster="+sim.Cluster, "--expires=12h", "--reason=nightly patch")...)

	me := s.start("serve").url() + "/api/v1/me"
	s.contains(s.get(me, token, http.StatusOK), `"grants":[{"role":"operator","clusters":["`+sim.Cluster+`"]}]`)
	if list := s.prints("token", "list"); !regexp.MustCompile(`\n1 +ci +- +operator +` + sim.Cluster + ` +20\S+ +20\S+$`).MatchString(list) {
		t.Error(list)
	}

	s.refuses("give the id of one token", "token", "revoke", "noderoll_hunter2")
	s.refuses("no token 2", "token", "revoke", "2")
	s.contains(s.prints("token", "revoke", "1", "--reason=rotated"), "Token 1 (ci) is revoked.")
	s.contains(s.get(me, token, http.StatusUnauthorized), "was revoked")
	if list := s.prints("token", "list"); strings.Contains(list, "\n") {
		t.Error(list)
	}
	s.contains(s.prints("token", "list", "--ended"), "revoked")
}

func TestSignInPrintsALinkForTheRunningServer(t *testing.T) {
	s := newShell(t).with("NODEROLL_DATABASE_URL=" + pgtest.URL(t))
	address, err := url.Parse(s.start("serve").url())
	s.check(err)
	link := s.with("NODEROLL_LISTEN=" + net.JoinHostPort("", address.Port())).prints("sign-in")
	s.open(s.newBrowser(), link, "/")
	s.contains(s.get(link, "", http.StatusUnauthorized), "has been used")

	s.withFile("oidc: {issuer: 'http://"+address.Host+"', client_id: a, roles: [{role: viewer, groups: [b]}]}\nclusters: [{name: a}]").
		refuses("sign in through the provider", "sign-in")
}
