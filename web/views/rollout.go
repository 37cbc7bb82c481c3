package views

import (
	"cmp"
	"fmt"
	"net/url"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
)

// Rollout is the content of a rollout's page: its plan, and later its progress.
type Rollout struct {
	*rollout.Rollout
	// Forecast is nil until the first rehearsal has ended.
	Forecast *forecast.Forecast
	Now      time.Time
	// Query picks a group, and a page of each long list.
	Query url.Values
	// Refusals says why the reader cannot use a verb now.
	Refusals map[rollout.Verb]string
	// Cluster is what else goes on in the rollout's cluster.
	Cluster Cluster
	// Events are the latest, newest first.
	Events []audit.Event
}

// listed is how many rows of a card a page shows at once.
const listed = 10

// Title names the rollout.
func (v Rollout) Title() string { return fmt.Sprintf("Rollout %d in %s", v.ID, v.Plan.Cluster) }

func (v Rollout) started() bool { return !v.StartedAt.IsZero() }

func (v Rollout) showsWaits() bool { return v.State.Executing() || len(v.Waits) > 0 }

// verbs are the buttons that fit the state.
func (v Rollout) verbs() []rollout.Verb {
	switch v.State {
	case rollout.AwaitingApproval:
		return []rollout.Verb{rollout.Approve, rollout.Reject}
	case rollout.Approved, rollout.Running:
		return []rollout.Verb{rollout.Pause, rollout.Abort}
	case rollout.Paused:
		return []rollout.Verb{rollout.Resume, rollout.Abort}
	}
	return nil
}

// ahead is the other rollout that this one has to wait for, or nil.
func (v Rollout) ahead() *rollout.Rollout {
	if !v.State.Open() || v.Cluster.Executing == nil || v.Cluster.Executing.ID == v.ID {
		return nil
	}
	return v.Cluster.Executing
}

// successor is the later plan that takes over from this one, or nil.
func (v Rollout) successor() *rollout.Rollout {
	if open := v.Cluster.Open; open != nil && open.ID > v.ID && (v.Void() || v.State.Ended()) {
		return open
	}
	return nil
}

func (v Rollout) elapsed() string {
	return age(v.StartedAt, cmp.Or(v.EndedAt, v.Now))
}

var stoppedAs = map[rollout.State]string{
	rollout.Paused:     "Paused",
	rollout.Aborting:   "Aborted",
	rollout.Aborted:    "Aborted",
	rollout.Rejected:   "Rejected",
	rollout.Superseded: "Superseded",
}
