package worker_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// scenario is a rollout to crash.
type scenario struct {
	// prepare brings it to where the crashes begin.
	prepare func(*stage)
	ends    rollout.State
	// covers are the kinds of side effect that it is there for.
	covers []rollout.Kind
}

var scenarios = map[string]scenario{
	"standby": {func(s *stage) {
		s.target.Policy.MaxSurge = rollout.Amount{Value: 2}
		s.AddGroup(sim.Group{Name: "workers", Min: 3, Max: 3, Desired: 3, Zones: []string{sim.ZoneA, sim.ZoneB, sim.ZoneC}})
		s.Deployment("shop/web", 3, sim.Pods{CPU: 2500})
		s.Budget("shop/web", sim.Budget{MaxUnavailable: 1})
		s.begin(sim.Image{})
	}, rollout.Succeeded, []rollout.Kind{rollout.SuspendProcess, rollout.MarkNode, rollout.EnterStandby, rollout.EvictPod, rollout.Terminate, rollout.ResumeProcess}},

	"load-balanced": {func(s *stage) {
		oneNode(s, sim.Group{LoadBalancers: []string{sim.TargetGroup("web")}})
		lagging(s)
		s.begin(sim.Image{})
	}, rollout.Succeeded, []rollout.Kind{rollout.SetMax, rollout.RaiseDesired, rollout.Terminate}},

	"warm pool": {func(s *stage) {
		oneNode(s, sim.Group{WarmPool: true, Pool: fleet.PoolSettings{MinSize: 1, MaxPrepared: -1, State: "Stopped", Reuse: true}})
		s.begin(sim.Image{})
	}, rollout.Succeeded, []rollout.Kind{rollout.SetWarmPool}},

	"override behind a Service": {func(s *stage) {
		oneNode(s, sim.Group{})
		s.Budget("shop/web", sim.Budget{MinAvailable: 1})
		s.Service("shop/web", false)
		s.begin(sim.Image{})
		blocker := s.r.Nodes[0].Blockers[0]
		s.command(service.Command{Verb: rollout.Override, InstanceID: s.r.Nodes[0].InstanceID, Code: blocker.Code, Subject: blocker.Subject, Reason: "it may be down"})
	}, rollout.Succeeded, []rollout.Kind{rollout.DeletePod}},

	"abort in mid-drain": {func(s *stage) {
		oneNode(s, sim.Group{})
		s.Scale("shop/web", 2)
		s.begin(sim.Image{})
		abortAfter(s, sim.Evict)
	}, rollout.Aborted, []rollout.Kind{rollout.SetMax, rollout.ExitStandby, rollout.MarkNode}},

	"abort with an empty replacement": {func(s *stage) {
		oneNode(s, sim.Group{})
		lagging(s)
		s.begin(sim.Image{})
		abortAfter(s, sim.EnterStandby)
	}, rollout.Aborted, []rollout.Kind{rollout.ExitStandby, rollout.Terminate}},

	"abort with no replacement": {func(s *stage) {
		oneNode(s, sim.Group{})
		s.FailLaunches("workers", "no capacity")
		s.begin(sim.Image{})
		abortAfter(s, sim.EnterStandby)
	}, rollout.Aborted, []rollout.Kind{rollout.LowerDesired}},

	"abort of a load-balanced group with a warm pool": {func(s *stage) {
		oneNode(s, sim.Group{LoadBalancers: []string{"classic"}, WarmPool: true, Pool: fleet.PoolSettings{MinSize: 1, MaxPrepared: -1, State: "Stopped", Reuse: true}})
		s.begin(sim.Image{})
		abortAfter(s, sim.SetDesired)
	}, rollout.Aborted, []rollout.Kind{rollout.Terminate, rollout.SetMax, rollout.SetWarmPool}},
}

// oneNode is a group with no headroom, and one pod.
func oneNode(s *stage, g sim.Group) {
	g.Name, g.Min, g.Max, g.Desired = "workers", 1, 1, 1
	s.AddGroup(g)
	s.Deployment("shop/web", 1, sim.Pods{CPU: 1000})
}

// lagging makes a successor's first reads lack what the dead worker did.
func lagging(s *stage) { s.SetSwitches(sim.Switches{Lag: 2 * stride}) }

func abortAfter(s *stage, call sim.Call) {
	s.until(string(call), func() bool { return len(s.Writes(call)) > 0 })
	s.command(service.Command{Verb: rollout.Abort})
}

