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

var commandLine = audit.Actor{ID: "cli", Name: "command line", Channel: audit.CLI}

func TestASessionLastsUntilSignOut(t *testing.T) {
	t.Parallel()
	_, svc := setUp(t)
	ctx, sessions, p := t.Context(), svc.Sessions("rules"), person(access.Approver, "prod")
	session, err := sessions.Start(ctx, p)
	ok(t, err)
	got, err := sessions.Principal(ctx, session.Secret)
	ok(t, err)
	same(t, got, p)

	_, err = svc.Sessions("changed rules").Principal(ctx, session.Secret)
	refused(t, err, service.ErrUnauthenticated, "sign in again")
	_, err = svc.TokenPrincipal(ctx, session.Secret)
	refused(t, err, service.ErrUnauthenticated, "not known")

	ok(t, sessions.End(ctx, session.Secret))
	ok(t, sessions.End(ctx, session.Secret))
	_, err = sessions.Principal(ctx, session.Secret)
	refused(t, err, service.ErrUnauthenticated, "sign in again")
	_, err = sessions.Start(ctx, access.Principal{Actor: p.Actor})
	refused(t, err, service.ErrForbidden, "no role")

	log := auditLog(t, svc, admin)
	same(t, storetest.Actions(log), []string{"session.ended", "session.started"})
	same(t, []audit.Actor{log[0].Actor, log[1].Actor}, []audit.Actor{p.Actor, p.Actor})
	same(t, log[1].Message, "Signed in as approver in prod")
}

func TestSessionsAndLinksExpire(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	ctx, sessions := t.Context(), svc.Sessions("")
	session, err := sessions.Start(ctx, admin)
	ok(t, err)
	link, err := sessions.NewLink(ctx)
	ok(t, err)
	d.SQL("UPDATE sessions SET expires_at = expires_at - interval '12 hours'; UPDATE sign_in_links SET expires_at = expires_at - interval '24 hours'")
	_, err = sessions.Principal(ctx, session.Secret)
	refused(t, err, service.ErrUnauthenticated, "sign in again")
	_, err = sessions.StartByLink(ctx, link, admin)
	refused(t, err, service.ErrUnauthenticated, "expired")

	link, err = sessions.NewLink(ctx)
	ok(t, err)
	_, err = sessions.StartByLink(ctx, link, admin)
	ok(t, err)
	var rows int
	d.SQL("SELECT (SELECT count(*) FROM sessions) + (SELECT count(*) FROM sign_in_links)", &rows)
	same(t, rows, 1)
}

func TestALinkSignsInOnce(t *testing.T) {
	t.Parallel()
	_, svc := setUp(t)
	sessions := svc.Sessions("")
	link, err := sessions.NewLink(t.Context())
	ok(t, err)
	_, err = sessions.Principal(t.Context(), link)
	refused(t, err, service.ErrUnauthenticated, "sign in again")
	var signedIn atomic.Int32
	var browsers sync.WaitGroup
	for range 8 {
		browsers.Go(func() {
			if _, err := sessions.StartByLink(t.Context(), link, admin); err != nil {
				refused(t, err, service.ErrUnauthenticated, "has been used")
				return
			}
			signedIn.Add(1)
		})
	}
	browsers.Wait()
	same(t, signedIn.Load(), 1)
	same(t, storetest.Actions(auditLog(t, svc, admin)), []string{"session.started"})
}

func TestTokens(t *testing.T) {
	t.Parallel()
	_, svc := setUp(t)
	for _, name := range []string{"", " ", "a\nb", "a\xff", strings.Repeat("a", service.MaxTokenName+1)} {
		_, err := svc.CreateToken(t.Context(), commandLine, name, access.Viewer)
		refused(t, err, service.ErrInvalid, "needs a name")
	}
	_, err := svc.CreateToken(t.Context(), commandLine, "ci", "root")
	refused(t, err, service.ErrInvalid, "not a role")

	secret, err := svc.CreateToken(t.Context(), commandLine, "ci", access.Operator)
	ok(t, err)
	p, err := svc.TokenPrincipal(t.Context(), secret)
	ok(t, err)
	same(t, p, access.Principal{Actor: audit.Actor{ID: "token:1", Name: "ci", Channel: audit.API}, Grants: []access.Grant{{Role: access.Operator}}})
	log := auditLog(t, svc, admin)
	same(t, storetest.Actions(log), []string{"token.created"})
	same(t, log[0].Actor, commandLine)
	same(t, log[0].Subject, p.ID)
}

func TestNoSecretIsStored(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	session, err := svc.Sessions("").Start(t.Context(), admin)
	ok(t, err)
	link, err := svc.Sessions("").NewLink(t.Context())
	ok(t, err)
	token, err := svc.CreateToken(t.Context(), commandLine, "pipeline", access.Admin)
	ok(t, err)
	var dump string
	d.SQL(`SELECT concat((SELECT json_agg(t) FROM sessions t), (SELECT json_agg(t) FROM sign_in_links t),
		(SELECT json_agg(t) FROM api_tokens t), (SELECT json_agg(t) FROM audit_events t))`, &dump)
	same(t, strings.Count(dump, "secret_hash"), 3)
	for _, secret := range []string{session.Secret, link, token} {
		if strings.Contains(dump, secret) || strings.Contains(dump, hex.EncodeToString([]byte(secret))) {
			t.Errorf("%s is in %s", secret, dump)
		}
	}
}
