package service_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
)

func asking(role access.Role, clusters ...string) service.TokenRequest {
	return service.TokenRequest{Name: "laptop", Role: role, Clusters: clusters}
}

func TestATokenHasWhatBothItsScopeAndItsOwnerAllow(t *testing.T) {
	d := newDoor(t)
	p := person(access.Approver)
	d.signIn(p)
	token, secret := d.mint(p, asking(access.Operator, "staging", "prod", "prod"))
	same(t, token.ExpiresAt.Sub(token.CreatedAt), service.DefaultTokenLifetime)
	same(t, d.bearer(secret).Actor, audit.Actor{ID: p.ID, Name: p.Name, Channel: audit.API, Via: "laptop (token:1)"})
	for _, c := range []struct{ held, want access.Grant }{
		{access.Grant{Role: access.Admin}, access.Grant{Role: access.Operator, Clusters: []string{"prod", "staging"}}},
		{access.Grant{Role: access.Viewer}, access.Grant{Role: access.Viewer, Clusters: []string{"prod", "staging"}}},
		{access.Grant{Role: access.Admin, Clusters: []string{"staging", "new"}}, access.Grant{Role: access.Operator, Clusters: []string{"staging"}}},
	} {
		d.signIn(withGrants(p, c.held))
		same(t, d.bearer(secret).Grants, []access.Grant{c.want})
	}
	d.signIn(withGrants(p, access.Grant{Role: access.Admin, Clusters: []string{"new"}}))
	d.wantRefused(secret, "no longer has a role")
}

func TestATokenDoesNotGrowWithItsOwner(t *testing.T) {
	d := newDoor(t)
	p := person(access.Approver, "staging")
	d.signIn(p)
	_, secret := d.mint(p, asking(access.Approver))
	d.signIn(withGrants(p, admin.Grants...))
	same(t, d.bearer(secret).Grants, p.Grants)
}

func TestATokenLapsesUntilItsOwnerSignsInAgain(t *testing.T) {
	d := newDoor(t)
	d.signIn(admin)
	_, personal := d.mint(admin, asking(access.Viewer))
	_, ownerless := d.mint(commandLine, asking(access.Viewer))
	d.db.SQL("UPDATE people SET signed_in_at = now() - interval '13 days 23 hours'")
	d.bearer(personal)
	impatient := d
	impatient.Accounts = service.New(d.db.Store, service.Settings{TokenLapse: access.Day}).Accounts("rules")
	impatient.wantRefused(personal, "has lapsed")

	d.db.SQL("UPDATE people SET signed_in_at = now() - interval '14 days'")
	d.wantRefused(personal, "works again once they sign in")
	d.bearer(ownerless)
	d.signIn(admin)
	d.bearer(personal)

	d.Accounts = d.svc.Accounts("other rules")
	d.wantRefused(personal, "settings have changed")
	d.bearer(ownerless)
	d.signIn(admin)
	d.bearer(personal)
}

func TestTheUseOfAnExpiredTokenIsAuditedOnceAnHour(t *testing.T) {
	d := newDoor(t)
	_, secret := d.mint(commandLine, asking(access.Viewer))
	d.db.SQL("UPDATE api_tokens SET expires_at = now()")
	for want := 1; want <= 2; want++ {
		d.wantRefused(secret, "expired")
		d.wantRefused(secret, "expired")
		same(t, len(d.events("refused.use_token")), want)
		d.db.SQL("UPDATE api_tokens SET refused_at = refused_at - interval '1 hour'")
	}
}

func TestOnlyTheCommandLineAndTheLinkMakeOwnerlessTokens(t *testing.T) {
	d := newDoor(t)
	link, err := d.NewLink(t.Context(), audit.System())
	ok(t, err)
	session, err := d.SignInByLink(t.Context(), link)
	ok(t, err)
	linkUser, err := d.Session(t.Context(), session)
	ok(t, err)
	d.signIn(admin)
	for _, c := range []struct {
		maker access.Principal
		owner string
	}{{commandLine, ""}, {linkUser, ""}, {admin, admin.ID}} {
		token, secret := d.mint(c.maker, asking(access.Approver))
		same(t, token.OwnerID, c.owner)
		same(t, d.bearer(secret).Anonymous(), c.owner == "")
	}
}

