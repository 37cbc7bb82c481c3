package worker

import (
	"errors"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
)

// readsIn counts the reads in ten minutes, with the same decision every 100 ms.
func readsIn(d rollout.Decision, groups int, err error) (reads int) {
	p, start := newPacer(20*time.Second), time.Now()
	for now := start; now.Sub(start) < 10*time.Minute; now = now.Add(100 * time.Millisecond) {
		if p.heed(d, now); p.until(now) <= 0 {
			p.ended(now, groups, err)
			reads++
		}
	}
	return reads
}

func TestReadsOfAWSAreRationed(t *testing.T) {
	t.Parallel()
	waiting := rollout.Decision{WantsFreshGroups: true}
	futile := rollout.Decision{WantsFreshGroups: true, AwaitsRead: true}
	busy := rollout.Decision{WantsFreshGroups: true, AwaitsRead: true, Events: []audit.Event{{}}}
	for name, c := range map[string]struct{ got, least, most int }{
		"nothing to wait for":          {readsIn(rollout.Decision{}, 1, nil), 30, 30},
		"waiting for AWS":              {readsIn(waiting, 1, nil), 31, 35},
		"reads of which nothing comes": {readsIn(futile, 1, nil), 31, 35},
		"reads that fail":              {readsIn(busy, 0, errors.New("Rate exceeded")), 31, 35},
		"always something to do":       {readsIn(busy, 1, nil), 600, 600 + readBurst},
		"always something, 200 groups": {readsIn(busy, 200, nil), 150, 150 + readBurst/4},
	} {
		if c.got < c.least || c.got > c.most {
			t.Errorf("%s: %d reads, want %d to %d", name, c.got, c.least, c.most)
		}
	}
}

func TestAStepThatLacksOnlyAReadGetsItAtOnce(t *testing.T) {
	t.Parallel()
	p, now := newPacer(20*time.Second), time.Now()
	p.ended(now, 1, nil)
	// One decision marks a node, and the next would put it in standby.
	p.heed(rollout.Decision{Events: []audit.Event{{}}}, now)
	if wait := p.until(now); wait != p.interval {
		t.Errorf("unasked, the next read is in %s", wait)
	}
	p.heed(rollout.Decision{WantsFreshGroups: true, AwaitsRead: true}, now)
	if wait := p.until(now); wait > 0 {
		t.Errorf("the step waits %s", wait)
	}
}
