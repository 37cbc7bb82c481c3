package auth

import (
	"context"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
)

// SignInLink returns a link that signs one browser in as an admin. It is an
// error where there is an identity provider.
func (a *Auth) SignInLink(ctx context.Context) (string, error) {
	if a.UsesOIDC() {
		return "", errors.New("there are no sign-in links where OIDC is configured; sign in through the provider")
	}
	secret, err := a.sessions.NewLink(ctx)
	if err != nil {
		return "", err
	}
	return a.publicURL + LinkPath + "?token=" + secret, nil
}

// Redeem uses up the link that was requested, and starts a session.
func (a *Auth) Redeem(w http.ResponseWriter, r *http.Request) error {
	if err := a.Reachable(r); err != nil {
		return err
	}
	// Whoever can read noderoll's output on its own machine already runs it.
	admin := access.Principal{
		Actor:  audit.Actor{ID: "local", Name: "local admin", Channel: audit.Web},
		Grants: []access.Grant{{Role: access.Admin}},
	}
	session, err := a.sessions.StartByLink(r.Context(), strings.TrimSpace(r.URL.Query().Get("token")), admin)
	if errors.Is(err, service.ErrUnauthenticated) {
		// A second click on the link is harmless in the browser that used it.
		if _, err := a.Principal(r); err == nil {
			return nil
		}
		return &Refusal{http.StatusUnauthorized, "This sign-in link has been used or has expired",
			"A link works once, within a day. Restart noderoll, and it prints a new one."}
	}
	if err != nil {
		return err
	}
	a.keep(w, r, session)
	return nil
}

// onLoopback checks the Host as well as the peer, since a proxy or a rebound DNS
// name also brings requests from this machine.
func onLoopback(r *http.Request) bool {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil || !peer.Addr().IsLoopback() {
		return false
	}
	host := (&url.URL{Host: r.Host}).Hostname()
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
