package rollout_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// expectHarmlessRepeat gives a command again, which must change and log nothing.
func (s *story) expectHarmlessRepeat(c rollout.Command) {
	s.t.Helper()
	expectEqual(s, "the answer to a repeat", s.withoutEffect(c), nil)
}

func (s *story) expectRefusal(c rollout.Command, says ...string) {
	s.t.Helper()
	conflict, refused := errors.AsType[*rollout.ConflictError](s.withoutEffect(c))
	if !refused {
		s.t.Fatalf("%+v was not refused\n%s", c, s.report())
	}
	s.expectText(conflict.Error(), says...)
}

func (s *story) withoutEffect(c rollout.Command) error {
	s.t.Helper()
	before, logged := s.stored(s.r), len(s.events)
	err := s.tryCommand(s.r, c)
	expectEqual(s, "the rollout", s.stored(s.r), before)
	expectEqual(s, "the new events", s.events[logged:], nil)
	return err
}

// expectAudited gives a command, which must be logged with who, when and why.
func (s *story) expectAudited(c rollout.Command, says ...string) {
	s.t.Helper()
	s.command(c)
	e := s.events[len(s.events)-1]
	s.expectText(e.Message, says...)
	e.Message = ""
	expectEqual(s, "the event", e, audit.Event{
		At: s.Now(), Cluster: sim.Cluster, RolloutID: s.r.ID, Actor: approver,
		Action: "node." + string(c.Verb), Subject: s.r.Node(c.InstanceID).Label(), InstanceID: c.InstanceID, Reason: c.Reason,
	})
}

func (s *story) on(node string, verb rollout.Verb) rollout.Command {
	return rollout.Command{Verb: verb, InstanceID: s.node(node).InstanceID, Reason: "the database team asked"}
}

func TestASkippedNodeIsLeftAlone(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Deployment("shop/web", 4, sim.Pods{})
	s.roll(sim.Image{})
	s.expectAudited(s.on("workers-1", rollout.Skip), "skip node workers-1")
	s.expectHarmlessRepeat(s.on("workers-1", rollout.Skip))
	s.endsAs(rollout.Partial)
	s.expectHarmlessRepeat(s.on("workers-1", rollout.Skip))
	expectEqual(s, "the terminations", s.terminations(), onSecond)
	s.expectInService("workers-1")
	s.expectWrites(2, sim.Evict)
	s.expectText(s.logged("rollout.partial")[0].Message, "workers-1")

	unasked, asked := s.scan(nil).New != nil, s.scan(&rollout.Ask{By: approver}).New != nil
	s.Publish(workers, sim.Image{})
	expectEqual(s, "a plan unasked, when asked, and for a new target", []bool{unasked, asked, s.scan(nil).New != nil}, []bool{false, true, true})
}

func TestSkipAtAnyPointOfANodesLife(t *testing.T) {
	t.Parallel()
	eachKindOfGroup(t, func(_ *testing.T, begin func() *story) {
		atAnyPoint(begin, func(s *story) {
			skip := s.on("workers-2", rollout.Skip)
			if slices.Contains(s.terminations(), "workers-2") {
				s.expectRefusal(skip, "workers-2")
				return
			}
			evictions := len(s.Writes(sim.Evict))
			var residents []fleet.PodRef
			for _, pod := range s.Snapshot().Pods {
				if pod.Node == "workers-2" && !pod.Deleting {
					residents = append(residents, pod.PodRef)
				}
			}
			s.command(skip)
			s.endsAs(rollout.Partial)
			s.expectStep("workers-2", rollout.Skipped)
			s.expectInService("workers-2")
			s.expectText(s.r.Summary(), "2 of 3 nodes replaced, 1 skipped")
			s.expectNoGap()
			for _, w := range s.Writes(sim.Evict)[evictions:] {
				if slices.ContainsFunc(residents, func(pod fleet.PodRef) bool { return pod.String() == w.Subject }) {
					s.t.Errorf("after the skip: %s", w)
				}
			}
		})
	})
}

func TestASkipIsUndoneByARetryAtAnyPoint(t *testing.T) {
	t.Parallel()
	for _, after := range []time.Duration{0, 3 * time.Second, time.Minute} {
		scenario(t, "after "+after.String(), func(t *testing.T) {
			begin := func() *story {
				s := newStory(t)
				s.Deployment("shop/web", 4, sim.Pods{})
				s.roll(sim.Image{})
				return s
			}
			atAnyPoint(begin, func(s *story) {
				if len(s.terminations()) == 0 {
					s.skip("workers-1")
					s.runFor(after)
					if !s.r.State.Ended() {
						s.retry("workers-1")
						s.endsAs(rollout.Succeeded)
						s.expectNothingOwed()
					}
				}
			})
		})
	}
}

