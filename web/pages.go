package web

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

const recentEvents = 10

// page is what a loader found, ready to draw.
type page struct {
	views.Frame
	content templ.Component
	// live is set if the page has a stream. That follows one cluster, or all if
	// cluster is empty.
	live    bool
	cluster string
	// status is 200 unless set.
	status int
}

// loader reads what a page shows, for the page itself and for each update.
type loader func(*http.Request, access.Principal) (page, error)

func (s *server) show(load loader) personalHandler {
	return func(w http.ResponseWriter, r *http.Request, who access.Principal) error {
		p, err := load(r, who)
		if err != nil {
			return err
		}
		p.Who = who
		if p.live {
			p.Stream = streamPrefix + r.URL.RequestURI()
		}
		return render(w, r, max(p.status, http.StatusOK), views.Page(p.Frame, p.content))
	}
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

// paging links to the first and the next page of a list, keeping its filters.
func paging(path string, typed url.Values, next string) views.Paging {
	var links views.Paging
	filters := url.Values{}
	for name := range typed {
		if name != "cursor" && typed.Get(name) != "" {
			filters.Set(name, typed.Get(name))
		}
	}
	if typed.Get("cursor") != "" {
		links.Newest = path + "?" + filters.Encode()
	}
	if next != "" {
		filters.Set("cursor", next)
		links.Older = path + "?" + filters.Encode()
	}
	return links
}
