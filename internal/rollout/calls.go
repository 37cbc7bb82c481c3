package rollout

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

const (
	// cloudLag and clusterLag are how long a write may take to show in a read.
	cloudLag   = 30 * time.Second
	clusterLag = 10 * time.Second
	maxBackoff = 30 * time.Second
	// callTimeout is how long a call may keep failing before a person is needed.
	callTimeout = Duration(5 * time.Minute)
	forgetAfter = 10 * time.Minute
)

// do stores the intent to take an action, unless the previous try must settle
// first. It reports false once the call has been failing for callTimeout.
func (p *pass) do(place Place, a Action) (hopeful bool) {
	attempt, tried := p.r.Attempts[a.key()]
	if !tried || attempt.Action.Kind != a.Kind || attempt.Action.Marks != a.Marks {
		p.intend(a, Attempt{})
		return true
	}
	if attempt.Failures > 0 && a.Kind != EvictPod {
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
	if a.Kind.OnCloud() && !p.fresh() {
		return
	}
	p.r.Attempts[a.key()] = Attempt{Action: a, Failures: previous.Failures, FailingSince: previous.FailingSince, Error: previous.Error}
	p.actions = append(p.actions, a)
	p.log(string(a.Kind)+".intent", a.subject(), "About to "+a.String(), a.Why)
}

func (p *pass) mayRepeat(attempt Attempt) bool {
	// Marks are a whole state, so writing them twice does no harm.
	if attempt.Outcome == Refused || attempt.Outcome == Uncertain && attempt.Action.Kind == MarkNode {
		return p.now.Sub(attempt.EndedAt) >= attempt.backoff()
	}
	return !p.unseen(attempt.Action.key())
}

// backoff doubles up to maxBackoff. It is stretched by up to a quarter, so that
// calls that were throttled together do not come back together.
func (a Attempt) backoff() time.Duration {
	base := min(maxBackoff, time.Second<<min(max(a.Failures-1, 0), 8))
	spread := crc32.ChecksumIEEE(fmt.Appendf(nil, "%s %d", a.Action.key(), a.Failures)) % 25
	return base + base*time.Duration(spread)/100
}

// unseen reports whether an action may have taken an effect that the snapshot
// does not show yet.
func (p *pass) unseen(key string) bool {
	attempt, tried := p.r.Attempts[key]
	switch {
	case !tried || attempt.Outcome == Refused:
		return false
	case attempt.Outcome == "":
		return true
	case !attempt.Action.Kind.OnCloud():
		return p.now.Sub(attempt.EndedAt) < clusterLag
	}
	lagging := p.x.GroupsReadAt.Sub(attempt.EndedAt) < cloudLag
	p.wantsFresh = p.wantsFresh || lagging
	return lagging
}

// reviewAttempts books the calls whose effects now show, and forgets them.
func (p *pass) reviewAttempts() {
	var shown []Attempt
	for _, key := range slices.Sorted(maps.Keys(p.r.Attempts)) {
		attempt := p.r.Attempts[key]
		if attempt.Outcome == "" {
			p.events = append(p.events, p.r.Record(attempt.Action, errNoResult, p.now))
			attempt = p.r.Attempts[key]
		}
		switch {
		case attempt.Action.Kind.OnCloud() && p.shows(attempt.Action):
			shown = append(shown, attempt)
			delete(p.r.Attempts, key)
		case p.pastCaring(attempt):
			delete(p.r.Attempts, key)
		}
	}
	p.squareAccounts(shown)
}

// shows reports whether the groups look as they would after a call to AWS.
func (p *pass) shows(a Action) bool {
	g := p.x.Group(a.Group)
	if g == nil {
		return false
	}
	instance := g.Instance(a.InstanceID)
	switch a.Kind {
	case EnterStandby:
		return instance != nil && instance.Lifecycle != fleet.InService
	case ExitStandby:
		return instance != nil && instance.Lifecycle.Active()
	case Terminate:
		return instance == nil || instance.Lifecycle.Leaving()
	case SuspendProcess:
		return g.IsSuspended(a.Process)
	case ResumeProcess:
		return !g.IsSuspended(a.Process)
	case SetMax:
		return g.Max == a.To
	case LowerDesired:
		return g.Desired <= a.To
	}
	return false
}

func (p *pass) pastCaring(attempt Attempt) bool {
	old := p.now.Sub(attempt.EndedAt) > forgetAfter
	switch a := attempt.Action; a.Kind {
	case MarkNode:
		return p.x.NodeOf(a.InstanceID) == nil
	case EvictPod:
		// Room is kept for an evicted pod until its successor has appeared.
		if pod := p.x.Pod(a.Move.Pod.UID); pod != nil {
			return old && !pod.Deleting
		}
		return old || p.census(a.Move.Workload).missing == 0
	}
	return old && p.x.GroupsFresh
}
