// Package api serves the REST API. It authenticates tokens and translates; every
// decision is the service's.
package api

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/live"
	"github.com/noderoll/noderoll/internal/service"
)

const (
	prefix = "/api/v1"
	// maxBody holds the longest reason even if every character is escaped.
	maxBody = 16 << 10
	// Proxies commonly close a connection that is idle for 30 seconds or more.
	heartbeat = 15 * time.Second
	// recheck is the longest that a quiet stream outlives its token.
	recheck = 2 * time.Second
	// readTimeout ends a request or a stream whose database has fallen silent.
	readTimeout = 30 * time.Second
)

type server struct {
	svc         *service.Service
	auth        *auth.Auth
	publicURL   string
	log         *slog.Logger
	heartbeat   time.Duration
	readTimeout time.Duration
	huma        huma.API
	// feeds are by rollout. Everyone who may view one gets the same events.
	feeds live.Hub[int64, recent]
}

// New returns the handler for full paths under /api/v1/.
func New(svc *service.Service, a *auth.Auth, log *slog.Logger) http.Handler {
	return newServer(svc, a, log).handler()
}

func newServer(svc *service.Service, a *auth.Auth, log *slog.Logger) *server {
	return &server{svc: svc, auth: a, publicURL: a.PublicURL(), log: log, heartbeat: heartbeat, readTimeout: readTimeout}
}

func (s *server) handler() http.Handler {
	router := chi.NewRouter()
	router.Use(speakJSON, s.authenticate, refuseRepeats)
	router.NotFound(notFound)
	router.MethodNotAllowed(methodNotAllowed)
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshal}
	s.huma = humachi.New(router, huma.Config{
		OpenAPI:                      &huma.OpenAPI{OpenAPI: "3.1.0", Info: &huma.Info{Title: "noderoll", Version: "1"}},
		Formats:                      map[string]huma.Format{"application/json": format, "json": format}, // "json" is for problem+json
		DefaultFormat:                "application/json",
		Transformers:                 []huma.Transformer{spellOutProblem},
		RejectUnknownQueryParameters: true,
	})
	s.fleetRoutes()
	s.rolloutRoutes()
	s.commandRoutes()
	s.nodeRoutes()
	s.editRoutes()
	s.approvalRoutes()
	s.freezeRoutes()
	s.auditRoutes()
	s.tokenRoutes()
	s.peopleRoutes()
	s.slackRoutes()
	s.deliveryRoutes()
	return router
}

// route registers a handler that returns the service's errors as they are.
func route[In, Out any](s *server, op huma.Operation, handle func(context.Context, access.Principal, *In) (*Out, error)) {
	op.Path, op.MaxBodyBytes = prefix+op.Path, max(op.MaxBodyBytes, maxBody)
	huma.Register(s.huma, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, principalOf(ctx), in)
		if err != nil {
			return nil, s.problemFor(ctx, err)
		}
		return out, nil
	})
}

type response[T any] struct{ Body T }

// speakJSON reads every body as JSON, so that curl -d works without a header.
// That opens nothing to other sites' forms, since no cookie is accepted here.
func speakJSON(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		r.Header.Set("Content-Type", "application/json")
		next.ServeHTTP(w, r)
	})
}

// unmarshal allows the byte-order mark with which some editors save a file.
func unmarshal(data []byte, into any) error {
	return json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), into)
}

// orZero lets a body be absent where all its fields are optional.
func orZero[T any](body *T) (value T) {
	if body != nil {
		value = *body
	}
	return value
}
