package rollout_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/promise"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

const workers = "workers"

var (
	selector       = fleet.AutoscalerTags(sim.Cluster)
	approver       = audit.Actor{ID: "approver", Name: "approver", Channel: audit.Web}
	secondApprover = audit.Actor{ID: "second", Name: "second", Channel: audit.Web}
	operator       = audit.Actor{ID: "operator", Name: "operator", Channel: audit.Web}
	threeZones     = []string{sim.ZoneA, sim.ZoneB, sim.ZoneC}
)

// story runs the real Decide against the model, as a worker would, and checks
// the promises at every step. A call made on the story itself is someone else's.
type story struct {
	*sim.World
	worker
	t       *testing.T
	checker *promise.Checker
	policy  rollout.Policy
	freeze  *rollout.Freeze
	// r is the latest rollout, and earlier are those before it.
	r       *rollout.Rollout
	earlier []*rollout.Rollout
	events  []audit.Event
	// before is each group as it was when the first plan was made.
	before []fleet.Group
}

func storyIn(t *testing.T, world *sim.World) *story {
	return &story{World: world, t: t, policy: rollout.DefaultPolicy()}
}

// newStory has one group of two nodes, unless given others.
func newStory(t *testing.T, groups ...sim.Group) *story {
	s := storyIn(t, sim.New(sim.Options{}))
	if len(groups) == 0 {
		groups = []sim.Group{{Name: workers, Desired: 2}}
	}
	for _, g := range groups {
		s.AddGroup(g)
	}
	return s
}

// shop is a fleet of six nodes in three zones, 78% full, under budgets.
func shop(t *testing.T) *story {
	s := newStory(t, sim.Group{Name: workers, Min: 6, Max: 6, Desired: 6, Zones: threeZones})
	s.DaemonSet("kube-system/agent", sim.Pods{})
	for i := range 12 {
		name := fmt.Sprintf("shop/app-%d", i)
		s.Deployment(name, 3, sim.Pods{CPU: 500})
		s.Budget(name, sim.Budget{MaxUnavailable: 1})
	}
	return s
}

// plan drafts the next rollout. The one before it goes on until it ends, and then
// puts back what it owes, until this one starts.
func (s *story) plan() *rollout.Rollout {
	s.t.Helper()
	next := rollout.Draft(s.Snapshot(), s.policy, s.Now())
	if next == nil {
		s.t.Fatalf("nothing was planned")
	}
	s.adopt(next)
	return next
}

// adopt stores a new plan. The promises are checked from the first one on.
func (s *story) adopt(next *rollout.Rollout) {
	if s.r == nil {
		s.before, s.checker = s.Snapshot().Groups, promise.Watch(s.World, journal{s})
	} else {
		s.earlier = append(s.earlier, s.r)
	}
	next.ID, s.r = int64(len(s.earlier)+1), next
	s.events = append(s.events, next.Proposed(nil))
	s.checker.Check()
}

// roll publishes a new version for every group, plans and approves.
func (s *story) roll(image sim.Image) {
	s.t.Helper()
	for _, g := range s.Snapshot().Groups {
		s.Publish(g.Name, image)
	}
	s.plan()
	s.say(rollout.Approve)
}

func (s *story) say(verb rollout.Verb) {
	s.t.Helper()
	s.command(rollout.Command{Verb: verb})
}

func (s *story) skip(node string) {
	s.t.Helper()
	s.command(rollout.Command{Verb: rollout.Skip, InstanceID: s.node(node).InstanceID})
}

func (s *story) retry(node string) {
	s.t.Helper()
	s.command(rollout.Command{Verb: rollout.Retry, InstanceID: s.node(node).InstanceID})
}

