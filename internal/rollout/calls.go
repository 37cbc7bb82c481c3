package rollout

import (
	"fmt"
	"hash/crc32"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
)

const (
	maxBackoff = 30 * time.Second
	// callTimeout is how long a call may keep failing before a person is needed.
	callTimeout = Duration(5 * time.Minute)
)

// do stores the intent to take an action, unless the previous try must settle
// first. It reports false once the call has been failing for callTimeout.
func (p *pass) do(place Place, a Action) (hopeful bool) {
	attempt, tried := p.r.Attempts[a.key()]
	if !tried || attempt.Action.Kind != a.Kind || attempt.Action.Marks != a.Marks {
		p.intend(a, Attempt{})
		return true
	}
	if attempt.Failures > 0 && a.Move == nil {
		failing := Obstacle{
			Code: "call_failing", Subject: "the call to " + a.String(), Cause: attempt.Error,
			Remedy: "It is tried again. If this lasts, check noderoll's rights.",
		}
		if p.waitUntil(place, failing, p.deadline(attempt.FailingSince, callTimeout)) && attempt.hopeless() {
			p.pause(failing.Subject+" keeps failing: "+failing.Cause, "Remove the cause and resume, or abort.")
		}
	}
	if p.mayRepeat(attempt) {
		p.intend(a, attempt)
	}
	return !attempt.hopeless()
}

// hopeless takes several tries: one failure and a long outage show nothing.
func (a Attempt) hopeless() bool {
	return a.Failures > 3 && a.EndedAt.Sub(a.FailingSince) >= time.Duration(callTimeout)
}

func (p *pass) intend(a Action, previous Attempt) {
	// A write of the whole desired capacity would undo a change by one beside it.
	if a.Kind.OnCloud() && !p.fresh() || a.rise() != 0 && p.unseen(keyOf(RaiseDesired, a.Group)) {
		return
	}
	p.r.Attempts[a.key()] = Attempt{Action: a, Failures: previous.Failures, FailingSince: previous.FailingSince, Error: previous.Error}
	p.actions = append(p.actions, a)
	p.intents[a.Kind]++
	p.noteAttempt(a.key(), &a)
	p.events = append(p.events, about(a.InstanceID, p.r.event(audit.System(), p.now, string(a.Kind)+".intent", a.subject(), "About to "+a.String(), a.Why)))
}

func (p *pass) mayRepeat(attempt Attempt) bool {
	// Marks are a whole state, so writing them twice does no harm.
	if attempt.Outcome == Refused || attempt.Outcome == Uncertain && attempt.Action.Kind == MarkNode {
		return p.now.Sub(attempt.EndedAt) >= p.backoff(attempt)
	}
	return !p.unseen(attempt.Action.key())
}

// backoff doubles up to maxBackoff. To spare the audit log it grows on once the
// call is hopeless, though not far while a person may be waiting. It is stretched
// by up to a quarter, so that calls that were throttled together come back apart.
func (p *pass) backoff(a Attempt) time.Duration {
	base, failingFor := min(maxBackoff, time.Second<<min(max(a.Failures-1, 0), 8)), a.EndedAt.Sub(a.FailingSince)
	switch {
	case !a.hopeless() || a.Action.Move != nil:
	case p.r.State.Ended():
		base = min(time.Hour, failingFor/4)
	default:
		base = min(time.Duration(callTimeout), failingFor/4)
	}
	spread := crc32.ChecksumIEEE(fmt.Appendf(nil, "%s %d", a.Action.key(), a.Failures)) % 25
	return base + base*time.Duration(spread)/100
}
