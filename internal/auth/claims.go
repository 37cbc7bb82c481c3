package auth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// claims are what a provider says. One of the wrong type counts as absent.
type claims map[string]json.RawMessage

func claim[T string | []string | claims](c claims, name string) T {
	var value, absent T
	if json.Unmarshal(c[name], &value) != nil {
		return absent
	}
	return value
}

func (c claims) text(name string) string { return claim[string](c, name) }

// says reports whether a claim has that value. Cognito writes it as a string.
func (c claims) says(name string, value bool) bool {
	return string(c[name]) == strconv.FormatBool(value) || c.text(name) == strconv.FormatBool(value)
}

// addUserInfo fills in the claims that c lacks.
func (c claims) addUserInfo(ctx context.Context, found *oidc.Provider, token *oauth2.Token) error {
	info, err := found.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err != nil {
		return fmt.Errorf("read UserInfo: %w", err)
	}
	if info.Subject != c.text("sub") {
		return errors.New("UserInfo's subject is not the ID token's")
	}
	var more claims
	if err := info.Claims(&more); err != nil {
		return fmt.Errorf("read UserInfo: %w", err)
	}
	// A verification holds only for the address that it came with.
	if c["email"] == nil {
		delete(c, "email_verified")
	} else if c.text("email") != more.text("email") {
		delete(more, "email_verified")
	}
	for name, value := range more {
		if c[name] == nil {
			c[name] = value
		}
	}
	return nil
}
