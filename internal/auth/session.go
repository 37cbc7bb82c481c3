package auth

import (
	"context"
	"fmt"
	"net/http"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
)

const sessionCookie = "session"

// realm changes with whatever decides a person's roles, which ends the sessions
// that began under other settings.
func realm(o *OIDC) string {
	if o == nil {
		return "link"
	}
	return fmt.Sprintf("%q %q %q %q", o.Issuer, o.ClientID, o.GroupsClaim, o.Rules)
}

// Principal returns who is signed in, or service.ErrUnauthenticated.
func (a *Auth) Principal(r *http.Request) (access.Principal, error) {
	if err := a.Reachable(r); err != nil {
		return access.Principal{}, err
	}
	return a.accounts.Session(r.Context(), a.cookie(r, sessionCookie))
}

// Session returns the secret of the request's session, to ask Ended about.
func (a *Auth) Session(r *http.Request) string { return a.cookie(r, sessionCookie) }

// Ended returns those of the sessions that have ended, with one query.
func (a *Auth) Ended(ctx context.Context, sessions []string) ([]string, error) {
	return a.accounts.EndedSessions(ctx, sessions)
}

// SignOut ends the request's session, if it has one.
func (a *Auth) SignOut(w http.ResponseWriter, r *http.Request) error {
	if err := a.accounts.SignOut(r.Context(), a.cookie(r, sessionCookie)); err != nil {
		return err
	}
	a.clearCookie(w, r, sessionCookie)
	return nil
}

// keep gives the browser a session in place of any that it had, which it could no longer
// sign out of.
func (a *Auth) keep(w http.ResponseWriter, r *http.Request, session string) error {
	if err := a.accounts.SignOut(r.Context(), a.cookie(r, sessionCookie)); err != nil {
		return err
	}
	a.setCookie(w, r, sessionCookie, session, service.SessionTTL)
	return nil
}
