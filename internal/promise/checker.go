package promise

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

const (
	// cloudLag and clusterLag are the most that reads are assumed to lag.
	cloudLag   = 30 * time.Second
	clusterLag = 10 * time.Second
	// lease is how long a worker may act on an intent that it has stored.
	lease = 12 * time.Second
)

// Journal is what noderoll has committed for the cluster.
type Journal interface {
	// Events returns the audit log in commit order, less its first so many entries.
	Events(skip int) []audit.Event
	// Rollouts returns the rollouts, oldest first. The checker does not keep them
	// beyond its next call.
	Rollouts() []*rollout.Rollout
}

// Checker stands between noderoll and a model. It is safe for concurrent use.
type Checker struct {
	*sim.World
	journal Journal

	mu             sync.Mutex
	now, checkedAt time.Time
	truth          view
	revision       int
	served         served
	violations     []Violation
	races          []string

	logged   int
	rollouts []*record
	intents  []*intent
	accounts map[string]*account
	// marks are those that noderoll has put on each node, by UID.
	marks      map[string]fleet.Marks
	cordonedAt map[string]time.Time
	// uncordoned is set from when someone removes noderoll's cordon until its next.
	uncordoned map[string]bool
	// terminated and inStandby are the instances for which AWS took such a call.
	// left are those that have been out of their group, if only in its warm pool.
	terminated, inStandby, left map[string]bool
	looks                       map[string]freshLook
	evictions                   []eviction
	// levels is how many ready pods a workload had before it lost one that has yet to be made up for.
	levels map[fleet.Workload]int
	blame  blame
}

// Watch returns a checker that has seen nothing yet.
func Watch(world *sim.World, journal Journal) *Checker {
	return &Checker{
		World: world, journal: journal, accounts: map[string]*account{}, marks: map[string]fleet.Marks{}, cordonedAt: map[string]time.Time{},
		terminated: map[string]bool{}, inStandby: map[string]bool{}, left: map[string]bool{}, uncordoned: map[string]bool{},
		looks: map[string]freshLook{}, levels: map[fleet.Workload]int{},
	}
}

// Check judges the present state, and returns every violation so far. Call it
// after each step.
func (c *Checker) Check() []Violation {
	defer c.catchUp()()
	c.checkHarm()
	for _, r := range c.rollouts {
		if r.State.Executing() {
			c.checkWindow(r)
			c.checkExtra(r)
			c.checkWaits(r)
		}
	}
	c.checkPutBack()
	return slices.Clip(c.violations)
}

// catchUp takes the lock, and takes in what has happened since it was last held.
func (c *Checker) catchUp() (unlock func()) {
	c.mu.Lock()
	c.look()
	c.readJournal()
	c.settleDoubts()
	return c.mu.Unlock
}

// look puts whatever has changed in the model down to others.
func (c *Checker) look() {
	before := c.truth
	if c.now = c.Now(); !c.refresh() {
		return
	}
	for i := range c.truth.Groups {
		c.account(&c.truth.Groups[i]).notice(&c.truth.Groups[i], c.now)
	}
	if before.Snapshot != nil {
		c.noticeInstances(before)
		if c.roomTaken(before) {
			c.blame.roomTakenAt = c.now
		}
	}
	c.noteRecoveries(c.truth)
}

// refresh reports whether the model may have changed.
func (c *Checker) refresh() bool {
	revision := c.Revision()
	if revision == c.revision && c.truth.Snapshot != nil {
		return false
	}
	c.revision, c.truth = revision, view{c.Snapshot()}
	return true
}

func (c *Checker) broke(p Promise, format string, args ...any) {
	what := fmt.Sprintf(format, args...)
	if !slices.ContainsFunc(c.violations, func(v Violation) bool { return v.What == what }) {
		c.violations = append(c.violations, Violation{p, c.now, what})
	}
}

// require takes a test that says what is wrong with a view, or returns "".
func (c *Checker) require(p Promise, deed fmt.Stringer, wrong func(view) string) {
	if what := c.wrongInBoth(wrong); what != "" {
		c.broke(p, "%s: %s", deed, what)
	}
}

func (c *Checker) wrongInBoth(wrong func(view) string) string {
	what := wrong(c.truth)
	if what != "" && wrong(c.lagging()) == "" {
		return ""
	}
	return what
}