func TestATokenMadeWithATokenEndsWithIt(t *testing.T) {
	d := newDoor(t)
	ctx := t.Context()
	d.signIn(admin)
	parent, parentSecret := d.mint(admin, service.TokenRequest{Name: "first", Role: access.Operator, Lifetime: "7d"})
	maker := d.bearer(parentSecret)
	child, childSecret := d.mint(maker, asking(access.Viewer))
	same(t, child.OwnerID, admin.ID)
	same(t, child.ExpiresAt, parent.ExpiresAt)

	_, _, err := d.CreateToken(ctx, maker, service.TokenRequest{Name: "longer", Role: access.Viewer, Lifetime: "8d"})
	refused(t, err, service.ErrForbidden, "outlasts")
	_, _, err = d.CreateToken(ctx, maker, asking(access.Approver))
	refused(t, err, service.ErrForbidden, "approver role")
	_, _, err = d.CreateToken(ctx, d.bearer(childSecret), asking(access.Viewer))
	refused(t, err, service.ErrForbidden, "cannot make another")
	_, err = d.RevokeToken(ctx, d.bearer(childSecret), parent.ID, "")
	refused(t, err, service.ErrNotFound, "no token")

	for range 2 {
		_, err = d.RevokeToken(ctx, admin, parent.ID, "leaked")
		ok(t, err)
	}
	d.wantRefused(parentSecret, "revoked")
	d.wantRefused(childSecret, "revoked")
	same(t, len(d.events("token.revoked")), 2)
	// This request was let in before the revocation.
	_, _, err = d.CreateToken(ctx, maker, asking(access.Viewer))
	refused(t, err, service.ErrUnauthenticated, "revoked")
}

func TestAWrongTokenRequestIsNamed(t *testing.T) {
	d := newDoor(t)
	p := withGrants(person(access.Operator), access.Grant{Role: access.Operator, Clusters: []string{"staging"}})
	d.signIn(p)
	token, secret := d.mint(p, asking(access.Viewer))
	for words, request := range map[string]service.TokenRequest{
		"needs a name":                          {Name: " ", Role: access.Viewer},
		"1 to 100":                              {Name: strings.Repeat("x", 101), Role: access.Viewer},
		"neither a token":                       {Name: "old " + secret, Role: access.Viewer},
		"holds an API token":                    {Name: "successor", Role: access.Viewer, Reason: "replaces " + secret},
		"not a role":                            asking("root"),
		`no cluster "prod"; use one of staging`: asking(access.Viewer, "prod"),
		"1s to 365d":                            {Name: "long", Role: access.Viewer, Lifetime: "366d"},
		"like 30d":                              {Name: "none", Role: access.Viewer, Lifetime: "0d"},
	} {
		_, _, err := d.CreateToken(t.Context(), p, request)
		refused(t, err, service.ErrInvalid, words)
	}
	for _, request := range []service.TokenRequest{asking(access.Approver), asking(access.Approver, "staging")} {
		_, _, err := d.CreateToken(t.Context(), p, request)
		refused(t, err, service.ErrForbidden, "approver role")
	}
	same(t, len(d.events("refused.create_token")), 2)
	same(t, d.events("refused.create_token")[0].Subject, "laptop")

	_, err := d.RevokeToken(t.Context(), p, token.ID, "found "+secret+" in a build log")
	refused(t, err, service.ErrInvalid, "holds an API token")

	d.db.SQL(fmt.Sprintf(`INSERT INTO api_tokens (secret_hash, name, role, owner_id, created_by, expires_at)
		SELECT sha256(n::text::bytea), name, role, owner_id, created_by, expires_at FROM api_tokens, generate_series(2, %d) AS n`, service.MaxTokens))
	_, _, err = d.CreateToken(t.Context(), p, asking(access.Viewer))
	refused(t, err, service.ErrConflict, "may have 500 tokens")
}
