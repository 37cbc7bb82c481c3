package auth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
)

// claims are what a provider says. One of the wrong type counts as absent.
type claims map[string]json.RawMessage

func claim[T string | bool | []string | claims](c claims, name string) T {
	var value, absent T
	if json.Unmarshal(c[name], &value) != nil {
		return absent
	}
	return value
}

func (c claims) text(name string) string { return claim[string](c, name) }

// addUserInfo fills in the claims that c lacks.
func (c claims) addUserInfo(ctx context.Context, found *oidc.Provider, token *oauth2.Token) error {
	info, err := found.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err != nil {
		return err
	}
	if info.Subject != c.text("sub") {
		return errors.New("its subject is not the ID token's")
	}
	var more claims
	if err := info.Claims(&more); err != nil {
		return err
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

// person is someone whom the provider has vouched for.
type person struct {
	access.Identity
	subject string
	name    string
	// tooManyGroups is set when Entra ID left the groups out for their number.
	tooManyGroups bool
}

func (c claims) person(groupsClaim string) person {
	p := person{subject: c.text("sub")}
	p.Email = c.text("email")
	// Cognito writes it as a string.
	p.EmailVerified = claim[bool](c, "email_verified") || c.text("email_verified") == "true"
	p.name = cmp.Or(p.Email, c.text("preferred_username"), c.text("name"), p.subject)
	// Silence is not a denial: some providers never send the claim.
	if denied := string(c["email_verified"]) == "false" || c.text("email_verified") == "false"; denied && p.Email != "" {
		p.name += " (unverified)"
	}
	p.Groups = claim[[]string](c, groupsClaim)
	if only := c.text(groupsClaim); only != "" {
		p.Groups = []string{only}
	}
	p.tooManyGroups = claim[claims](c, "_claim_names")[groupsClaim] != nil || claim[bool](c, "hasgroups")
	return p
}

// whyNoRole tells a person what the rules had to go by.
func (p person) whyNoRole(groupsClaim string) string {
	const mostNamed = 20
	text := fmt.Sprintf("You signed in as %s, but no rule under oidc.roles matches you. ", p.name)
	switch {
	case len(p.Groups) > mostNamed:
		text += fmt.Sprintf("The provider lists you in %s. ", rollout.Count(len(p.Groups), "group"))
	case len(p.Groups) > 0:
		text += fmt.Sprintf("The provider lists you in: %s. ", strings.Join(p.Groups, ", "))
	case p.tooManyGroups:
		text += "You are in more groups than the provider puts in a token; have it send only the groups assigned to noderoll, or app roles. "
	default:
		text += fmt.Sprintf("The provider sent no groups in the claim %q. ", groupsClaim)
	}
	if p.Email != "" && !p.EmailVerified {
		text += "It has not verified your e-mail address, so rules by address or domain do not apply. "
	}
	return text + "Ask whoever runs noderoll for a role."
}
