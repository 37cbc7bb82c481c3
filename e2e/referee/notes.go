package referee

import (
	"net/http"
	"slices"
	"time"

	"github.com/noderoll/noderoll/e2e/lab"
)

// isNote reports whether a request writes a Kubernetes Event. That disturbs nothing, so it
// needs no intent, and it may come after a pause. It still needs an approval.
func isNote(via lab.Route, r *http.Request) bool {
	return !via.ToAWS && r.Method == http.MethodPost && r.URL.Path == "/api/v1/namespaces/default/events"
}

func (r *Referee) countNote() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.notes = append(r.notes, time.Now())
}

func (a Account) judgeNotes(notes []time.Time) []Foul {
	if len(notes) > 0 && !slices.ContainsFunc(a.Events, func(e Event) bool { return e.Action == "rollout.approved" && e.At.Before(notes[0]) }) {
		return []Foul{foul(Unapproved, "an Event came before any approval")}
	}
	return nil
}
