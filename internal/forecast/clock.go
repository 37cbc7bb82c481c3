package forecast

import (
	"slices"
	"time"
)

// clock is virtual time, and what is due in it.
type clock struct {
	start, now time.Time
	// grain, if set, rounds when things happen, so that one decision sees many of them.
	grain time.Duration
	due   []instant
}

type instant struct {
	at   time.Time
	fire []func()
}

func (c *clock) after(d time.Duration, fire func()) {
	at := later(c.now, c.start.Add((c.now.Sub(c.start) + d).Round(c.grain)))
	i, found := slices.BinarySearchFunc(c.due, at, func(due instant, at time.Time) int { return due.at.Compare(at) })
	if !found {
		c.due = slices.Insert(c.due, i, instant{at: at})
	}
	c.due[i].fire = append(c.due[i].fire, fire)
}

// fireNext moves on to the next instant, unless that is after end.
func (c *clock) fireNext(end time.Time) bool {
	if len(c.due) == 0 || c.due[0].at.After(end) {
		return false
	}
	next := c.due[0]
	c.now, c.due = next.at, slices.Delete(c.due, 0, 1)
	for _, fire := range next.fire {
		fire()
	}
	return true
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