func TestASkipComesTooLateForATerminationWhoseReplyIsLost(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.LagGroups(10 * time.Second)
	s.Inject(sim.Fault{Call: sim.Terminate, Mishap: sim.LoseReply})
	s.roll(sim.Image{})
	s.untilWrite(sim.Terminate)
	s.skip("workers-1")
	s.runFor(15 * time.Second)
	expectEqual(s, "the node that is shutting down is cordoned", s.Node("workers-1").Cordoned(), true)
	s.endsAs(rollout.Succeeded)
}

func TestASkipDuringAPauseReturnsTheNodeAtOnce(t *testing.T) {
	t.Parallel()
	s := small(t)
	s.untilEvictions(1)
	s.say(rollout.Pause)
	s.skip("workers-1")
	s.runFor(2 * time.Minute)
	s.expectInService("workers-1")
	s.expectWrites(0, sim.Terminate)
	s.say(rollout.Resume)
	s.endsAs(rollout.Partial)
}

func TestARetryGivesAHeldNodeNewDeadlines(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Job("batch/long", sim.Pods{On: onFirst, RunsFor: 50 * time.Minute})
	s.Job("batch/other", sim.Pods{On: onSecond, RunsFor: 40 * time.Minute})
	s.roll(sim.Image{})
	s.untilStep("workers-1", rollout.Held)
	s.expectAudited(s.on("workers-1", rollout.Retry), "workers-1 again")
	s.expectHarmlessRepeat(s.on("workers-1", rollout.Retry))
	expectEqual(s, "the blockers", s.r.Blockers(), nil)
	s.endsAs(rollout.Succeeded)
	s.expectWrites(0, sim.Evict)
	s.expectNothingOwed()
}

func TestARetryLiftsNoSafeguard(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.BarePod("shop/debug", sim.Pods{On: onFirst})
	s.roll(sim.Image{})
	s.skip("workers-1")
	s.retry("workers-1")
	s.endsWithout("workers-1")
}

func TestNodeCommandsInTheWrongState(t *testing.T) {
	t.Parallel()
	every := []rollout.Verb{rollout.Skip, rollout.Retry, rollout.Override}
	running := func(s *story) { s.say(rollout.Approve); s.untilStep("workers-2", rollout.Proving) }
	for name, c := range map[string]struct {
		given      func(*story)
		verbs      []rollout.Verb
		node, says string
	}{
		"unapproved": {func(*story) {}, every, "workers-1", "approve it"},
		"rejected":   {func(s *story) { s.say(rollout.Reject) }, every, "workers-1", "is rejected"},
		"aborting":   {func(s *story) { running(s); s.say(rollout.Abort) }, every, "workers-1", "is aborting"},
		"ended":      {func(s *story) { running(s); s.untilState(rollout.Partial) }, every, "workers-1", "has ended"},
		"void":       {func(s *story) { running(s); s.Publish(workers, sim.Image{}); s.untilState(rollout.Paused) }, every, "workers-1", "cannot resume"},
		"replaced":   {func(s *story) { running(s); s.untilStep("workers-2", rollout.Replaced) }, every, "workers-2", "as replaced"},
		"in flight":  {running, every[1:2], "workers-2", "neither held nor skipped"},
		"skipped":    {func(s *story) { running(s); s.skip("workers-1") }, every[2:], "workers-1", "retry it first"},
	} {
		scenario(t, name, func(t *testing.T) {
			s := newStory(t)
			s.Protect("workers-1", true)
			s.Publish(workers, sim.Image{})
			s.plan()
			c.given(s)
			for _, verb := range c.verbs {
				command := s.on(c.node, verb)
				command.Code, command.Subject = "protected", "instance "+command.InstanceID
				s.expectRefusal(command, c.says)
				command.InstanceID = "i-unplanned"
				s.expectRefusal(command, "does not plan to replace", "i-unplanned")
			}
		})
	}
}

func TestANodeThatIsRetriedInAPauseShowsItsBlockers(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.BarePod("shop/debug", sim.Pods{On: onFirst})
	s.roll(sim.Image{})
	s.untilState(rollout.Running)
	s.say(rollout.Pause)
	s.skip("workers-1")
	s.retry("workers-1")
	s.runFor(5 * time.Second)
	s.expectBlocker("workers-1", "bare_pod")
}
