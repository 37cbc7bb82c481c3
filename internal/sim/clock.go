package sim

import (
	"context"
	"slices"
	"sort"
	"time"
)

type timer struct {
	at   time.Time
	fire func()
	// quiet timers look at a settled world, and ask for a turn if they change it.
	quiet bool
}

// Now reads the virtual clock.
func (c *Cloud) Now() time.Time {
	defer c.lock()()
	return c.now
}

// Advance lets time pass.
func (c *Cloud) Advance(d time.Duration) {
	defer c.lock()()
	c.advanceTo(c.now.Add(d))
}

// FollowWallClock keeps the clock at the real time until ctx ends. Start the
// model at time.Now for that.
func (c *Cloud) FollowWallClock(ctx context.Context) {
	tick := time.NewTicker(50 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			c.mu.Lock()
			c.advanceTo(time.Now())
			c.mu.Unlock()
		}
	}
}

func (c *Cloud) advanceTo(end time.Time) {
	for len(c.timers) > 0 && !c.timers[0].at.After(end) {
		c.now = c.timers[0].at
		unsettled := false
		for len(c.timers) > 0 && c.timers[0].at.Equal(c.now) {
			due := c.timers[0]
			c.timers = c.timers[1:]
			if due.quiet && unsettled {
				c.settle()
			}
			due.fire()
			unsettled = !due.quiet
		}
		if unsettled {
			c.settle()
		}
	}
	if end.After(c.now) {
		c.now = end
	}
}

func (c *Cloud) after(d time.Duration, fire func()) { c.set(timer{at: c.now.Add(d), fire: fire}) }

// set runs timers that fall due together in the order they were set.
func (c *Cloud) set(t timer) {
	place := sort.Search(len(c.timers), func(i int) bool { return c.timers[i].at.After(t.at) })
	c.timers = slices.Insert(c.timers, place, t)
}

// settleAfter has every group and controller look again.
func (c *Cloud) settleAfter(d time.Duration) { c.after(d, func() {}) }
