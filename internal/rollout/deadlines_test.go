package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// asksForAPerson reports whether a rollout's state would catch someone's eye.
func (s *story) asksForAPerson() bool { return s.r.NeedsAttention() || s.r.State == rollout.Partial }

func TestEveryWaitEndsOrAsksForAPersonAtItsDeadline(t *testing.T) {
	t.Parallel()
	for code, given := range map[string]func(*story){
		"replacement":   func(s *story) { s.Publish(workers, sim.Image{NeverJoins: true}) },
		"launch_failed": func(s *story) { s.FailLaunches(workers, "no capacity") },
		"call_failing":  func(s *story) { s.Inject(sim.Fault{Call: sim.EnterStandby}) },
		"autoscaler":    func(s *story) { s.Taint("workers-1", fleet.AutoscalerDeletionTaint) },
		"pool_renewal": func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.WarmPool = true })
			stubborn := s.Group(workers).WarmPool.Members
			s.lens = func(snapshot *fleet.Snapshot) {
				snapshot.Groups[0].WarmPool = &fleet.WarmPool{PoolSettings: snapshot.Groups[0].WarmPool.PoolSettings, Members: stubborn}
			}
		},
		"target_unknown": func(s *story) {
			s.lens = func(snapshot *fleet.Snapshot) {
				snapshot.Groups[0].Target, snapshot.Groups[0].TargetError = nil, "throttled"
			}
		},
		"no_room":           func(s *story) { s.Deployment("shop/web", 1, sim.Pods{CPU: 3000}); s.shrinkTo(2000) },
		"runs_to_end":       func(s *story) { s.Job("batch/endless", sim.Pods{}) },
		"eviction_refused":  func(s *story) { s.Deployment("shop/web", 1, sim.Pods{}); s.Webhook("shop/web", sim.Always) },
		"pod_stopping":      func(s *story) { s.Deployment("shop/web", 1, sim.Pods{Stop: 2 * time.Hour}) },
		"stuck_terminating": func(s *story) { s.Deployment("shop/web", 1, sim.Pods{Stop: sim.Forever}) },
		"not_recovered":     func(s *story) { s.Deployment("shop/web", 1, sim.Pods{Start: sim.Forever}) },
		"one_at_a_time":     func(s *story) { s.Deployment("shop/web", 2, sim.Pods{Start: sim.Forever}) },
		"budget": func(s *story) {
			s.Deployment("shop/web", 2, sim.Pods{Start: sim.Forever})
			s.Budget("shop/web", sim.Budget{MaxUnavailable: 1})
		},
	} {
		scenario(t, code, func(t *testing.T) {
			s := newStory(t, oneNode)
			given(s)
			if code != "replacement" {
				s.Publish(workers, sim.Image{})
			}
			s.plan()
			s.say(rollout.Approve)
			wait := s.untilWait(code)
			expectEqual(s, "it asks at once", s.asksForAPerson(), code == "stuck_terminating")
			s.expectBetween("the deadline is", wait.Deadline.Sub(s.Now()), time.Minute, 31*time.Minute)
			s.until("it asks", func() bool {
				return s.asksForAPerson() && (!wait.NeedsPerson || s.node(wait.Node).Step == rollout.Held)
			})
			if late := s.Now().Sub(wait.Deadline); late > 2*time.Minute {
				t.Errorf("it asked %s past the deadline\n%s", late, s.report())
			}
		})
	}
}

// Noderoll can neither pause its way out of these nor hold a node for them.
func TestAWaitThatOnlyAPersonCanEndAsksOnce(t *testing.T) {
	t.Parallel()
	abort := func(s *story) { s.say(rollout.Abort) }
	for name, c := range map[string]struct {
		fault sim.Call
		then  func(*story)
		code  string
		ends  rollout.State
	}{
		"Kubernetes is away":                 {sim.Read, func(*story) {}, "unreachable", rollout.Succeeded},
		"AWS is away":                        {sim.ReadGroups, func(*story) {}, "unreachable", rollout.Succeeded},
		"AWS is away during an abort":        {sim.ReadGroups, abort, "unreachable", rollout.Aborted},
		"an abort cannot leave standby":      {sim.ExitStandby, abort, "call_failing", rollout.Aborted},
		"an abort cannot take its marks off": {sim.SetMarks, abort, "call_failing", rollout.Aborted},
	} {
		scenario(t, name, func(t *testing.T) {
			s := small(t)
			s.untilEvictions(1)
			s.Inject(sim.Fault{Call: c.fault, Message: "no answer"})
			c.then(s)
			wait := s.expectWait(c.code, "no answer")
			s.runFor(wait.Deadline.Sub(s.Now()))
			expectEqual(s, "it asks before the deadline", s.r.NeedsAttention(), false)
			s.runFor(2 * time.Minute)
			expectEqual(s, "it asks after the deadline", s.r.NeedsAttention(), true)
			s.expectText(s.r.Summary(), "overdue")
			asked := len(s.logged("rollout.attention"))
			s.runFor(30 * time.Minute)
			if all := s.logged("rollout.attention"); asked == 0 || len(all) != asked {
				t.Errorf("it asked %d times at first, and in all: %+v", asked, all)
			}
			s.Heal()
			s.endsAs(c.ends)
			expectEqual(s, "it still asks", s.r.NeedsAttention(), false)
		})
	}
}

func TestABlockerSaysSinceWhenAndUntilWhen(t *testing.T) {
	t.Parallel()
	s := newStory(t, oneNode)
	s.BarePod("shop/debug", sim.Pods{})
	s.Publish(workers, sim.Image{})
	planned := s.plan().CreatedAt
	s.Advance(time.Hour)
	s.say(rollout.Approve)
	s.runFor(time.Minute)
	b := s.expectBlocker("workers-1", "bare_pod")
	expectEqual(s, "since and until", []time.Time{b.Since, b.Deadline}, []time.Time{planned, s.r.StartedAt.Add(30 * time.Minute)})
	expectEqual(s, "it needs attention", s.r.NeedsAttention(), true)
	s.endsAs(rollout.Partial)
	s.expectBetween("past the deadline it ended", s.r.EndedAt.Sub(b.Deadline), 0, time.Minute)
}
