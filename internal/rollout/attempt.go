package rollout

import (
	"cmp"
	"errors"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
)

// Outcome is how a call ended. It is empty from the intent until the result.
type Outcome string

// The outcomes.
const (
	// Done took effect.
	Done Outcome = "done"
	// Refused certainly had no effect.
	Refused Outcome = "refused"
	// Uncertain may have taken effect: the reply was lost, or the worker died.
	Uncertain Outcome = "uncertain"
)

var errNoResult = errors.New("the worker stopped before it stored the result")

// Attempt is a stored intent and, once known, its result.
type Attempt struct {
	Action  Action    `json:"action"`
	Outcome Outcome   `json:"outcome,omitempty"`
	Error   string    `json:"error,omitempty"`
	EndedAt time.Time `json:"ended_at,omitzero"`
	// Failures counts the tries in a row that did not end as Done, the first of
	// them at FailingSince.
	Failures     int       `json:"failures,omitempty"`
	FailingSince time.Time `json:"failing_since,omitzero"`
}

// Record notes the result of an action that Decide returned, and returns its
// audit event. The error is nil, a fleet.Refused error, or any other for a call
// whose effect is unknown.
func (r *Rollout) Record(action Action, err error, now time.Time) audit.Event {
	attempt := Attempt{Action: action, Outcome: Done, EndedAt: now}
	message, reason := "Done: "+action.String(), action.Why
	if err != nil {
		attempt.Error, reason = err.Error(), err.Error()
		previous := r.Attempts[action.key()]
		attempt.Failures, attempt.FailingSince = previous.Failures+1, cmp.Or(previous.FailingSince, now)
		attempt.Outcome, message = Uncertain, "No clear answer: "+action.String()
		if fleet.IsRefused(err) {
			attempt.Outcome, message = Refused, "Refused: "+action.String()
		}
	}
	if r.Attempts == nil {
		r.Attempts = map[string]Attempt{}
	}
	r.Attempts[action.key()] = attempt
	return about(action.InstanceID, r.event(audit.System(), now, string(action.Kind)+"."+string(attempt.Outcome), action.subject(), message, reason))
}
