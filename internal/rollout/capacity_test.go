package rollout_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// These tests are about a replacement that does not give the room that is needed.

// staysWithinSurge runs to the end, with never more instances than were approved.
func (s *story) staysWithinSurge() {
	s.t.Helper()
	most := s.before[0].Desired + s.r.Plan.Groups[0].Window
	s.throughout(fmt.Sprint("the group has at most ", most, " instances"), func() bool { return s.members() <= most })
}

func TestASmallerType(t *testing.T) {
	t.Parallel()
	// It takes three new instances to hold the pods of the old one.
	begin := func(t *testing.T, surge int, balancers ...string) *story {
		s := newStory(t, sim.Group{Name: workers, Min: 1, Max: 1, Desired: 1, LoadBalancers: balancers})
		s.policy.MaxSurge = rollout.Amount{Value: surge}
		s.DaemonSet("kube-system/agent", sim.Pods{CPU: 400})
		s.Deployment("shop/web", 3, sim.Pods{CPU: 1000})
		s.shrinkTo(2000)
		s.roll(sim.Image{})
		return s
	}
	for name, balancers := range map[string][]string{"plain": nil, "load-balanced": {edge}} {
		scenario(t, "gets more instances within the surge, "+name, func(t *testing.T) {
			s := begin(t, 5, balancers...)
			s.expectWait("no_room", "2 more m6i.xlarge instances in "+sim.ZoneA, "adding")
			s.staysWithinSurge()
			s.endsAs(rollout.Succeeded)
			expectEqual(s, "the members", s.members(), 3)
			s.expectText(fmt.Sprint(s.r.Owed()), "2 instances more than before", "maximum size of 3, not 1")
		})
	}
	scenario(t, "says what is missing beyond it", func(t *testing.T) {
		s := begin(t, 2)
		s.staysWithinSurge()
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "no_room", "1000m CPU", "2 more m6i.xlarge instances in "+sim.ZoneA, "1 of the 2 extra instances")
		s.expectWrites(0, sim.Evict, sim.SetDesired)
	})
	scenario(t, "goes on once a person adds that", func(t *testing.T) {
		s := begin(t, 1)
		s.untilWait("no_room")
		s.AddGroup(sim.Group{Name: "more", Desired: 2, Machine: sim.Machine{CPU: 2000}})
		s.endsAs(rollout.Succeeded)
		s.expectNothingOwed()
	})
	scenario(t, "an abort takes the extra instances away again", func(t *testing.T) {
		atAnyPoint(func() *story { return begin(t, 3) }, func(s *story) {
			untouched := len(s.Writes(sim.Evict)) == 0
			s.say(rollout.Abort)
			if s.endsAs(rollout.Aborted); untouched {
				s.expectAsBefore()
			}
		})
	})
	scenario(t, "pauses if they do not launch", func(t *testing.T) {
		s := begin(t, 3)
		s.untilWait("no_room")
		s.FailLaunches(workers, "no capacity")
		s.expectPause("no capacity")
		s.expectWrites(0, sim.Evict)
	})
}

func TestAWholeFleetMovesToASmallerTypeAsFarAsTheSurgeAllows(t *testing.T) {
	t.Parallel()
	for surge, want := range map[int]rollout.State{5: rollout.Succeeded, 3: rollout.Partial} {
		scenario(t, string(want), func(t *testing.T) {
			s := newStory(t, sim.Group{Name: workers, Desired: 4})
			s.policy.MaxSurge = rollout.Amount{Value: surge}
			s.Deployment("shop/web", 8, sim.Pods{CPU: 1900})
			s.shrinkTo(2000)
			s.roll(sim.Image{})
			s.endsAs(want)
			s.expectLowestReady("shop/web", 7)
			for _, b := range s.r.Blockers() {
				s.expectText(b.Sentence(), "more m6i.xlarge instance")
			}
		})
	}
}

func TestAReplacementInAnotherZone(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T, surge int, dbOn []string) *story {
		s := newStory(t, sim.Group{Name: workers, Desired: 2, Zones: twoZones})
		s.policy.MaxSurge = rollout.Amount{Value: surge}
		s.StatefulSet("shop/db", len(dbOn), sim.Pods{On: dbOn, Storage: sim.ZonalVolume})
		s.landIn(sim.ZoneB)
		s.roll(sim.Image{})
		return s
	}
	for _, surge := range []int{1, 2} {
		scenario(t, fmt.Sprint("is first offered to a node of that zone, with a surge of ", surge), func(t *testing.T) {
			s := begin(t, surge, []string{"workers-1", "workers-2"})
			s.staysWithinSurge()
			s.endsAs(rollout.Succeeded)
			expectEqual(s, "the terminations", s.terminations(), []string{"workers-2", "workers-1"})
			s.expectWrites(0, sim.SetDesired)
			s.expectWrites(2, sim.Evict)
			s.expectNothingOwed()
		})
	}
	scenario(t, "is not offered to a node that is blocked or skipped", func(t *testing.T) {
		s := begin(t, 2, []string{"workers-1", "workers-2"})
		s.skip("workers-2")
		s.staysWithinSurge()
		s.endsAs(rollout.Partial)
		expectEqual(s, "the terminations", s.terminations(), onFirst)
		s.expectWrites(1, sim.SetDesired)
	})
	scenario(t, "says so when the group would launch elsewhere again", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Desired: 1, Zones: threeZones})
		s.policy.MaxSurge = rollout.Amount{Value: 2}
		s.StatefulSet("shop/db", 1, sim.Pods{Storage: sim.ZonalVolume})
		s.Change(workers, func(g *sim.Group) { g.Zones, g.Suspended = threeZones[1:], []string{fleet.ProcessRebalance} })
		s.roll(sim.Image{})
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "no_room", "1 more m6i.xlarge instance in "+sim.ZoneA, "launches into other zones")
		s.expectWrites(0, sim.SetDesired, sim.Evict)
	})
}

func TestThePodThatNoInstanceWouldHelpIsTheOneNamed(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.Deployment("shop/large", 1, sim.Pods{CPU: 3000})
	s.Deployment("shop/db", 1, sim.Pods{CPU: 200, NodeSelector: map[string]string{corev1.LabelHostname: "workers-1"}})
	s.Deployment("shop/ingress", 2, sim.Pods{CPU: 300, NodeSelector: map[string]string{corev1.LabelTopologyZone: sim.ZoneA}})
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Proving)
	s.Deployment("shop/newcomer", 1, sim.Pods{CPU: 3900})
	s.expectWait("no_room", "pod shop/db-1", "outside its node selector", "would not help")
}
