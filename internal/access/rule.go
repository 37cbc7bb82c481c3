package access

import (
	"slices"
	"strings"
)

// Identity is what an identity provider says of a person.
type Identity struct {
	Email         string
	EmailVerified bool
	// HostedDomain is set by a provider that says which organisation an account belongs to,
	// if only to say none. Domains then match that, and not the address.
	HostedDomain *string
	Groups       []string
}

// Rule grants a role to whoever matches any of its groups, e-mail addresses or
// domains. With no clusters, the role holds in all of them.
type Rule struct {
	Role     Role
	Groups   []string
	Emails   []string
	Domains  []string
	Clusters []string
}

// Grants returns the grant of each rule that the person matches. Groups match
// exactly. An address and its domain ignore case, and count only if verified.
func Grants(rules []Rule, person Identity) []Grant {
	var grants []Grant
	for _, rule := range rules {
		if rule.matchesGroup(person) || rule.matchesEmail(person) {
			grants = append(grants, Grant{Role: rule.Role, Clusters: rule.Clusters})
		}
	}
	return grants
}

func (r Rule) matchesGroup(person Identity) bool {
	return slices.ContainsFunc(r.Groups, func(group string) bool { return slices.Contains(person.Groups, group) })
}

func (r Rule) matchesEmail(person Identity) bool {
	at := strings.LastIndexByte(person.Email, '@')
	if !person.EmailVerified || at < 1 {
		return false
	}
	domain := person.Email[at+1:]
	if person.HostedDomain != nil {
		domain = *person.HostedDomain
	}
	return listed(r.Emails, person.Email) || listed(r.Domains, domain)
}

func listed(list []string, name string) bool {
	return slices.ContainsFunc(list, func(entry string) bool { return lowerASCII(entry) == lowerASCII(name) })
}

// lowerASCII leaves other letters alone: Unicode folding would let the Kelvin
// sign in one person's address pass for the k in another's.
func lowerASCII(s string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, s)
}
