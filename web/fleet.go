package web

import (
	"net/http"
	"slices"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

const fleetStyles = "fleet.css"

func (s *server) fleetRoutes(router chi.Router) {
	s.livePage(router, "/", s.overview)
	s.livePage(router, "/rollouts", s.rollouts)
	s.clusterRoutes(router)
	s.freezeRoutes(router)
}

func (s *server) overview(r *http.Request, who access.Principal) (page, error) {
	clusters, err := s.svc.Fleet(r.Context(), who)
	if err != nil {
		return page{}, err
	}
	fleet := views.Fleet{Now: time.Now(), Who: who, Query: r.URL.Query(), Refusals: map[int64]map[rollout.Verb]string{}}
	for _, c := range clusters {
		fleet.Clusters = append(fleet.Clusters, views.Cluster(c))
		for _, unfinished := range []*rollout.Rollout{c.Open, c.Executing} {
			if !awaitsDecision(unfinished) {
				continue
			}
			if fleet.Refusals[unfinished.ID], err = s.svc.Refusals(r.Context(), who, unfinished); err != nil {
				return page{}, err
			}
		}
	}
	if fleet.Troubled, err = s.troubledDestinations(r.Context(), who); err != nil {
		return page{}, err
	}
	// Whoever cannot approve anywhere is refused by their roles, whoever they are.
	personal := slices.ContainsFunc(clusters, func(c service.Cluster) bool { return who.Can(access.Approver, c.Name) })
	frame := views.Frame{Title: "Overview", Section: "/", Assets: []string{fleetStyles}}
	return page{Frame: frame, content: views.FleetContent(fleet), live: true, personal: personal}, nil
}

func awaitsDecision(r *rollout.Rollout) bool {
	return r != nil && (r.State == rollout.AwaitingApproval || r.State == rollout.Paused && !r.Frozen())
}

func (s *server) rollouts(r *http.Request, who access.Principal) (page, error) {
	typed := r.URL.Query()
	q := service.RolloutQuery{Cluster: typed.Get("cluster"), State: rollout.State(typed.Get("state"))}
	q.Cursor = typed.Get("cursor")
	found, err := s.svc.Rollouts(r.Context(), who, q)
	if err != nil {
		return page{}, err
	}
	filters := views.RolloutFilters(views.RolloutFilter{Clusters: s.svc.Clusters(who), Cluster: q.Cluster, State: q.State})
	list := views.RolloutList{Now: time.Now(), Rollouts: found.Items, Filtered: q != service.RolloutQuery{}, Paging: paging("/rollouts", typed, found.Next)}
	frame := views.Frame{Title: "Rollouts", Section: "/rollouts", Assets: []string{fleetStyles}, Above: filters}
	return page{Frame: frame, content: views.RolloutListContent(list), live: true, cluster: q.Cluster}, nil
}
