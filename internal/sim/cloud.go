package sim

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sort"
	"sync"
	"time"
)

// Forever is a delay that no scenario outlasts.
const Forever = 100 * 365 * 24 * time.Hour

// Options tune a model. Every field has a default.
type Options struct {
	// Start is where the clock begins.
	Start time.Time
	Timing
	// Lifelike gives names like those of a real fleet in place of numbered ones.
	Lifelike bool
}

// Timing is how long things take.
type Timing struct {
	React    time.Duration // from a write until groups and controllers act on it; 1s
	Boot     time.Duration // from launch to InService; 30s
	Join     time.Duration // from InService to a Ready Node; 30s
	Standby  time.Duration // to enter or leave standby; 5s
	Shutdown time.Duration // from Terminating, or the end of its hook, to gone; 30s
	Relaunch time.Duration // between failed launches; 1m
	Linger   time.Duration // a dead machine's Node still looks Ready; 30s
	PodStart time.Duration // from bound to Ready; 10s
	PodStop  time.Duration // from evicted to gone; 5s
	Detach   time.Duration // an attachment outlives its pod; 10s
}

func (t Timing) orDefaults() Timing {
	return Timing{
		React:    cmp.Or(t.React, time.Second),
		Boot:     cmp.Or(t.Boot, 30*time.Second),
		Join:     cmp.Or(t.Join, 30*time.Second),
		Standby:  cmp.Or(t.Standby, 5*time.Second),
		Shutdown: cmp.Or(t.Shutdown, 30*time.Second),
		Relaunch: cmp.Or(t.Relaunch, time.Minute),
		Linger:   cmp.Or(t.Linger, 30*time.Second),
		PodStart: cmp.Or(t.PodStart, 10*time.Second),
		PodStop:  cmp.Or(t.PodStop, 5*time.Second),
		Detach:   cmp.Or(t.Detach, 10*time.Second),
	}
}

// Cloud is one region of one AWS account. It works with or without a World.
type Cloud struct {
	mu       sync.Mutex
	now      time.Time
	timers   []timer
	timing   Timing
	lifelike bool

	groups         []*group
	launched       int
	templates      []*Template
	configurations map[string]Image
	parameters     map[string]Image
	past           history[[]GroupState]

	faults []*fault
	writes []Write
	harms  []Harm
	tenant tenant
}

// tenant is whatever runs on the machines.
type tenant interface {
	joined(*instance)
	drained(*instance) bool
	// doomed is told that a termination has begun, and stopped that the machine is off.
	doomed(*instance)
	stopped(*instance)
	reconcile()
	observe()
}

// unseen stands for a cluster that the model cannot look into.
type unseen struct{}

func (unseen) joined(*instance)         {}
func (unseen) drained(i *instance) bool { return !i.Joined }
func (unseen) doomed(*instance)         {}
func (unseen) stopped(*instance)        {}
func (unseen) reconcile()               {}
func (unseen) observe()                 {}

// NewCloud returns an account with no groups.
func NewCloud(o Options) *Cloud {
	return &Cloud{
		now:            cmp.Or(o.Start, time.Date(2026, time.January, 5, 9, 0, 0, 0, time.UTC)),
		timing:         o.orDefaults(),
		lifelike:       o.Lifelike,
		configurations: map[string]Image{},
		parameters:     map[string]Image{},
		tenant:         unseen{},
	}
}

type timer struct {
	at   time.Time
	fire func()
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
		for len(c.timers) > 0 && c.timers[0].at.Equal(c.now) {
			due := c.timers[0]
			c.timers = c.timers[1:]
			due.fire()
		}
		c.settle()
	}
	if end.After(c.now) {
		c.now = end
	}
}

// after runs timers that fall due together in the order they were set.
func (c *Cloud) after(d time.Duration, fire func()) {
	at := c.now.Add(d)
	place := sort.Search(len(c.timers), func(i int) bool { return c.timers[i].at.After(at) })
	c.timers = slices.Insert(c.timers, place, timer{at, fire})
}

// settleAfter has every group and controller look again.
func (c *Cloud) settleAfter(d time.Duration) { c.after(d, func() {}) }

func (c *Cloud) settle() {
	for _, g := range c.groups {
		c.scale(g)
	}
	c.tenant.reconcile()
	c.observe()
}

func (c *Cloud) observe() {
	for _, g := range c.groups {
		g.lowestInService = min(g.lowestInService, g.inService())
	}
	c.past.note(c.now, c.describe)
	c.tenant.observe()
}

func (c *Cloud) lock() (unlock func()) {
	c.mu.Lock()
	return c.mu.Unlock
}

// edit is lock for a scenario's changes, whose consequences start at once.
func (c *Cloud) edit() (done func()) {
	c.mu.Lock()
	return func() {
		defer c.mu.Unlock()
		c.settle()
	}
}

// id makes an EC2 id, the same one on every run.
func (c *Cloud) id(prefix, owner string, serial int) string {
	if c.lifelike {
		return fmt.Sprintf("%s-0%.8x", prefix, scramble(owner, serial))
	}
	return fmt.Sprintf("%s-%017d", prefix, serial)
}

func scramble(owner string, serial int) [sha256.Size]byte {
	return sha256.Sum256(fmt.Append(nil, owner, serial))
}
