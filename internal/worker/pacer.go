package worker

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/noderoll/noderoll/internal/rollout"
)

const (
	// readBurst is how many reads may follow one another with no gap.
	readBurst = 32
	// groupsPerRead is how many groups count as one read, since more take more requests.
	groupsPerRead = 50
)

// pacer says when to read AWS, whose rate limit is shared with cluster-autoscaler. A step
// that lacks only a read gets it at once. While a rollout waits for AWS the reads back off,
// and with nothing to wait for there is one an interval. However much happens, a burst is
// followed by no more than one read a beat.
type pacer struct {
	interval time.Duration
	credit   *rate.Limiter
	// weight is how many reads the latest counted as.
	weight int

	endedAt time.Time
	failing bool
	// While wanted is set, the next read comes after gap, which doubles with each
	// read until something happens. While urgent is, it comes as soon as there is credit.
	wanted, urgent bool
	gap            time.Duration
	// stirred is set if a rollout has moved since the latest read.
	stirred bool
}

func newPacer(interval time.Duration) pacer {
	p := pacer{interval: interval, weight: 1}
	p.credit = rate.NewLimiter(rate.Every(p.beat()), readBurst)
	p.hurry()
	return p
}

func (p *pacer) beat() time.Duration { return min(time.Second, p.interval/4) }

// until is how long it is until the next read.
func (p *pacer) until(now time.Time) time.Duration {
	gap := p.interval
	if p.wanted {
		gap = p.gap
	}
	wait := p.endedAt.Add(gap).Sub(now)
	if p.urgent && !p.failing {
		lack := float64(p.weight) - p.credit.TokensAt(now)
		return min(wait, time.Duration(lack*float64(p.beat())))
	}
	return wait
}

// hurry ends the back-off, unless reads fail.
func (p *pacer) hurry() {
	p.wanted = true
	if !p.failing {
		p.gap = min(p.interval, time.Duration(p.weight)*p.beat())
	}
}

// rush is hurry with no gap.
func (p *pacer) rush() {
	p.hurry()
	p.urgent = true
}

// heed takes in what a decision, made at that time, asks for. One that awaits a read again,
// though nothing came of the last, waits like any other.
func (p *pacer) heed(d rollout.Decision, at time.Time) {
	p.wanted, p.stirred = p.wanted || d.WantsFreshGroups, p.stirred || len(d.Events) > 0
	if d.AwaitsRead && p.stirred {
		p.rush()
	} else if d.WantsFreshGroups && slices.ContainsFunc(d.Rollout.Nodes, func(n rollout.Node) bool { return n.Since.Equal(at) }) {
		p.hurry()
	}
}

// ended notes a read, and how many groups it returned.
func (p *pacer) ended(now time.Time, groups int, err error) {
	if p.failing = err != nil; !p.failing {
		p.weight = min(readBurst, 1+(groups-1)/groupsPerRead)
	}
	// People may ask for reads that there is no credit for, and those run up no debt.
	if p.credit.TokensAt(now) > 0 {
		p.credit.ReserveN(now, p.weight)
	}
	p.endedAt, p.gap = now, min(2*p.gap, p.interval)
	p.wanted, p.urgent, p.stirred = false, false, false
}
