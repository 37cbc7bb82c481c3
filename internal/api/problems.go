package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/limit"
	"github.com/noderoll/noderoll/internal/service"
)

var statuses = map[error]int{
	service.ErrUnauthenticated: http.StatusUnauthorized,
	service.ErrForbidden:       http.StatusForbidden,
	service.ErrNotFound:        http.StatusNotFound,
	service.ErrConflict:        http.StatusConflict,
	service.ErrInvalid:         http.StatusUnprocessableEntity,
	service.ErrUnavailable:     http.StatusServiceUnavailable,
}

func problem(status int, detail string) *huma.ErrorModel {
	return &huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: detail}
}

// problemFor passes on a refusal, and keeps the text of a fault for the log.
func (s *server) problemFor(ctx context.Context, err error) *huma.ErrorModel {
	if refusal, ok := errors.AsType[*service.Error](err); ok {
		return problem(statuses[refusal.Kind], refusal.Message)
	}
	if refusal, ok := errors.AsType[*limit.Error](err); ok {
		return problem(refusal.Status, refusal.Message)
	}
	if refusal, ok := errors.AsType[*auth.Refusal](err); ok {
		return problem(refusal.Status, refusal.Detail)
	}
	if ctx.Err() != nil {
		return problem(http.StatusServiceUnavailable, "the request was cut short; try again")
	}
	s.log.ErrorContext(ctx, "an API request failed", "error", err)
	if service.DatabaseDown(err) {
		return problem(http.StatusServiceUnavailable, "noderoll cannot reach its database; check that Postgres is up, then try again")
	}
	return problem(http.StatusInternalServerError, "the request failed; try again, and see noderoll's log for the cause")
}

// refuse answers with an error where huma does not.
func (s *server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	limit.SetRetryAfter(w.Header(), err)
	writeProblem(w, s.problemFor(r.Context(), err))
}

func writeProblem(w http.ResponseWriter, p *huma.ErrorModel) {
	if p.Status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", `Bearer realm="noderoll"`)
	}
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p)
}

// spellOutProblem replaces huma's "validation failed" with what failed, so that
// the detail alone is enough to show.
func spellOutProblem(_ huma.Context, _ string, body any) (any, error) {
	p, ok := body.(*huma.ErrorModel)
	if !ok || len(p.Errors) == 0 {
		return body, nil
	}
	causes := make([]string, len(p.Errors))
	for i, e := range p.Errors {
		causes[i] = strings.TrimPrefix(e.Location+": "+e.Message, ": ")
		// It can be the whole body, with whatever was pasted there by mistake.
		e.Value = nil
	}
	p.Detail = strings.Join(causes, "; ")
	return p, nil
}

func notFound(w http.ResponseWriter, _ *http.Request) {
	writeProblem(w, problem(http.StatusNotFound, "there is no such route; "+DocumentPath+" lists them all"))
}

func methodNotAllowed(w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		if chi.RouteContext(r.Context()).Routes.Match(chi.NewRouteContext(), method, r.URL.Path) {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		notFound(w, r)
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	writeProblem(w, problem(http.StatusMethodNotAllowed, "this route takes "+strings.Join(allowed, " or ")))
}
