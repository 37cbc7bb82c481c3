// Package auth signs people in to the dashboard: through an OpenID Connect
// provider or, where there is none, by a one-time link that works on loopback
// only. It sets cookies and returns errors; package web draws the pages.
package auth

import (
	"log/slog"
	"net/http"
	"strings"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
)

// Where package web serves Begin, Finish and Redeem.
const (
	BeginPath    = "/auth/start"
	CallbackPath = "/auth/callback"
	LinkPath     = "/auth/link"
)

// Settings say how people sign in.
type Settings struct {
	// PublicURL is where browsers reach noderoll.
	PublicURL string
	// OIDC is nil for sign-in by one-time link.
	OIDC *OIDC
}

// OIDC is an identity provider, and the roles that its people get.
type OIDC struct {
	Issuer       string
	ClientID     string
	ClientSecret string
	Scopes       []string
	GroupsClaim  string
	Rules        []access.Rule
}

// Refusal is a sign-in that did not happen, in words for the person who tried.
type Refusal struct {
	Status int
	Title  string
	Detail string
}

func (r *Refusal) Error() string { return r.Title + ". " + r.Detail }

// Auth signs people in and out.
type Auth struct {
	sessions  *service.Sessions
	log       *slog.Logger
	publicURL string
	// provider is nil for sign-in by one-time link.
	provider *provider
}

// New makes no network call: the provider is discovered at the first sign-in.
func New(svc *service.Service, s Settings, log *slog.Logger) *Auth {
	a := &Auth{sessions: svc.Sessions(realm(s.OIDC)), log: log, publicURL: strings.TrimRight(s.PublicURL, "/")}
	if s.OIDC != nil {
		a.provider = newProvider(*s.OIDC, a.publicURL+CallbackPath)
	}
	return a
}

// UsesOIDC reports whether people sign in through a provider.
func (a *Auth) UsesOIDC() bool { return a.provider != nil }

// Reachable returns a *Refusal if nobody can sign in from where the request came.
func (a *Auth) Reachable(r *http.Request) error {
	if a.UsesOIDC() || onLoopback(r) {
		return nil
	}
	return &Refusal{http.StatusForbidden, "Sign-in works only on noderoll's own machine",
		"No identity provider is configured. Open noderoll as localhost or 127.0.0.1, through an SSH tunnel or kubectl port-forward if need be, or add an oidc section to its configuration."}
}
