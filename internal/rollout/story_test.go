package rollout_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

const workers = "workers"

var (
	selector   = fleet.AutoscalerTags(sim.Cluster)
	approver   = audit.Actor{ID: "approver", Name: "approver", Channel: audit.Web}
	threeZones = []string{sim.ZoneA, sim.ZoneB, sim.ZoneC}
)

// story runs the real Decide against the model, as a worker would, and checks
// the promises at every step.
type story struct {
	*sim.World
	t      *testing.T
	policy rollout.Policy
	r      *rollout.Rollout
	events []audit.Event
	// before is each group as it was when the first plan was made.
	before []fleet.Group

	groups     []fleet.Group
	groupsAt   time.Time
	wantsFresh bool
	// crash, if set, says whether the worker dies before or after its nth call.
	crash func(nth int) (before, after bool)
	calls int
	// backwards reverses the order of each decision's calls, which must not matter.
	backwards bool
	// lens, if set, shows Decide what the model cannot produce.
	lens func(*fleet.Snapshot)
	// past holds the groups as they were at each step, and rewind, if set, how many
	// steps old each read is.
	past   [][]fleet.Group
	rewind func() int
}

// newStory has one group of two nodes, unless given others.
func newStory(t *testing.T, groups ...sim.Group) *story {
	s := &story{World: sim.New(sim.Options{}), t: t, policy: rollout.DefaultPolicy()}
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

func (s *story) plan() *rollout.Rollout {
	s.t.Helper()
	previous := s.r
	if s.r = rollout.Draft(s.Snapshot(), s.policy, s.Now()); s.r == nil {
		s.t.Fatalf("nothing was planned")
	}
	s.r.ID = 1
	if previous == nil {
		s.before = s.Snapshot().Groups
	} else {
		s.r.ID = previous.ID + 1
		s.r.Inherit(previous, s.Now())
	}
	return s.r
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
	events, err := s.r.Apply(rollout.Command{Verb: verb, By: approver, Digest: s.r.Digest}, rollout.Cluster{}, s.Now())
	if err != nil {
		s.t.Fatalf("%s: %v", verb, err)
	}
	s.events = append(s.events, events...)
}

// step makes one decision, and lets a second pass.
func (s *story) step() {
	s.t.Helper()
	defer s.Advance(time.Second)
	snapshot, err := s.observe()
	if err != nil {
		s.r.Stall(err.Error(), s.Now())
		return
	}
	if s.lens != nil {
		s.lens(snapshot)
	}
	decision := rollout.Decide(snapshot, s.r, s.Now())
	s.r, s.events = &decision.Rollout, append(s.events, decision.Events...)
	s.wantsFresh = decision.WantsFreshGroups
	s.checkDecision(decision)
	if len(decision.Events) > 0 {
		s.throughStorage()
	}
	if s.backwards {
		slices.Reverse(decision.Actions)
	}
	var results []error
	for _, a := range decision.Actions {
		s.calls++
		var before, after bool
		if s.crash != nil {
			before, after = s.crash(s.calls)
		}
		if !before {
			results = append(results, act.Perform(s.t.Context(), s.World, s.World, a))
		}
		s.wantsFresh = s.wantsFresh || a.Kind.OnCloud()
		if before || after {
			s.Advance(15 * time.Second)
			s.wantsFresh = true
			return
		}
	}
	for i, result := range results {
		s.events = append(s.events, s.r.Record(decision.Actions[i], result, s.Now()))
	}
}

// observe reads AWS only as often as a worker must.
func (s *story) observe() (*fleet.Snapshot, error) {
	fresh := s.wantsFresh || s.Now().Sub(s.groupsAt) >= 20*time.Second
	if s.rewind != nil {
		s.past = append(s.past, s.Snapshot().Groups)
	}
	if fresh {
		groups, err := s.ReadGroups(s.t.Context(), selector)
		if err != nil {
			return nil, err
		}
		if s.rewind != nil {
			groups = s.past[max(0, len(s.past)-1-s.rewind())]
		}
		s.groups, s.groupsAt = groups, s.Now()
	}
	kube, err := s.Read(s.t.Context())
	return &fleet.Snapshot{Cluster: sim.Cluster, Groups: s.groups, GroupsReadAt: s.groupsAt, GroupsFresh: fresh, Kube: kube}, err
}

// throughStorage drops whatever a restart would.
func (s *story) throughStorage() {
	s.t.Helper()
	var stored rollout.Rollout
	text, err := json.Marshal(s.r)
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	if err != nil {
		s.t.Fatalf("storing the rollout: %v", err)
	}
	s.r = &stored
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
