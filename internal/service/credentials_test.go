package service_test

import (
	"encoding/hex"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

var commandLine = access.Principal{Actor: audit.Actor{ID: "local:root", Name: "root", Channel: audit.CLI}, Grants: admin.Grants}

// door is the accounts of one realm, on a database of their own.
type door struct {
	*service.Accounts
	t   *testing.T
	db  *storetest.DB
	svc *service.Service
}

func newDoor(t *testing.T) door {
	t.Helper()
	t.Parallel()
	db, svc := setUp(t)
	return door{svc.Accounts("rules"), t, db, svc}
}

func (d door) signIn(p access.Principal) (session string) {
	d.t.Helper()
	session, err := d.SignIn(d.t.Context(), p)
	ok(d.t, err)
	return session
}

func (d door) wantSignedOut(session string) {
	d.t.Helper()
	_, err := d.Session(d.t.Context(), session)
	refused(d.t, err, service.ErrUnauthenticated, "sign in again")
}

func (d door) mint(p access.Principal, request service.TokenRequest) (service.Token, string) {
	d.t.Helper()
	token, secret, err := d.CreateToken(d.t.Context(), p, request)
	ok(d.t, err)
	return token, secret
}

func (d door) bearer(secret string) access.Principal {
	d.t.Helper()
	p, err := d.Bearer(d.t.Context(), secret)
	ok(d.t, err)
	return p
}

func (d door) wantRefused(secret, words string) {
	d.t.Helper()
	_, err := d.Bearer(d.t.Context(), secret)
	refused(d.t, err, service.ErrUnauthenticated, words)
}

func (d door) events(action string) []audit.Event {
	d.t.Helper()
	page, err := d.svc.Audit(d.t.Context(), admin, service.AuditQuery{Action: action})
	ok(d.t, err)
	return page.Items
}

func withGrants(p access.Principal, grants ...access.Grant) access.Principal {
	p.Grants = grants
	return p
}

func TestASessionLastsUntilSignOut(t *testing.T) {
	d := newDoor(t)
	ctx, p := t.Context(), person(access.Approver, "prod")
	session := d.signIn(p)
	got, err := d.Session(ctx, session)
	ok(t, err)
	same(t, got, p)

	_, err = d.svc.Accounts("changed rules").Session(ctx, session)
	refused(t, err, service.ErrUnauthenticated, "sign in again")
	d.wantRefused(session, "not known")

	ok(t, d.SignOut(ctx, session))
	ok(t, d.SignOut(ctx, session))
	d.wantSignedOut(session)

	log := d.events("")
	same(t, storetest.Actions(log), []string{"session.ended", "session.started"})
	same(t, []audit.Actor{log[0].Actor, log[1].Actor}, []audit.Actor{p.Actor, p.Actor})
	same(t, log[1].Message, "Signed in as approver in prod")
}

func TestASignInEndsTheSessionsThatHaveOtherRights(t *testing.T) {
	d := newDoor(t)
	p := person(access.Approver)
	laptop, phone := d.signIn(p), d.signIn(p)
	ended, err := d.EndedSessions(t.Context(), []string{laptop, phone})
	ok(t, err)
	same(t, ended, nil)

	demoted := d.signIn(withGrants(p, access.Grant{Role: access.Viewer}))
	ended, err = d.EndedSessions(t.Context(), []string{laptop, demoted})
	ok(t, err)
	same(t, ended, []string{laptop})
}

func TestASignInWithNoRoleIsAuditedAndTakesAllRights(t *testing.T) {
	d := newDoor(t)
	p, stranger := person(access.Approver), withGrants(person("stranger"))
	session := d.signIn(p)
	_, token := d.mint(p, service.TokenRequest{Name: "laptop", Role: access.Viewer})
	for _, roleless := range []access.Principal{withGrants(p), stranger} {
		_, err := d.SignIn(t.Context(), roleless)
		refused(t, err, service.ErrForbidden, "no role")
		same(t, d.events("refused.sign_in")[0].Actor, roleless.Actor)
	}
	d.wantSignedOut(session)
	d.wantRefused(token, "no longer has a role")

	people, err := d.People(t.Context(), admin, service.PersonQuery{})
	ok(t, err)
	if len(people.Items) != 1 || len(people.Items[0].Grants) > 0 {
		t.Errorf("want one person with no grants, and no stranger; got %+v", people.Items)
	}
}

func TestSessionsAndLinksExpire(t *testing.T) {
	d := newDoor(t)
	ctx, session := t.Context(), d.signIn(admin)
	link, err := d.NewLink(ctx, audit.System())
	ok(t, err)
	d.db.SQL("UPDATE sessions SET expires_at = expires_at - interval '12 hours'; UPDATE sign_in_links SET expires_at = expires_at - interval '24 hours'")
	d.wantSignedOut(session)
	_, err = d.SignInByLink(ctx, link)
	refused(t, err, service.ErrUnauthenticated, "expired")

	link, err = d.NewLink(ctx, audit.System())
	ok(t, err)
	_, err = d.SignInByLink(ctx, link)
	ok(t, err)
	var rows int
	d.db.SQL("SELECT (SELECT count(*) FROM sessions) + (SELECT count(*) FROM sign_in_links)", &rows)
	same(t, rows, 1)
}

func TestALinkSignsInOnce(t *testing.T) {
	d := newDoor(t)
	link, err := d.NewLink(t.Context(), commandLine.Actor)
	ok(t, err)
	d.wantSignedOut(link)
	var signedIn atomic.Int32
	var browsers sync.WaitGroup
	for range 8 {
		browsers.Go(func() {
			if _, err := d.SignInByLink(t.Context(), link); err != nil {
				refused(t, err, service.ErrUnauthenticated, "has been used")
				return
			}
			signedIn.Add(1)
		})
	}
	browsers.Wait()
	same(t, signedIn.Load(), 1)
	same(t, storetest.Actions(d.events("")), []string{"session.started", "link.created"})
}

func TestNoSecretIsStored(t *testing.T) {
	d := newDoor(t)
	session := d.signIn(admin)
	link, err := d.NewLink(t.Context(), commandLine.Actor)
	ok(t, err)
	_, token := d.mint(admin, service.TokenRequest{Name: "pipeline", Role: access.Admin})
	var dump string
	d.db.SQL(`SELECT concat((SELECT json_agg(t) FROM sessions t), (SELECT json_agg(t) FROM sign_in_links t),
		(SELECT json_agg(t) FROM api_tokens t), (SELECT json_agg(t) FROM people t), (SELECT json_agg(t) FROM audit_events t))`, &dump)
	same(t, strings.Count(dump, "secret_hash"), 3)
	for _, secret := range []string{session, link, token} {
		if strings.Contains(dump, secret) || strings.Contains(dump, hex.EncodeToString([]byte(secret))) {
			t.Errorf("%s is in %s", secret, dump)
		}
	}
}
