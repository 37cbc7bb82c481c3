package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// chooseCurrent approves a plan for one node of a group in which none is outdated.
func chooseCurrent(t *testing.T, g sim.Group) *story {
	g.Name, g.Desired = "workers", 2
	s := newStory(t, g)
	s.Deployment("shop/web", 2, sim.Pods{})
	s.edit(rollout.Edit{Add: []string{"workers-1"}})
	s.say(rollout.Approve)
	return s
}

func TestAChosenNodeWaitsForWhateverElseReplacesItsGroup(t *testing.T) {
	t.Parallel()
	for code, begin := range map[string]func(*sim.Group){
		"instance_refresh": func(g *sim.Group) { g.Refreshing = true },
		"stack_update":     func(g *sim.Group) { g.StackStatus = "UPDATE_IN_PROGRESS" },
	} {
		s := chooseCurrent(t, sim.Group{Stack: "nodes"})
		s.Change("workers", begin)
		s.runFor(time.Minute)
		s.expectBlocker("workers-1", code)
		s.expectWrites(0, sim.EnterStandby)
	}
}

func TestAChosenNodeWaitsForAHealthyReplacement(t *testing.T) {
	t.Parallel()
	s := chooseCurrent(t, sim.Group{LoadBalancers: []string{"web"}})
	s.untilWrite(sim.SetDesired)
	s.FailHealthChecks("web", true)
	s.untilState(rollout.Paused)
	s.expectPause("is not healthy in load balancer web")
	s.expectWrites(0, sim.Evict)

	s.FailHealthChecks("web", false)
	s.say(rollout.Resume)
	s.endsAs(rollout.Succeeded)
}

// A read may have begun before the plan was made.
func TestAPlanOfChosenNodesDoesNotStartOnABriefRead(t *testing.T) {
	t.Parallel()
	s := chooseCurrent(t, sim.Group{})
	groups, err := s.ReadGroups(t.Context(), selector)
	if err != nil {
		t.Fatal(err)
	}
	snapshot := s.Snapshot()
	snapshot.Groups, snapshot.GroupsFresh = groups, true
	s.decide(snapshot, s.r)
	expectEqual(s, "the state", s.r.State, rollout.Approved)
	expectEqual(s, "whether another read is wanted", s.wantsFresh, true)
	s.endsAs(rollout.Succeeded)
}
