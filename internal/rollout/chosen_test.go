package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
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
	s.decideOnABriefRead()
	expectEqual(s, "the state", s.r.State, rollout.Approved)
	expectEqual(s, "whether another read is wanted", s.wantsFresh, true)
	s.endsAs(rollout.Succeeded)
}

// A pause and a resume start a rollout with no read at all.
func TestAChosenNodeDoesNotStartOnABriefRead(t *testing.T) {
	t.Parallel()
	s := chooseCurrent(t, sim.Group{})
	s.say(rollout.Pause)
	s.say(rollout.Resume)
	s.decideOnABriefRead()
	expectEqual(s, "its step", s.node("workers-1").Step, rollout.Queued)
	expectEqual(s, "whether another read is wanted", s.wantsFresh, true)
	s.endsAs(rollout.Succeeded)
}

func (s *story) decideOnABriefRead() {
	s.t.Helper()
	groups, err := s.ReadGroups(s.t.Context(), selector)
	if err != nil {
		s.t.Fatal(err)
	}
	snapshot := s.Snapshot()
	snapshot.Groups, snapshot.GroupsFresh = groups, true
	s.decide(snapshot, s.r)
}

func TestAnOldReadDoesNotLoseAChosenInstanceThatHasJustLaunched(t *testing.T) {
	t.Parallel()
	s, age := newStory(t, sim.Group{Name: workers, Max: 4, Desired: 1}), 0
	s.rewind = func() int { return age }
	s.past = []fleet.Snapshot{{Groups: s.Snapshot().Groups, GroupsReadAt: s.Now()}}
	s.ScaleUp(workers, 1)
	for len(s.Group(workers).Instances) == 1 {
		s.Advance(time.Second)
	}
	s.edit(rollout.Edit{Add: []string{s.Group(workers).Instances[1].ID}})
	s.say(rollout.Approve)
	s.wantsFresh = true
	s.untilState(rollout.Running)
	age, s.wantsFresh = 20, true
	s.step()
	expectEqual(s, "the members in that read", len(s.groups[0].Instances), 1)
	age = 0
	s.endsAs(rollout.Succeeded)
	s.expectWrites(1, sim.Terminate)
}

// A pool that reuses instances can launch a planned one in another's place.
func TestAPlannedNodeThatComesBackAsAReplacementIsMarkedAsOne(t *testing.T) {
	t.Parallel()
	s := newStory(t, sim.Group{Name: workers, Desired: 2})
	s.Deployment("shop/web", 2, sim.Pods{})
	s.edit(rollout.Edit{Add: []string{"workers-1", "workers-2"}})
	s.say(rollout.Approve)
	s.untilStep("workers-1", rollout.Proving)
	progress := s.r.Groups[workers]
	progress.Members = []string{s.Instance("workers-1").ID}
	s.r.Groups[workers] = progress
	s.untilEvictions(1)
	expectEqual(s, "its marks", s.Node("workers-2").Marks.Has(fleet.Steer), false)
}
