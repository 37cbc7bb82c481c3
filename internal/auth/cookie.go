package auth

import (
	"net/http"
	"net/url"
	"strings"
	"time"
)

func (a *Auth) secure() bool { return strings.HasPrefix(a.publicURL, "https://") }

func (a *Auth) cookieName(r *http.Request, name string) string {
	if a.secure() {
		// The prefix keeps sibling domains from setting it.
		return "__Host-noderoll-" + name
	}
	// Cookies ignore ports, and a demo may run beside a real server.
	return "noderoll" + (&url.URL{Host: r.Host}).Port() + "-" + name
}

func (a *Auth) cookie(r *http.Request, name string) string {
	c, err := r.Cookie(a.cookieName(r, name))
	if err != nil {
		return ""
	}
	return c.Value
}

func (a *Auth) setCookie(w http.ResponseWriter, r *http.Request, name, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: a.cookieName(r, name), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		// Lax, since the provider's redirect and links from chat come from other sites.
		Secure: a.secure(), HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}

func (a *Auth) clearCookie(w http.ResponseWriter, r *http.Request, name string) {
	a.setCookie(w, r, name, "", -time.Second)
}