// override takes up the offer of the node's first blocker or wait with that code.
func (s *story) override(node, code string) {
	s.t.Helper()
	n := s.node(node)
	for _, o := range s.r.Obstacles(n) {
		if o.Code == code {
			s.command(rollout.Command{Verb: rollout.Override, InstanceID: n.InstanceID, Code: code, Subject: o.Subject, Reason: "it is safe"})
			return
		}
	}
	s.t.Fatalf("%s has no %s to override\n%s", node, code, s.report())
}

// command is given to the latest rollout by the approver, who has read its plan.
func (s *story) command(c rollout.Command) {
	s.t.Helper()
	if err := s.tryCommand(s.r, c); err != nil {
		s.t.Fatalf("%s: %v\n%s", c.Verb, err, s.report())
	}
}

func (s *story) tryCommand(r *rollout.Rollout, c rollout.Command) error {
	c.By, c.Digest = cmp.Or(c.By, approver), r.Digest
	s.heed()
	events, err := r.Apply(c, rollout.Cluster{Executing: s.executing(), Freeze: s.freeze}, s.Now())
	s.events = append(s.events, events...)
	return err
}

func (s *story) runFor(d time.Duration) {
	s.t.Helper()
	for end := s.Now().Add(d); s.Now().Before(end); {
		s.step()
	}
}

func (s *story) until(what string, reached func() bool) {
	s.t.Helper()
	for end := s.Now().Add(4 * time.Hour); !reached(); s.step() {
		if s.Now().After(end) || s.r.State.Ended() {
			s.t.Fatalf("never reached: %s\n%s", what, s.report())
		}
	}
}

func (s *story) untilState(state rollout.State) {
	s.t.Helper()
	s.until(string(state), func() bool { return s.r.State == state })
}

func (s *story) untilStep(node string, step rollout.Step) {
	s.t.Helper()
	s.until(node+" "+string(step), func() bool { return s.node(node).Step == step })
}

func (s *story) untilEvictions(count int) {
	s.t.Helper()
	s.until("evictions", func() bool { return len(s.Writes(sim.Evict)) >= count })
}

// untilWait returns the first wait with that code.
func (s *story) untilWait(code string) rollout.Wait {
	s.t.Helper()
	find := func() int { return slices.IndexFunc(s.r.Waits, func(w rollout.Wait) bool { return w.Code == code }) }
	s.until("a wait for "+code, func() bool { return find() >= 0 })
	return s.r.Waits[find()]
}

// endsAs runs to the end, and checks that all is back as it was.
func (s *story) endsAs(state rollout.State) {
	s.t.Helper()
	s.untilState(state)
	s.runFor(2 * time.Minute)
	s.checkEnd()
}

func (s *story) node(name string) *rollout.Node {
	s.t.Helper()
	i := slices.IndexFunc(s.r.Nodes, func(n rollout.Node) bool { return n.Name == name })
	if i < 0 {
		s.t.Fatalf("%s is not in the plan", name)
	}
	return &s.r.Nodes[i]
}

func (s *story) expectWrites(want int, calls ...sim.Call) {
	s.t.Helper()
	if got := s.Writes(calls...); len(got) != want {
		s.t.Errorf("%d calls of %v, want %d: %v", len(got), calls, want, got)
	}
}

func (s *story) expectText(text string, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.t.Errorf("%q does not say %q", text, part)
		}
	}
}

func (s *story) expectLowestReady(workload string, want int) {
	s.t.Helper()
	if got := s.LowestReady(workload); got != want {
		s.t.Errorf("%s was down to %d ready pods, want %d", workload, got, want)
	}
}

func (s *story) report() string {
	lines := []string{s.r.Summary(), fmt.Sprintf("ledger: %+v", s.r.Ledger)}
	for _, w := range s.r.Waits {
		lines = append(lines, w.Sentence(s.Now()))
	}
	for _, e := range s.events[max(0, len(s.events)-60):] {
		lines = append(lines, fmt.Sprintf("%s %s (%s)", e.At.Format(time.TimeOnly), e.Message, e.Reason))
	}
	return strings.Join(lines, "\n")
}