// TestCaseRestart kills the executor before and after each side effect, one run each.
func TestCaseRestart(t *testing.T) {
	t.Parallel()
	for name, sc := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db, clock := storetest.NewWithClock(t)
			whole := stageOn(t, db, clock, "uninterrupted")
			passes, want := sc.run(whole, crash{}), endOf(whole)
			for _, kind := range sc.covers {
				if !slices.ContainsFunc(slices.Concat(passes...), func(e effect) bool { return e.kind == kind }) {
					t.Errorf("there was no %s to crash around\n%s", kind, whole.report())
				}
			}
			t.Run("after every stored result", func(t *testing.T) {
				s := stageOn(t, db, clock, "forgetful")
				sc.run(s, crash{betweenPasses: true})
				s.expectEnd(want, 0)
			})
			for _, c := range crashesIn(passes) {
				t.Run(c.String(), func(t *testing.T) {
					s := stageOn(t, db, clock, c.String())
					sc.run(s, c)
					s.expectEnd(want, len(c.batch))
				})
			}
		})
	}
}

// run returns the side effects of each pass.
func (sc scenario) run(s *stage, c crash) (passes [][]effect) {
	s.t.Helper()
	wire := &tripwire{Checker: s.checker}
	s.target.Cloud, s.target.Cluster = wire, wire
	sc.prepare(s)
	for end := s.Now().Add(time.Hour); !s.r.State.Ended() || slices.ContainsFunc(slices.Collect(maps.Values(s.r.Attempts)), awaitsResult); {
		if s.Now().After(end) {
			s.t.Fatalf("it never ended\n%s", s.report())
		}
		s.stepUnlessKilled(wire.arm(s.t.Context(), c, len(passes)))
		if passes = append(passes, wire.effects()); c.betweenPasses && len(wire.effects()) > 0 {
			s.takeOver()
		}
	}
	// What is still owed is paid by a successor, and the last instances shut down.
	s.wait(time.Minute)
	s.takeOver()
	s.step()
	if s.r.State != sc.ends || len(s.Harms()) > 0 {
		s.t.Errorf("it is %s, with the harms %v\n%s", s.r.State, s.Harms(), s.report())
	}
	return passes
}

func awaitsResult(a rollout.Attempt) bool { return a.Outcome == "" }

// endState is all that should not depend on crashes.
type endState struct {
	Size            fleet.Size
	Suspended       []string
	Pool            fleet.PoolSettings
	Machines, Nodes []string
	// Launches counts the instances that there have been, so a passing extra one shows.
	Launches              int
	Steps                 []rollout.Step
	Owed, Leftovers       []string
	Evictions, LeastReady int
	LeastHealthy          int
	// Unanswered are the intents in the audit log that have no result there.
	Unanswered int
}

// expectEnd also shows that a crash took place, by the calls that it left in doubt.
func (s *stage) expectEnd(want endState, inDoubt int) {
	s.t.Helper()
	if diff, got := cmp.Diff(want, endOf(s)), s.logged(".uncertain"); diff != "" || got != inDoubt {
		s.t.Errorf("%d calls in doubt, want %d; the end state (-want +got):\n%s\n%s", got, inDoubt, diff, s.report())
	}
}

func endOf(s *stage) endState {
	g := s.Describe()[0]
	end := endState{
		Size: s.Group("workers").Size, Suspended: g.Suspended, Pool: g.Pool, Owed: s.r.Owed(), Leftovers: s.r.Leftovers, Launches: len(s.launched),
		Evictions: s.Evictions("shop/web"), LeastReady: s.LowestReady("shop/web"), LeastHealthy: s.LowestHealthy("workers"),
		Unanswered: s.logged(".intent") - s.logged(".done") - s.logged(".refused") - s.logged(".uncertain"),
	}
	for _, i := range slices.Concat(s.Instances(), s.Warmed()) {
		end.Machines = append(end.Machines, fmt.Sprint(i.ID, " ", i.Lifecycle, " version ", i.Launch.Version))
	}
	for _, n := range s.Snapshot().Nodes {
		end.Nodes = append(end.Nodes, fmt.Sprint(n.Name, " ", n.Marks, " ", n.OwnMarks))
	}
	for _, n := range s.r.Nodes {
		end.Steps = append(end.Steps, n.Step)
	}
	return end
}
