// Package web is the dashboard. A handler asks the service for what a page
// shows, and package views draws it.
package web

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/live"
	"github.com/noderoll/noderoll/internal/service"
)

// largestBody is many times the longest reason, even in escaped UTF-8.
const largestBody = 64 << 10

type server struct {
	svc  *service.Service
	auth *auth.Auth
	log  *slog.Logger
	// refresh is how often a live page is drawn again though nothing woke it. That
	// moves its ages on, and notices a session that has ended.
	refresh time.Duration
	// patience is how long the database has to answer. It is below the silence
	// after which a page gives up on its stream.
	patience time.Duration
	pages    live.Hub[audience, drawing]
}

// New returns the dashboard.
func New(svc *service.Service, a *auth.Auth, log *slog.Logger) http.Handler {
	return (&server{svc: svc, auth: a, log: log, refresh: 2 * time.Second, patience: 15 * time.Second}).routes()
}

func (s *server) routes() http.Handler {
	sameOrigin := http.NewCrossOriginProtection()
	sameOrigin.SetDenyHandler(s.open(func(http.ResponseWriter, *http.Request) error {
		return refuse(service.ErrForbidden, "this request came from another site, so nothing was changed; use noderoll's own pages")
	}))
	router := chi.NewRouter()
	router.Use(harden, sameOrigin.Handler)
	router.NotFound(s.open(func(http.ResponseWriter, *http.Request) error { return errNoPage }))
	router.Get("/static/{file}", s.open(serveStatic))

	s.accountRoutes(router)
	s.fleetRoutes(router)
	s.rolloutRoutes(router)
	s.auditRoutes(router)
	return router
}

// livePage serves a page and the stream of its updates.
func (s *server) livePage(router chi.Router, path string, load loader) {
	router.Get(path, s.signedIn(s.show(load)))
	router.Get(streamPrefix+path, s.signedIn(s.stream(load)))
}

func harden(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "+
			"form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		r.Body = http.MaxBytesReader(w, r.Body, largestBody)
		next.ServeHTTP(w, r)
	})
}
