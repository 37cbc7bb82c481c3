package rollout_test

import (
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

var (
	onFirst  = []string{"workers-1"}
	onSecond = []string{"workers-2"}
	twoZones = threeZones[:2]
	edge     = sim.TargetGroup("edge")
	oneNode  = sim.Group{Name: workers, Desired: 1}
)

// scenario runs a subtest in parallel.
func scenario(t *testing.T, name string, tell func(*testing.T)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		tell(t)
	})
}

// small is quick to roll, and has a canary, a window and no headroom.
func small(t *testing.T) *story { return smallWith(t, func(*sim.Group) {}) }

func smallWith(t *testing.T, edit func(*sim.Group)) *story {
	g := sim.Group{Name: workers, Min: 3, Max: 3, Desired: 3, Zones: threeZones}
	edit(&g)
	s := newStory(t, g)
	s.policy.MaxSurge = rollout.Amount{Value: 2}
	s.Deployment("shop/web", 6, sim.Pods{CPU: 1200})
	s.StatefulSet("shop/db", 3, sim.Pods{Storage: sim.ZonalVolume})
	s.Budget("shop/db", sim.Budget{MaxUnavailable: 1})
	s.roll(sim.Image{})
	return s
}

// eachKindOfGroup tells a story of the small fleet for each way of surging. A
// load-balanced group cannot aim a launch at a volume's zone, so it has just one.
func eachKindOfGroup(t *testing.T, tell func(t *testing.T, begin func() *story)) {
	for name, edit := range map[string]func(*sim.Group){
		"plain":         func(*sim.Group) {},
		"load-balanced": func(g *sim.Group) { g.LoadBalancers, g.Zones = []string{edge}, g.Zones[:1] },
		"warm pool":     func(g *sim.Group) { g.WarmPool, g.Pool = true, fleet.PoolSettings{MinSize: 1, Reuse: true} },
	} {
		scenario(t, name, func(t *testing.T) { tell(t, func() *story { return smallWith(t, edit) }) })
	}
}

// moments runs a rollout to its end, and returns how long after the start it logged
// anything, with the second after each. Between those it only waits.
func moments(s *story) []time.Duration {
	s.t.Helper()
	began := s.Now()
	s.untilState(rollout.Succeeded)
	var offsets []time.Duration
	for _, e := range s.events {
		offsets = append(offsets, e.At.Sub(began), e.At.Sub(began)+time.Second)
	}
	slices.Sort(offsets)
	return slices.DeleteFunc(slices.Compact(offsets), func(at time.Duration) bool { return began.Add(at).After(s.r.EndedAt) })
}

// atAnyPoint tells the rest of a story once from each of its moments.
func atAnyPoint(begin func() *story, rest func(*story)) {
	for _, at := range moments(begin()) {
		s := begin()
		s.runFor(at)
		if rest(s); s.t.Failed() {
			s.t.Fatalf("that was %s after the approval", at)
		}
	}
}

func crashAt(call int, after bool) func(int) (bool, bool) {
	return func(nth int) (bool, bool) { return nth == call && !after, nth == call && after }
}

// rollWorkers is roll for one group of several.
func (s *story) rollWorkers() {
	s.t.Helper()
	s.Publish(workers, sim.Image{})
	s.plan()
	s.say(rollout.Approve)
}

// landIn dictates the zones of the next launches.
func (s *story) landIn(zones ...string) {
	s.Change(workers, func(g *sim.Group) { g.NextZones = zones })
}

// shrinkTo gives the next launches that much CPU.
func (s *story) shrinkTo(milliCPU int64) {
	s.Change(workers, func(g *sim.Group) { g.CPU = milliCPU })
}

// throughout checks something before every step, up to the end.
func (s *story) throughout(what string, holds func() bool) {
	s.t.Helper()
	s.until("the end", func() bool {
		if !holds() {
			s.t.Fatalf("at %s it is not so that %s\n%s", s.Now().Format(time.TimeOnly), what, s.report())
		}
		return s.r.State.Ended()
	})
}

func (s *story) untilWrite(call sim.Call) {
	s.t.Helper()
	s.until("a call of "+string(call), func() bool { return len(s.Writes(call)) > 0 })
}

// untilExcluded returns when the node was labelled to leave load balancers.
func (s *story) untilExcluded(node string) time.Time {
	s.t.Helper()
	s.until("exclusion", func() bool { return s.Node(node).Marks.Has(fleet.LeaveLoadBalancers) })
	return s.Now().Add(-time.Second)
}

// firstWrite returns when a call was first made.
func (s *story) firstWrite(call sim.Call) time.Time {
	s.t.Helper()
	writes := s.Writes(call)
	if len(writes) == 0 {
		s.t.Fatalf("no call of %s\n%s", call, s.report())
	}
	return writes[0].At
}

// terminations names the planned nodes that were terminated, in order.
func (s *story) terminations() []string {
	var names []string
	for _, w := range s.Writes(sim.Terminate) {
		if n := s.r.Node(w.Subject); n != nil && w.Applied {
			names = append(names, n.Label())
		}
	}
	return names
}

// members counts the instances of the group that are not on their way out.
func (s *story) members() int {
	return len(slices.DeleteFunc(s.Group(workers).Instances, func(i fleet.Instance) bool { return i.Lifecycle.Leaving() }))
}
