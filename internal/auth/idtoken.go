package auth

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

const (
	// clockSkew is what go-oidc allows for nbf.
	clockSkew = 5 * time.Minute
	// longestSubject is OpenID Connect's own limit.
	longestSubject = 255
)

// verify checks the ID token, and returns its claims.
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
	if id.AccessTokenHash != "" && id.VerifyAccessToken(token.AccessToken) != nil {
		return nil, errors.New("the ID token's at_hash is not that of the access token")
	}
	return said, p.checkClaims(id, said, nonce)
}

// checkClaims makes the checks that go-oidc leaves to its caller.
func (p *provider) checkClaims(id *oidc.IDToken, said claims, nonce string) error {
	switch age := time.Since(id.IssuedAt); {
	case id.Nonce != nonce:
		return errors.New("the ID token has the nonce of another sign-in")
	case id.Subject == "" || len(id.Subject) > longestSubject || id.Subject != printable(id.Subject):
		return errors.New("the ID token has no subject, or one that is too long or not printable")
	case said["azp"] != nil && said.text("azp") != p.ClientID:
		return fmt.Errorf("the ID token was issued to the client %s", said["azp"])
	case said["azp"] == nil && len(id.Audience) > 1:
		return fmt.Errorf("the ID token has the audiences %q, and no azp to say whose it is", id.Audience)
	case age < -clockSkew || age > attemptLife+clockSkew:
		return fmt.Errorf("the ID token's iat is %s, which is not the time of this sign-in; check both clocks", id.IssuedAt.UTC().Format(time.RFC3339))
	case said["token_use"] != nil && said.text("token_use") != "id":
		// Cognito signs its access tokens with the same keys.
		return fmt.Errorf("the ID token's token_use is %s", said["token_use"])
	}
	return nil
}
