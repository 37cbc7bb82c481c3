package auth

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
)

// vendor is a provider whose e-mail claims do not mean what the standard says.
type vendor int

const (
	anyOther vendor = iota
	google
	entra
)

func vendorOf(issuer string) vendor {
	address, err := url.Parse(issuer)
	if err != nil {
		return anyOther
	}
	switch strings.ToLower(address.Hostname()) {
	case "accounts.google.com":
		return google
	case "login.microsoftonline.com", "login.microsoftonline.us", "login.partner.microsoftonline.cn", "sts.windows.net":
		return entra
	}
	return anyOther
}

// person is someone whom the provider has vouched for.
type person struct {
	access.Identity
	subject string
	name    string
	// doubt says why rules by address or domain do not apply to the address, if they do not.
	doubt string
	// tooManyGroups is set when Entra ID left the groups out for their number.
	tooManyGroups bool
}

func (c claims) person(from vendor, groupsClaim string) person {
	p := person{subject: c.text("sub"), doubt: c.doubtAboutAddress(from)}
	p.Email, p.EmailVerified = c.text("email"), p.doubt == ""
	if from == google {
		p.HostedDomain = new(c.text("hd"))
	}
	p.name = fmt.Sprintf("%.254s", printable(cmp.Or(p.Email, c.text("preferred_username"), c.text("name"), p.subject)))
	// Silence is not a denial: some providers never send the claim.
	if p.Email != "" && (c.says("email_verified", false) || c.says("xms_edov", false)) {
		p.name += " (unverified)"
	}
	p.Groups = claim[[]string](c, groupsClaim)
	if only := c.text(groupsClaim); only != "" {
		p.Groups = []string{only}
	}
	p.tooManyGroups = claim[claims](c, "_claim_names")[groupsClaim] != nil || groupsClaim == "groups" && c.says("hasgroups", true)
	return p
}

func (c claims) doubtAboutAddress(from vendor) string {
	switch {
	case from == entra:
		return "Entra ID does not vouch for e-mail addresses"
	case !c.says("email_verified", true):
		return "The provider has not verified your e-mail address"
	case from == google && c.text("hd") == "" && !strings.HasSuffix(c.text("email"), "@gmail.com"):
		// Anyone who once got mail at an address can keep a private Google account in its name.
		return "Your Google account belongs to no Workspace"
	}
	return ""
}

// printable keeps a name from breaking a line, or reversing the words after it.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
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
	if p.Email != "" && p.doubt != "" {
		text += p.doubt + ", so rules by address or domain do not apply. "
	}
	return text + "Ask whoever runs noderoll for a role."
}
