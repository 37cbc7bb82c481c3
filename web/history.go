package web

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

func (s *server) auditRoutes(router chi.Router) {
	router.Get("/audit", s.signedIn(s.show(s.history)))
}

// history is not live: a log that is being read should hold still.
func (s *server) history(r *http.Request, who access.Principal) (page, error) {
	typed := r.URL.Query()
	p := page{Frame: views.Frame{Title: "Audit history", Section: "/audit", Above: views.HistoryFilters(s.svc.Clusters(who), typed)}}
	var found service.Page[audit.Event]
	q, err := auditQuery(typed)
	if err == nil {
		found, err = s.svc.Audit(r.Context(), who, q)
	}
	history := views.History{Events: found.Items, Filtered: q != service.AuditQuery{}, Paging: paging("/audit", typed, found.Next)}
	if errors.Is(err, service.ErrInvalid) {
		// Shown under the filters, so that what was typed can be corrected.
		history.Problem, p.status, err = views.Sentence(err.Error()), http.StatusBadRequest, nil
	}
	p.content = views.HistoryContent(history)
	return p, err
}

func auditQuery(typed url.Values) (q service.AuditQuery, err error) {
	field := func(name string) string { return strings.TrimSpace(typed.Get(name)) }
	q = service.AuditQuery{Cluster: typed.Get("cluster"), Actor: field("actor"), Action: field("action")}
	q.Cursor = field("cursor")
	if text := field("rollout"); text != "" {
		if q.RolloutID, err = strconv.ParseInt(text, 10, 64); err != nil || q.RolloutID < 1 {
			return q, refuse(service.ErrInvalid, "%.40q is not a rollout; give its number, such as 12", text)
		}
	}
	if q.Since, err = day(field("from")); err != nil {
		return q, err
	}
	last, err := day(field("to"))
	if err != nil || last.IsZero() {
		return q, err
	}
	if last.Before(q.Since) {
		return q, refuse(service.ErrInvalid, "the period ends before it begins; swap From and To")
	}
	q.Until = last.AddDate(0, 0, 1)
	return q, nil
}

func day(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	start, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return time.Time{}, refuse(service.ErrInvalid, "%.40q is not a date; write it as 2026-03-31", text)
	}
	return start, nil
}
