package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

var doneAs = map[rollout.Verb]string{
	rollout.Approve: "Approved",
	rollout.Reject:  "Rejected",
	rollout.Pause:   "Paused",
	rollout.Resume:  "Resumed",
	rollout.Abort:   "Aborted",
}

func verbOf(r *http.Request) (rollout.Verb, error) {
	verb := rollout.Verb(chi.URLParam(r, "verb"))
	if doneAs[verb] == "" {
		return "", errNoPage
	}
	return verb, nil
}

// confirm is fetched when its button is pressed, so its numbers are current.
func (s *server) confirm(w http.ResponseWriter, r *http.Request, who access.Principal) error {
	verb, err := verbOf(r)
	if err != nil {
		return err
	}
	view, err := s.readRollout(r, who)
	if err != nil {
		return err
	}
	if refusal := view.Refusals[verb]; refusal != "" {
		return refuse(service.ErrConflict, "%s", refusal)
	}
	return render(w, r, http.StatusOK, views.Confirmation(view, verb))
}

func (s *server) command(w http.ResponseWriter, r *http.Request, who access.Principal) error {
	verb, err := verbOf(r)
	if err != nil {
		return err
	}
	id, err := rolloutID(r)
	if err != nil {
		return err
	}
	if r.ParseForm() != nil {
		return refuse(service.ErrInvalid, "the form could not be read; keep the reason to %d characters", service.MaxReason)
	}
	command := service.Command{Verb: verb, Reason: r.PostForm.Get("reason"), Digest: r.PostForm.Get("plan_digest")}
	if _, err := s.svc.Do(r.Context(), who, id, command); err != nil {
		return err
	}
	say(w, http.StatusOK, fmt.Sprintf("%s rollout %d.", doneAs[verb], id))
	return nil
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
