package access_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/access"
)

func TestRulesGrantToWhoeverMatches(t *testing.T) {
	t.Parallel()
	rules := []access.Rule{
		{Role: access.Viewer, Domains: []string{"Example.com"}},
		{Role: access.Approver, Groups: []string{"platform"}, Clusters: []string{"prod"}},
		{Role: access.Admin, Emails: []string{"kube@example.org"}},
		{Role: access.Operator},
	}
	viewer, admin := access.Grant{Role: access.Viewer}, access.Grant{Role: access.Admin}
	approver := access.Grant{Role: access.Approver, Clusters: []string{"prod"}}
	verified := func(email string, groups ...string) access.Identity {
		return access.Identity{Email: email, EmailVerified: true, Groups: groups}
	}
	for name, c := range map[string]struct {
		person access.Identity
		want   []access.Grant
	}{
		"a domain, in any case":       {verified("a@EXAMPLE.com"), []access.Grant{viewer}},
		"an address, in any case":     {verified("Kube@example.org"), []access.Grant{admin}},
		"several rules":               {verified("a@example.com", "sales", "platform"), []access.Grant{viewer, approver}},
		"a group needs no address":    {access.Identity{Groups: []string{"platform"}}, []access.Grant{approver}},
		"a group in another case":     {verified("a@example.net", "Platform"), nil},
		"an unverified address":       {access.Identity{Email: "kube@example.org"}, nil},
		"an unverified domain":        {access.Identity{Email: "a@example.com"}, nil},
		"a subdomain":                 {verified("a@sub.example.com"), nil},
		"a longer domain":             {verified("a@notexample.com"), nil},
		"the domain in the user part": {verified(`"a@example.com"@example.net`), nil},
		"a bare domain":               {verified("example.com"), nil},
		"a look-alike letter":         {verified("\u212Aube@example.org"), nil},
		"nobody":                      {access.Identity{}, nil},
	} {
		if diff := cmp.Diff(c.want, access.Grants(rules, c.person)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
