package sim

import (
	"cmp"
	"crypto/sha256"
	"fmt"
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
	Healthy  time.Duration // from joined and registered to healthy in a load balancer; 15s
	Exclude  time.Duration // from the exclusion label to deregistration; 5s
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
		Healthy:  cmp.Or(t.Healthy, 15*time.Second),
		Exclude:  cmp.Or(t.Exclude, 5*time.Second),
	}
}

// Cloud is one region of one AWS account. It works with or without a World.
type Cloud struct {
	mu       sync.Mutex
	now      time.Time
	timers   []timer
	timing   Timing
	lifelike bool
	switches Switches
	revision int

	groups         []*group
	launched       int
	templates      []*Template
	configurations map[string]Image
	parameters     map[string]Image
	imageNames     map[string]string
	past           history[[]GroupState]
	balancers      []Balancer
	failingChecks  map[string]bool
	autoscaler     autoscaler

	faults []*fault
	writes []Write
	harms  []Harm
	tenant tenant
}

// NewCloud returns an account with no groups.
func NewCloud(o Options) *Cloud {
	return &Cloud{
		now:            cmp.Or(o.Start, time.Date(2026, time.January, 5, 9, 0, 0, 0, time.UTC)),
		timing:         o.orDefaults(),
		lifelike:       o.Lifelike,
		configurations: map[string]Image{},
		parameters:     map[string]Image{},
		imageNames:     map[string]string{},
		failingChecks:  map[string]bool{},
		tenant:         unseen{},
	}
}

func (c *Cloud) settle() {
	for _, g := range c.groups {
		c.scale(g)
		c.scalePool(g)
	}
	c.tenant.reconcile()
	c.observe()
}

// Revision rises whenever anything may have changed, in the cluster too. What a
// lagging read shows can change without it.
func (c *Cloud) Revision() int {
	defer c.lock()()
	return c.revision
}

func (c *Cloud) observe() {
	c.revision++
	for _, g := range c.groups {
		c.register(g)
		g.lowestInService = min(g.lowestInService, g.inService())
		g.lowestHealthy = min(g.lowestHealthy, g.healthy())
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
