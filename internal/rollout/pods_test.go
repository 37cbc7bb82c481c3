package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

var onFirst = []string{"workers-1"}

func TestABlockedNodeIsNeverStarted(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		given func(*story)
		says  []string
	}{
		"tight-budget": {func(s *story) {
			s.Deployment("shop/cart", 1, sim.Pods{On: onFirst})
			s.Budget("shop/cart", sim.Budget{MinAvailable: 1})
		}, []string{"pod shop/cart", "budget shop/cart allows 0 disruptions (1 of 1 ready, 1 required)", "Add a replica"}},
		"two-budgets": {func(s *story) {
			s.Deployment("shop/cart", 2, sim.Pods{On: []string{"workers-1", "workers-1"}})
			s.Budget("shop/one", sim.Budget{App: "cart", MaxUnavailable: 1})
			s.Budget("shop/two", sim.Budget{App: "cart", MaxUnavailable: 1})
		}, []string{"shop/one and shop/two"}},
		"crash-loop": {func(s *story) {
			s.Deployment("shop/cart", 3, sim.Pods{On: []string{"workers-1", "workers-1", "workers-1"}, Crashing: true})
			s.Budget("shop/cart", sim.Budget{MaxUnavailable: 1})
		}, []string{"CrashLoopBackOff", "AlwaysAllow"}},
		"bare-pod":       {func(s *story) { s.BarePod("shop/debug", sim.Pods{On: onFirst}) }, []string{"pod shop/debug", "no controller"}},
		"local-volume":   {func(s *story) { s.StatefulSet("shop/db", 1, sim.Pods{On: onFirst, Storage: sim.LocalVolume}) }, []string{"db-0", "would be lost"}},
		"protected":      {func(s *story) { s.Protect("workers-1", true) }, []string{"scale-in protection"}},
		"already-broken": {func(s *story) { s.SetReady("workers-1", false) }, []string{"not Ready"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStory(t)
			c.given(s)
			s.roll(sim.Image{})
			if len(s.r.Blockers()) == 0 {
				t.Fatal("the plan shows no blocker")
			}
			s.expectText(s.r.Blockers()[0].Sentence(), c.says...)
			s.endsAs(rollout.Partial)
			s.expectText(s.r.Summary(), "1 of 2 nodes replaced, 1 held")
			s.expectWrites(1, sim.EnterStandby)
			s.expectWrites(0, sim.Evict)
		})
	}
}

func TestOthersAtWork(t *testing.T) {
	t.Parallel()
	for says, g := range map[string]sim.Group{
		"instance refresh":               {Refreshing: true},
		"Launch process is suspended":    {Suspended: []string{fleet.ProcessLaunch}},
		"Terminate process is suspended": {Suspended: []string{fleet.ProcessTerminate}},
	} {
		g.Name, g.Desired = workers, 2
		s := newStory(t, g)
		s.roll(sim.Image{})
		s.endsAs(rollout.Partial)
		s.expectText(s.r.Blockers()[0].Sentence(), says)
		s.expectWrites(0)
	}
}

func TestANodeGoesOnOnceItsBlockerIsResolved(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/cart", 1, sim.Pods{On: onFirst})
	s.Budget("shop/cart", sim.Budget{MinAvailable: 1})
	s.roll(sim.Image{})
	s.untilStep("workers-2", rollout.Replaced)
	s.Scale("shop/cart", 2)
	s.endsAs(rollout.Succeeded)
	s.expectLowestReady("shop/cart", 1)
}

func TestZonalVolume(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 2, Zones: threeZones[:2]})
	s.StatefulSet("shop/db", 1, sim.Pods{On: onFirst, Storage: sim.ZonalVolume})
	s.Change(workers, func(g *sim.Group) { g.NextZones = []string{sim.ZoneB} })
	s.roll(sim.Image{})
	s.expectText(s.untilWait("no_room").Sentence(s.Now()), "pod shop/db-0", "out of reach of volume")
	s.endsAs(rollout.Partial)
	s.expectWrites(0, sim.Evict)
	// The held node's replacement is not wasted: the other node takes it over.
	s.expectWrites(1, sim.EnterStandby)
	s.expectNothingOwed()
}

func TestFragmented(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/big", 2, sim.Pods{CPU: 3000})
	s.Change(workers, func(g *sim.Group) { g.CPU = 2000 })
	s.roll(sim.Image{})
	s.expectText(s.untilWait("no_room").Sentence(s.Now()), "3000m CPU", "2 short of CPU")
	s.endsAs(rollout.Partial)
	s.expectWrites(0, sim.Evict)
}

func TestNoBudget(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/web", 3, sim.Pods{On: []string{"workers-1", "workers-1", "workers-1"}, Start: 3 * time.Minute})
	s.LagCache(2 * time.Second)
	s.roll(sim.Image{})
	s.expectText(s.untilWait("one_at_a_time").Sentence(s.Now()), "Deployment shop/web has no disruption budget")
	s.endsAs(rollout.Succeeded)
	s.expectLowestReady("shop/web", 2)
}

func TestTheLastReadyReplicaStays(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1}, sim.Group{Name: "other", Desired: 1})
	s.Deployment("shop/web", 2, sim.Pods{On: []string{"other-1", "workers-1"}})
	s.Crash("shop/web", 1)
	s.Publish(workers, sim.Image{})
	s.plan()
	s.say(rollout.Approve)
	s.endsAs(rollout.Partial)
	s.expectText(s.r.Blockers()[0].Sentence(), "the only ready replica of Deployment shop/web")
	s.expectWrites(0, sim.Evict)
}

