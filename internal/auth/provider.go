package auth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// provider is the conversation with an OpenID Connect provider.
type provider struct {
	OIDC
	redirectURL string
	client      *http.Client
	discovered  atomic.Pointer[oidc.Provider]
}

func newProvider(settings OIDC, redirectURL string) *provider {
	settings.GroupsClaim = cmp.Or(settings.GroupsClaim, "groups")
	if len(settings.Scopes) == 0 {
		settings.Scopes = []string{"email", "profile"}
	}
	if !slices.Contains(settings.Scopes, oidc.ScopeOpenID) {
		settings.Scopes = append([]string{oidc.ScopeOpenID}, settings.Scopes...)
	}
	return &provider{OIDC: settings, redirectURL: redirectURL, client: &http.Client{Timeout: 15 * time.Second}}
}

// discover remembers only a success, so a provider that was down is tried again.
func (p *provider) discover(ctx context.Context) (*oidc.Provider, error) {
	if found := p.discovered.Load(); found != nil {
		return found, nil
	}
	found, err := oidc.NewProvider(oidc.ClientContext(ctx, p.client), p.Issuer)
	if err != nil {
		return nil, fmt.Errorf("discover %s: %w", p.Issuer, err)
	}
	p.discovered.Store(found)
	return found, nil
}

func (p *provider) oauth(found *oidc.Provider) *oauth2.Config {
	return &oauth2.Config{ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: found.Endpoint(), RedirectURL: p.redirectURL, Scopes: p.Scopes}
}

func (p *provider) authorizeURL(ctx context.Context, at attempt) (string, error) {
	found, err := p.discover(ctx)
	if err != nil {
		return "", err
	}
	return p.oauth(found).AuthCodeURL(at.state, oidc.Nonce(at.nonce), oauth2.S256ChallengeOption(at.verifier)), nil
}

// identify trades a code for what the provider says of the person.
func (p *provider) identify(ctx context.Context, code string, at attempt) (person, error) {
	found, err := p.discover(ctx)
	if err != nil {
		return person{}, err
	}
	ctx = oidc.ClientContext(ctx, p.client)
	token, err := p.oauth(found).Exchange(ctx, code, oauth2.VerifierOption(at.verifier))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// Not the body, in which some providers repeat the client secret.
		return person{}, fmt.Errorf("the token endpoint answered %d %q; check oidc.client_id and the client secret", refused.Response.StatusCode, refused.ErrorCode)
	}
	if err != nil {
		return person{}, fmt.Errorf("redeem the code: %w", err)
	}
	said, err := p.verify(ctx, found, token, at.nonce)
	if err != nil {
		return person{}, err
	}
	if p.lacks(said) && found.UserInfoEndpoint() != "" {
		if err := said.addUserInfo(ctx, found, token); err != nil {
			return person{}, fmt.Errorf("read UserInfo: %w", err)
		}
	}
	return said.person(p.GroupsClaim), nil
}

// verify adds the checks that go-oidc leaves to its caller.
func (p *provider) verify(ctx context.Context, found *oidc.Provider, token *oauth2.Token, nonce string) (claims, error) {
	raw, _ := token.Extra("id_token").(string)
	id, err := found.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, raw)
	if err != nil {
		return nil, fmt.Errorf("verify the ID token: %w", err)
	}
	var said claims
	if err := id.Claims(&said); err != nil {
		return nil, fmt.Errorf("read the ID token: %w", err)
	}
	switch party := said.text("azp"); {
	case id.Nonce != nonce:
		return nil, errors.New("the ID token has the nonce of another sign-in")
	case id.Subject == "":
		return nil, errors.New("the ID token has no subject")
	case party != "" && party != p.ClientID:
		return nil, fmt.Errorf("the ID token was issued to the client %q", party)
	}
	return said, nil
}

// lacks reports whether a rule needs a claim that is missing. Some providers
// keep the ID token thin and give the rest through UserInfo.
func (p *provider) lacks(said claims) bool {
	for _, rule := range p.Rules {
		if len(rule.Groups) > 0 && said[p.GroupsClaim] == nil {
			return true
		}
	}
	return said["email"] == nil
}
