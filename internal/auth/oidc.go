package auth

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
)

// attempt is a sign-in under way. It is kept in a cookie named for its state,
// so any replica can finish it, only in the browser that began it, and tabs do
// not disturb one another.
type attempt struct{ state, nonce, verifier, next string }

const attemptLife = 15 * time.Minute

func attemptCookie(state string) string { return "sign-in-" + state }

// BeginURL is the link that starts a sign-in and returns to next. It is on the
// public URL, where the provider will send the browser and its cookie back to.
func (a *Auth) BeginURL(next string) string {
	return a.publicURL + BeginPath + "?" + url.Values{"next": {LocalPath(next)}}.Encode()
}

// Begin starts a sign-in and returns the provider's page for it.
func (a *Auth) Begin(w http.ResponseWriter, r *http.Request) (string, error) {
	at := attempt{state: rand.Text(), nonce: rand.Text(), verifier: oauth2.GenerateVerifier(), next: LocalPath(r.URL.Query().Get("next"))}
	address, err := a.provider.authorizeURL(r.Context(), at)
	if err != nil {
		a.log.Error("sign-in could not start", "error", err)
		return "", &Refusal{http.StatusBadGateway, "The identity provider cannot be reached",
			fmt.Sprintf("noderoll could not read the settings of %s. Try again in a moment; if this lasts, noderoll's log has the cause. Rollouts are not affected.", a.provider.Issuer)}
	}
	kept := url.Values{"nonce": {at.nonce}, "verifier": {at.verifier}, "next": {at.next}}
	a.setCookie(w, r, attemptCookie(at.state), kept.Encode(), attemptLife)
	return address, nil
}

// Finish takes the provider's answer, starts a session and returns the page
// that was first asked for.
func (a *Auth) Finish(w http.ResponseWriter, r *http.Request) (string, error) {
	answer := r.URL.Query()
	at, ok := a.takeAttempt(w, r, answer.Get("state"))
	if !ok {
		return "", &Refusal{http.StatusBadRequest, "This sign-in has expired",
			"It took too long, was already used, or began in another browser. Sign in again, with cookies allowed."}
	}
	if code := answer.Get("error"); code != "" {
		return "", &Refusal{http.StatusForbidden, "The identity provider refused the sign-in",
			strings.TrimSpace(fmt.Sprintf("It answered %.60q. %.300s", code, answer.Get("error_description")))}
	}
	who, err := a.provider.identify(r.Context(), answer.Get("code"), at)
	if err != nil {
		a.log.Error("sign-in failed", "error", err)
		return "", &Refusal{http.StatusBadGateway, "The identity provider did not confirm the sign-in",
			"It did not answer, or its answer was not valid. Try again; if this lasts, noderoll's log has the cause."}
	}
	grants := access.Grants(a.provider.Rules, who.Identity)
	if len(grants) == 0 {
		a.log.Warn("sign-in matched no role", "name", who.name, "subject", who.subject)
		return "", &Refusal{http.StatusForbidden, "You have no role in noderoll", who.whyNoRole(a.provider.GroupsClaim)}
	}
	actor := audit.Actor{ID: a.provider.Issuer + "#" + who.subject, Name: who.name, Channel: audit.Web}
	session, err := a.sessions.Start(r.Context(), access.Principal{Actor: actor, Grants: grants})
	if err != nil {
		return "", err
	}
	a.keep(w, r, session)
	return at.next, nil
}

func (a *Auth) takeAttempt(w http.ResponseWriter, r *http.Request, state string) (attempt, bool) {
	kept, err := url.ParseQuery(a.cookie(r, attemptCookie(state)))
	if err != nil || kept.Get("nonce") == "" {
		return attempt{}, false
	}
	a.clearCookie(w, r, attemptCookie(state))
	return attempt{state: state, nonce: kept.Get("nonce"), verifier: kept.Get("verifier"), next: LocalPath(kept.Get("next"))}, true
}

// LocalPath returns next if it is a page of this site, and otherwise "/".
func LocalPath(next string) string {
	// It has to fit in a cookie, also once escaped.
	const longest = 1000
	// Browsers read a backslash as a slash, and drop tabs and line ends.
	odd := strings.ContainsFunc(next, func(r rune) bool { return r <= ' ' || r > '~' || r == '\\' })
	if odd || len(next) > longest || !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") {
		return "/"
	}
	return next
}
