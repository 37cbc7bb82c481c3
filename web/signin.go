package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

const signInPath = "/sign-in"

func (s *server) accountRoutes(router chi.Router) {
	router.Get(signInPath, s.open(s.signIn))
	router.Post("/sign-out", s.open(s.signOut))
	if s.auth.UsesOIDC() {
		router.Get(auth.BeginPath, s.open(redirectTo(s.auth.Begin)))
		router.Get(auth.CallbackPath, s.open(redirectTo(s.auth.Finish)))
	} else {
		router.Get(auth.LinkPath, s.open(s.redeemLink))
	}
}

// personalHandler is a handler for someone who is signed in.
type personalHandler func(http.ResponseWriter, *http.Request, access.Principal) error

func (s *server) signedIn(h personalHandler) http.HandlerFunc {
	return s.open(func(w http.ResponseWriter, r *http.Request) error {
		who, err := s.principal(r)
		if err = s.auth.Admit(r, who, err); err == nil {
			err = readForm(w, r)
		}
		switch {
		case err == nil:
			return h(w, r, who)
		case !errors.Is(err, service.ErrUnauthenticated), fromScript(r), r.Method != http.MethodGet:
			return err
		case wantsStream(r):
			_ = openStream(w).send(signedOut)
		default:
			redirect(w, signInThen(r))
		}
		return nil
	})
}

// signInThen is the sign-in page that leads back to the request.
func signInThen(r *http.Request) string {
	return signInPath + "?" + url.Values{"next": {auth.LocalPath(r.URL.RequestURI())}}.Encode()
}

// principal is every request's first read, so it is where a silent database shows.
func (s *server) principal(r *http.Request) (access.Principal, error) {
	ctx, cancel := context.WithTimeout(r.Context(), s.patience)
	defer cancel()
	return s.auth.Principal(r.WithContext(ctx))
}

func (s *server) signIn(w http.ResponseWriter, r *http.Request) error {
	next := auth.LocalPath(r.URL.Query().Get("next"))
	switch _, err := s.principal(r); {
	case err == nil:
		redirect(w, next)
		return nil
	case !errors.Is(err, service.ErrUnauthenticated):
		return err
	case s.auth.UsesOIDC():
		return render(w, r, http.StatusOK, views.SignIn(s.auth.BeginURL(next)))
	}
	return render(w, r, http.StatusOK, views.SignInByLink())
}

func (s *server) signOut(w http.ResponseWriter, r *http.Request) error {
	if err := s.auth.SignOut(w, r); err != nil {
		return err
	}
	redirect(w, signInPath)
	return nil
}

func (s *server) redeemLink(w http.ResponseWriter, r *http.Request) error {
	if err := s.auth.Redeem(w, r); err != nil {
		return err
	}
	redirect(w, "/")
	return nil
}

func redirectTo(step func(http.ResponseWriter, *http.Request) (string, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		address, err := step(w, r)
		if err == nil {
			redirect(w, address)
		}
		return err
	}
}

// redirect sends the address as it was checked; http.Redirect would rewrite it.
func redirect(w http.ResponseWriter, address string) {
	w.Header().Set("Location", address)
	w.WriteHeader(http.StatusSeeOther)
}
