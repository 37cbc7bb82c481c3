package web

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

const recentEvents = 10

func (s *server) rolloutRoutes(router chi.Router) {
	s.livePage(router, "/rollouts/{id}", s.rollout)
	router.Get("/rollouts/{id}/{verb}", s.signedIn(s.confirm))
	router.Post("/rollouts/{id}/{verb}", s.signedIn(s.command))
}

func (s *server) rollout(r *http.Request, who access.Principal) (page, error) {
	view, err := s.readRollout(r, who)
	if err != nil {
		return page{}, err
	}
	events, err := s.svc.Audit(r.Context(), who, service.AuditQuery{RolloutID: view.ID, Paging: service.Paging{Limit: 3 * recentEvents}})
	if err != nil {
		return page{}, err
	}
	// A result repeats its intent. The audit history shows both.
	view.Events = slices.DeleteFunc(events.Items, func(e audit.Event) bool { return strings.HasSuffix(e.Action, ".intent") })
	view.Events = view.Events[:min(len(view.Events), recentEvents)]
	frame := views.Frame{Title: view.Title(), Section: "/rollouts"}
	return page{Frame: frame, content: views.RolloutContent(view), live: true, cluster: view.Plan.Cluster}, nil
}

func (s *server) readRollout(r *http.Request, who access.Principal) (views.Rollout, error) {
	id, err := rolloutID(r)
	if err != nil {
		return views.Rollout{}, err
	}
	found, err := s.svc.Rollout(r.Context(), who, id)
	if err != nil {
		return views.Rollout{}, err
	}
	refusals, err := s.svc.Refusals(r.Context(), who, found)
	if err != nil {
		return views.Rollout{}, err
	}
	foreseen, err := s.svc.Forecast(r.Context(), who, id)
	if err != nil {
		return views.Rollout{}, err
	}
	cluster, err := s.svc.Surroundings(r.Context(), who, found.Plan.Cluster)
	return views.Rollout{Rollout: found, Forecast: foreseen, Now: time.Now(), Query: r.URL.Query(), Refusals: refusals, Cluster: views.Cluster(cluster)}, err
}

func rolloutID(r *http.Request) (int64, error) {
	id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
	if err != nil {
		return 0, errNoPage
	}
	return id, nil
}
