package auth

import (
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/limit"
	"github.com/noderoll/noderoll/internal/service"
)

// Guard comes first for every request. It sets the headers that all answers have, and
// returns a *Refusal or a *limit.Error for a request that is to go no further.
func (a *Auth) Guard(w http.ResponseWriter, r *http.Request) error {
	h := w.Header()
	h.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	h.Set("X-Frame-Options", "DENY")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Permissions-Policy", "camera=(), microphone=(), geolocation=(), payment=(), usb=()")
	h.Set("Cache-Control", "no-store")
	if a.secure() {
		h.Set("Strict-Transport-Security", "max-age=31536000")
	}
	if a.loopbackMode && !loopbackName(r.Host) {
		return &Refusal{Status: http.StatusForbidden, Title: "Unknown host name",
			Detail: "noderoll listens on loopback, and answers only to localhost, 127.0.0.1 and [::1]. To use another name, set oidc and public_url."}
	}
	return limit.Address(r)
}

// Reachable returns a *Refusal if nobody can sign in from where the request came. It checks
// the Host as well as the peer, since a proxy or a rebound DNS name also brings requests
// from this machine.
func (a *Auth) Reachable(r *http.Request) error {
	if a.UsesOIDC() {
		return nil
	}
	if peer, err := netip.ParseAddrPort(r.RemoteAddr); err == nil && peer.Addr().IsLoopback() && loopbackName(r.Host) {
		return nil
	}
	return &Refusal{http.StatusForbidden, "Sign-in works only on noderoll's own machine",
		"No identity provider is configured. Open noderoll as localhost or 127.0.0.1, through an SSH tunnel or kubectl port-forward if need be, or add an oidc section to its configuration."}
}

func loopbackName(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// Admit takes the outcome of a request's authentication, and counts the request against
// its caller or, if there is none, its address. It returns err or a *limit.Error.
func (a *Auth) Admit(r *http.Request, p access.Principal, err error) error {
	switch {
	case errors.Is(err, service.ErrUnauthenticated):
		return a.failed(r, err)
	case err != nil:
		return err
	case r.Method == http.MethodGet:
		return a.limits.Read(p)
	}
	return a.limits.Change(p)
}

// AdmitStream counts a stream until closed is called, or returns a *limit.Error.
func (a *Auth) AdmitStream(p access.Principal) (closed func(), err error) { return a.limits.Stream(p) }

// AdmitPage is AdmitStream for the updates of the page that r asks for.
func (a *Auth) AdmitPage(r *http.Request, p access.Principal) (closed func(), err error) {
	return a.limits.Page(p, r.URL.RequestURI())
}

func (a *Auth) failed(r *http.Request, refusal error) error {
	if err := a.limits.Failure(r); err != nil {
		return err
	}
	return refusal
}
