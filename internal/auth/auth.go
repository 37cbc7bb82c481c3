// Package auth signs people in to the dashboard: through an OpenID Connect
// provider or, where there is none, by a one-time link that works on loopback
// only. It also holds every request, the API's too, to the limits. It sets
// headers and returns errors; packages web and api write the answers.
package auth

import (
	"cmp"
	"log/slog"
	"strings"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/limit"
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
	// ListensOnLoopback is set if no other machine can connect.
	ListensOnLoopback bool
	// Limits, if zero, are the standard ones.
	Limits limit.Sizes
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
	accounts  *service.Accounts
	limits    *limit.Limits
	log       *slog.Logger
	publicURL string
	// loopbackMode is set where no request has cause to name another host.
	loopbackMode bool
	// provider is nil for sign-in by one-time link.
	provider *provider
}

// New makes no network call: the provider is discovered at the first sign-in.
func New(svc *service.Service, s Settings, log *slog.Logger) *Auth {
	a := &Auth{
		accounts: svc.Accounts(realm(s.OIDC)), limits: limit.New(cmp.Or(s.Limits, limit.Standard)), log: log,
		publicURL: strings.TrimRight(s.PublicURL, "/"), loopbackMode: s.ListensOnLoopback && onLoopback(s.PublicURL),
	}
	if s.OIDC != nil {
		a.provider = newProvider(*s.OIDC, a.publicURL+CallbackPath)
	}
	return a
}

// UsesOIDC reports whether people sign in through a provider.
func (a *Auth) UsesOIDC() bool { return a.provider != nil }

// PublicURL is where browsers reach noderoll, without a trailing slash.
func (a *Auth) PublicURL() string { return a.publicURL }

// Accounts returns the people and tokens, as these sign-in settings see them.
func (a *Auth) Accounts() *service.Accounts { return a.accounts }
