package web

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

func (s *server) fleetRoutes(router chi.Router) {
	s.livePage(router, "/", s.fleet)
	s.livePage(router, "/rollouts", s.rollouts)
	router.Post("/scan", s.signedIn(s.scan))
	router.Post("/plan", s.signedIn(s.plan))
}

func (s *server) fleet(r *http.Request, who access.Principal) (page, error) {
	clusters, err := s.svc.Fleet(r.Context(), who)
	if err != nil {
		return page{}, err
	}
	fleet := views.Fleet{Now: time.Now(), Who: who, Query: r.URL.Query()}
	for _, c := range clusters {
		fleet.Clusters = append(fleet.Clusters, views.Cluster(c))
	}
	return page{Frame: views.Frame{Title: "Fleet", Section: "/"}, content: views.FleetContent(fleet), live: true}, nil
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
	frame := views.Frame{Title: "Rollouts", Section: "/rollouts", Above: filters}
	return page{Frame: frame, content: views.RolloutListContent(list), live: true, cluster: q.Cluster}, nil
}

func (s *server) scan(w http.ResponseWriter, r *http.Request, who access.Principal) error {
	clusters, err := s.svc.Scan(r.Context(), who, r.URL.Query().Get("cluster"))
	if err != nil {
		return err
	}
	say(w, http.StatusAccepted, "Asked for a scan of "+strings.Join(clusters, ", ")+".")
	return nil
}

func (s *server) plan(w http.ResponseWriter, r *http.Request, who access.Principal) error {
	planned, err := s.svc.Plan(r.Context(), who, r.URL.Query().Get("cluster"), "")
	if err != nil {
		return err
	}
	w.Header().Set("HX-Redirect", views.RolloutPath(planned.ID))
	say(w, http.StatusOK, fmt.Sprintf("The plan is rollout %d.", planned.ID))
	return nil
}
