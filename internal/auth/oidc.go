package auth

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
)

// attempt is a sign-in under way. It is kept in a cookie named for its state,
// so any replica can finish it, only in the browser that began it, and tabs do
// not disturb one another.
type attempt struct{ state, nonce, verifier, next string }

const (
	attemptLife = 15 * time.Minute
	// mostAttempts keeps a browser's cookies from outgrowing a proxy's limit on headers.
	mostAttempts = 4
)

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
		return "", a.providerFailed(r, err, "The identity provider cannot be reached",
			fmt.Sprintf("noderoll could not read the settings of %s. Try again in a moment; if this lasts, noderoll's log has the cause. Rollouts are not affected.", a.provider.Issuer))
	}
	a.dropOldAttempts(w, r)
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
		return "", a.failed(r, &Refusal{http.StatusBadRequest, "This sign-in has expired",
			"It took too long, was already used, or began in another browser. Sign in again, with cookies allowed."})
	}
	if code := answer.Get("error"); code != "" {
		return "", a.failed(r, &Refusal{http.StatusForbidden, "The identity provider refused the sign-in",
			strings.TrimSpace(fmt.Sprintf("It answered %.60q. %.300s", code, printable(answer.Get("error_description"))))})
	}
	who, err := a.provider.identify(r.Context(), answer.Get("code"), at)
	if err != nil {
		return "", a.providerFailed(r, err, "The identity provider did not confirm the sign-in",
			"It did not answer, or its answer was not valid. Try again; if this lasts, noderoll's log has the cause.")
	}
	return at.next, a.signIn(w, r, who)
}

func (a *Auth) signIn(w http.ResponseWriter, r *http.Request, who person) error {
	p := access.Principal{
		Actor:  audit.Actor{ID: a.provider.Issuer + "#" + who.subject, Name: who.name, Channel: audit.Web},
		Grants: access.Grants(a.provider.Rules, who.Identity),
	}
	if err := a.limits.SignIn(p); err != nil {
		return err
	}
	switch session, err := a.accounts.SignIn(r.Context(), p); {
	case errors.Is(err, service.ErrLockedOut):
		return &Refusal{http.StatusForbidden, "Your access has been revoked",
			fmt.Sprintf("You signed in as %s, whom an admin has locked out of noderoll. Ask an admin to restore you.", who.name)}
	case errors.Is(err, service.ErrForbidden):
		return &Refusal{http.StatusForbidden, "You have no role in noderoll", who.whyNoRole(a.provider.GroupsClaim)}
	case err != nil:
		return err
	default:
		return a.keep(w, r, session)
	}
}

// providerFailed logs only within the address's limit, since anyone can bring a made-up code.
func (a *Auth) providerFailed(r *http.Request, cause error, title, detail string) error {
	if err := a.limits.Failure(r); err != nil {
		return err
	}
	a.log.Error("sign-in failed", "error", cause)
	return &Refusal{http.StatusBadGateway, title, detail}
}

// dropOldAttempts makes room for one more. Browsers send the oldest cookie first.
func (a *Auth) dropOldAttempts(w http.ResponseWriter, r *http.Request) {
	var states []string
	for _, c := range r.Cookies() {
		if state, ok := strings.CutPrefix(c.Name, a.cookieName(r, attemptCookie(""))); ok {
			states = append(states, state)
		}
	}
	for _, state := range states[:max(0, len(states)+1-mostAttempts)] {
		a.clearCookie(w, r, attemptCookie(state))
	}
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
