package promise

import (
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
)

// intent is an intent in the audit log that has no result there yet.
type intent struct {
	kind    rollout.Kind
	subject string
	at      time.Time
	// rollout is nil for a call that nothing stored asks for.
	rollout *record
	// state is the rollout's when the intent committed.
	state rollout.State
	// action is set, from the stored rollout, once the call has been made.
	action          rollout.Action
	called, applied bool
}

func (i *intent) String() string { return string(i.kind) + " " + i.subject }

func (c *Checker) openIntent(r *record, kind rollout.Kind, e audit.Event) {
	i := &intent{kind: kind, subject: e.Subject, at: e.At, rollout: r, state: r.logged}
	c.intents = append(c.intents, i)
	disrupts := slices.Contains([]rollout.Kind{rollout.EvictPod, rollout.DeletePod, rollout.EnterStandby, rollout.RaiseDesired, rollout.Terminate}, kind)
	discards := kind == rollout.Terminate && r.logged == rollout.Aborting && !r.planned(e.Subject)
	if disrupts && !discards && r.approved && r.logged != rollout.Running {
		c.broke(Stop, "%s started while the rollout was %s", i, r.logged)
	}
}

// closeIntent gives the result to an intent that it is true of, if there is one.
func (c *Checker) closeIntent(kind rollout.Kind, outcome rollout.Outcome, e audit.Event) {
	about := func(i *intent) bool { return i.kind == kind && i.subject == e.Subject }
	at := slices.IndexFunc(c.intents, func(i *intent) bool {
		return about(i) && (outcome == rollout.Uncertain || i.applied == (outcome == rollout.Done))
	})
	if at < 0 {
		c.broke(Audit, "the audit log has %s %s as %s, which is not what happened", kind, e.Subject, outcome)
		at = slices.IndexFunc(c.intents, about)
	}
	if at >= 0 {
		if outcome == rollout.Uncertain {
			c.doubt(c.intents[at])
		}
		c.intents = slices.Delete(c.intents, at, at+1)
	}
}

func (c *Checker) checkResultsLogged() {
	open := 0
	for _, r := range c.rollouts {
		for _, attempt := range r.Attempts {
			if attempt.Outcome == "" {
				open++
			}
		}
	}
	if open > len(c.intents) {
		c.broke(Audit, "%d intents are stored, and the audit log has %d", open, len(c.intents))
	} else if open < len(c.intents) {
		c.broke(Audit, "the audit log will never have the result of one of %v", c.intents)
	}
}

// claim finds the committed intent behind a call. Each is good for one call.
func (c *Checker) claim(w write) *intent {
	about := func(i *intent) bool { return slices.Contains(w.kinds, i.kind) && i.subject == w.subject }
	stray := &intent{kind: w.kinds[0], subject: w.subject}
	action, stored := c.storedAction(w)
	i := find(c.intents, func(i *intent) bool { return about(i) && !i.called })
	switch {
	case !stored:
		c.broke(Stop, "%s: the call has no committed intent", stray)
	case i == nil && find(c.intents, about) != nil:
		c.broke(Crashes, "%s: the call was repeated blindly, on one intent", stray)
	case i == nil:
		c.broke(Audit, "%s: the call is not in the audit log", stray)
	default:
		if age := c.now.Sub(i.at); age > lease {
			c.broke(Stop, "%s: the call came %s after its intent, when the lease had run out", i, age)
		}
		i.action, i.called = action, true
		return i
	}
	return stray
}

func (c *Checker) storedAction(w write) (rollout.Action, bool) {
	for _, r := range c.rollouts {
		for _, attempt := range r.Attempts {
			if a := attempt.Action; attempt.Outcome == "" && slices.Contains(w.kinds, a.Kind) && w.matches(a) {
				return a, true
			}
		}
	}
	return rollout.Action{}, false
}
