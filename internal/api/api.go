// Package api serves the REST API. It authenticates tokens and translates; every
// decision is the service's.
package api

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/live"
	"github.com/noderoll/noderoll/internal/service"
)

const (
	prefix      = "/api/v1"
	jsonType    = "application/json"
	problemType = "application/problem+json"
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
	// document is a field since making it registers the routes, that which serves it among them.
	document func() ([]byte, error)
	// feeds are by rollout. Everyone who may view one gets the same events.
	feeds live.Hub[int64, recent]
}

// New returns the handler for full paths under /api/v1/.
func New(svc *service.Service, a *auth.Auth, log *slog.Logger) http.Handler {
	return newServer(svc, a, log).handler()
}

func newServer(svc *service.Service, a *auth.Auth, log *slog.Logger) *server {
	return &server{svc: svc, auth: a, publicURL: a.PublicURL(), log: log, heartbeat: heartbeat, readTimeout: readTimeout, document: documentJSON}
}

func (s *server) handler() http.Handler {
	router := chi.NewRouter()
	router.Use(speakJSON, s.authenticate, refuseRepeats)
	router.NotFound(notFound)
	router.MethodNotAllowed(methodNotAllowed)
	s.register(router)
	return router
}

// register adds the routes, in the order in which the reference lists them.
func (s *server) register(router chi.Router) {
	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshal}
	s.huma = humachi.New(router, huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0", Info: &huma.Info{Title: "noderoll", Version: "1"},
			Components: &huma.Components{Schemas: newRegistry()}, OnAddOperation: []huma.AddOpFunc{numberOperations()},
		},
		Formats:                      map[string]huma.Format{jsonType: format, "json": format}, // "json" is for problem+json
		DefaultFormat:                jsonType,
		Transformers:                 []huma.Transformer{spellOutProblem},
		RejectUnknownQueryParameters: true,
	})
	s.clusterRoutes()
	s.fleetRoutes()
	s.rolloutRoutes()
	s.streamRoute()
	s.editRoutes()
	s.commandRoutes()
	s.approvalRoutes()
	s.nodeReadRoutes()
	s.nodeRoutes()
	s.freezeRoutes()
	s.auditRoutes()
	s.reportRoutes()
	s.tokenRoutes()
	s.peopleRoutes()
	s.slackRoutes()
	s.deliveryRoutes()
	s.documentRoute()
}

type response[T any] struct{ Body T }

// speakJSON reads every body as JSON, so that curl -d works without a header.
// That opens nothing to other sites' forms, since no cookie is accepted here.
func speakJSON(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		r.Header.Set("Content-Type", jsonType)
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