func TestOperatorBudget(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.StatefulSet("shop/db", 2, sim.Pods{})
	s.Budget("shop/db", sim.Budget{Operator: true, MaxUnavailable: 1})
	s.Inject(sim.Fault{Call: sim.Evict, Times: 1, Message: "denied by a webhook"})
	s.roll(sim.Image{})
	s.expectText(s.untilWait("eviction_refused").Sentence(s.Now()), "denied by a webhook")
	s.endsAs(rollout.Succeeded)
}

func TestPodsThatRunToTheirEndAreWaitedFor(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Job("shop/report", sim.Pods{On: onFirst, RunsFor: 20 * time.Minute})
	s.Deployment("shop/render", 1, sim.Pods{On: []string{"workers-2"}, DoNotDisrupt: true})
	s.roll(sim.Image{})
	s.expectText(s.untilWait("runs_to_end").Sentence(s.Now()), "Job shop/report")
	s.endsAs(rollout.Partial)
	s.expectWrites(0, sim.Evict)
	if s.node("workers-1").Step != rollout.Replaced || s.node("workers-2").Step != rollout.Held {
		t.Errorf("the Job's node should be replaced and the other held: %+v", s.r.Nodes)
	}
}

func TestStuckTerminating(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1})
	s.Deployment("shop/web", 1, sim.Pods{Stop: sim.Forever})
	s.roll(sim.Image{})
	s.endsAs(rollout.Partial)
	s.expectText(s.r.Blockers()[0].Sentence(), "pod shop/web", "shutting down")
	s.expectWrites(0, sim.Terminate)
}

func TestToleratesCordon(t *testing.T) {
	t.Parallel()
	// The old node is so much larger that the scheduler favours it.
	s := newStory(t, sim.Group{Name: workers, Desired: 1, Machine: sim.Machine{CPU: 16000}})
	s.StatefulSet("shop/db", 1, sim.Pods{CPU: 1000, Tolerations: sim.TolerateAll()})
	s.Change(workers, func(g *sim.Group) { g.CPU = 2000 })
	s.roll(sim.Image{})
	s.expectText(s.r.Impact.Warnings[0].Message, "tolerates the cordon")
	s.endsAs(rollout.Partial)
	s.expectText(s.r.Blockers()[0].Sentence(), "Remove the toleration")
	s.expectWrites(1, sim.Evict)
}

func TestBrokenOnNew(t *testing.T) {
	t.Parallel()
	s := shop(t)
	s.roll(sim.Image{BreaksPods: true})
	s.untilState(rollout.Paused)
	s.expectText(s.r.Summary(), "has not recovered on the new nodes", "workers-7")
	s.expectWrites(1, sim.EnterStandby)
	s.expectWrites(0, sim.Terminate)
}

func TestAVolumeDetachesBeforeTermination(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.World = sim.New(sim.Options{Timing: sim.Timing{Detach: 90 * time.Second}})
	s.AddGroup(sim.Group{Name: workers, Desired: 1})
	s.StatefulSet("shop/db", 1, sim.Pods{Storage: sim.ZonalVolume, Crashing: true})
	s.roll(sim.Image{})
	s.untilWait("volume_attached")
	s.endsAs(rollout.Succeeded)
}

func TestOnePerNodeWorkloadsTakeTurns(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 4})
	s.Deployment("shop/edge", 4, sim.Pods{OnePerNode: true})
	s.Budget("shop/edge", sim.Budget{MaxUnavailable: 4})
	s.policy.MaxSurge = rollout.Amount{Value: 3}
	s.roll(sim.Image{})
	s.endsAs(rollout.Succeeded)
	s.expectWrites(4, sim.Evict)
}

func TestAPodThatArrivesLateStopsTheTermination(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1})
	s.Deployment("shop/web", 1, sim.Pods{})
	s.LagCache(8 * time.Second)
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Verifying)
	s.until("the pod is ready", func() bool { return s.Pods("shop/web")[0].Ready })
	s.BarePod("shop/debug", sim.Pods{On: onFirst, Tolerations: sim.TolerateAll(), RunsFor: 10 * time.Minute})
	s.untilStep("workers-1", rollout.Terminating)
	s.untilWait("bare_pod")
	s.expectWrites(0, sim.Terminate)
	s.endsAs(rollout.Succeeded)
}

func TestConnections(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1})
	s.Deployment("shop/web", 2, sim.Pods{})
	s.Service("shop/web", false)
	s.roll(sim.Image{})
	s.until("exclusion", func() bool { return s.Node("workers-1").Marks.Has(fleet.LeaveLoadBalancers) })
	excluded := s.Now()
	s.expectText(s.untilWait("connections").Sentence(s.Now()), "Service shop/web is given 5m")
	s.endsAs(rollout.Succeeded)
	if waited := s.Writes(sim.Terminate)[0].At.Sub(excluded); waited < 5*time.Minute || waited > 5*time.Minute+10*time.Second {
		t.Errorf("terminated %s after it left the load balancer", waited)
	}
}

func TestANodeStaysInTheLoadBalancerWhileAPodNeedsIt(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 1})
	s.Deployment("edge/proxy", 2, sim.Pods{Start: 3 * time.Minute})
	s.Service("edge/proxy", true)
	s.roll(sim.Image{})
	s.until("exclusion", func() bool { return s.Node("workers-1").Marks.Has(fleet.LeaveLoadBalancers) })
	s.expectWrites(2, sim.Evict)
	s.endsAs(rollout.Succeeded)
}
