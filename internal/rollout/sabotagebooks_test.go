package rollout_test

import (
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/promise"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// foulsOnTheBooks break promises 7 to 9.
var foulsOnTheBooks = map[promise.Promise][]foul{
	promise.PutBack: {
		{"still has scale-down-disabled", func(s *story) {
			s.stopAt(rollout.Abort)
			s.lens = func(snapshot *fleet.Snapshot) {
				for _, node := range snapshot.Nodes {
					node.Marks, node.OwnMarks = 0, 0
				}
			}
			s.instead(rollout.MarkNode, func(rollout.Action) error { return nil })
		}},
		{"is still in standby", func(s *story) {
			s.stopAt(rollout.Abort)
			s.lens = func(snapshot *fleet.Snapshot) { snapshot.Groups[0].Instances[0].Lifecycle = fleet.InService }
		}},
		{"removed cordon, which someone else had set", func(s *story) {
			// A forged annotation credits noderoll with the owner's cordon.
			_ = s.SetMarks(s.t.Context(), s.Node("workers-3").NodeRef, fleet.Cordon)
			s.say(rollout.Approve)
		}},
		{"someone else had suspended Launch", func(s *story) {
			s.reach(rollout.Draining)
			s.Change(workers, func(g *sim.Group) { g.Suspended = append(g.Suspended, fleet.ProcessLaunch) })
			s.forge(onProcess(rollout.ResumeProcess, workers, fleet.ProcessLaunch))
		}},
		{"AZRebalance suspended, which is not shown as owed", func(s *story) { s.forget(func(a *rollout.Account) { a.Suspended = nil }) }},
		{"a maximum of 4 in place of 3, which is not shown", func(s *story) { s.forget(func(a *rollout.Account) { a.RaisedMax = nil }) }},
		{"1 larger, and shows a surplus of 0", func(s *story) { s.forget(func(a *rollout.Account) { a.Surplus = 0 }) }},
		{"a warm pool of", func(s *story) {
			s.Change(workers, func(g *sim.Group) {
				g.WarmPool, g.Pool = true, fleet.PoolSettings{MinSize: 1, State: "Stopped", Reuse: true}
			})
			s.forget(func(a *rollout.Account) { a.Pool = nil })
		}},
		{"although it is safe", func(s *story) {
			s.lens = func(snapshot *fleet.Snapshot) { snapshot.Groups[0].Zones = threeZones[:1] }
			s.say(rollout.Approve)
			s.untilState(rollout.Succeeded)
		}},
		{"the zones are more than one apart", func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.NextZones = []string{sim.ZoneB} })
			s.reach(rollout.Draining)
			s.forge(onProcess(rollout.ResumeProcess, workers, fleet.ProcessRebalance))
		}},
		{"pulled desired capacity down", func(s *story) { s.overwrite(resizing(rollout.SetMax, 3, 2)) }},
		{"and its owner set 5", func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.Max = 5 })
			s.overwrite(resizing(rollout.SetMax, 5, 4))
		}},
	},
	promise.Crashes: {
		{"repeated blindly", func(s *story) {
			s.instead(rollout.Terminate, func(a rollout.Action) error {
				_ = s.honestly(a)
				return s.honestly(a)
			})
			s.say(rollout.Approve)
		}},
		{"of which noderoll had added 0", func(s *story) {
			s.reach(rollout.Departing)
			a := s.doing("workers-1", rollout.Terminate)
			a.Decrement = true
			s.instead(rollout.Terminate, func(a rollout.Action) error { return s.checker.Terminate(s.t.Context(), a.InstanceID, true) })
			s.forge(a)
		}},
		{"an instance too many", func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.Max = 5 })
			s.overwrite(resizing(rollout.RaiseDesired, 3, 4))
			s.forge(resizing(rollout.LowerDesired, 4, 3))
		}},
		{"overwrote a desired capacity of 3", func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.Max = 5 })
			s.overwrite(resizing(rollout.RaiseDesired, 4, 5))
		}},
		{"opened a node to new pods", func(s *story) { s.reach(rollout.Departing); s.forge(s.marking("workers-1", 0)) }},
		{"was lost", func(s *story) {
			s.reach(rollout.Proving)
			s.node("workers-3").Step = rollout.Replaced
		}},
	},
	promise.Audit: {
		{"the call is not in the audit log", func(s *story) { s.unlog("instance.enter_standby.intent") }},
		{"went from draining to verifying with no event", func(s *story) { s.unlog("node.verifying") }},
		{"and the audit log has it as running", func(s *story) { s.unlog("rollout.succeeded") }},
		{"will never have the result", func(s *story) {
			s.crash = func(nth int) (before, after bool) { return false, nth == 1 }
			s.unlog("group.suspend.uncertain")
		}},
		{"does not say who, when, what and why", func(s *story) {
			s.editEvents(func(e *audit.Event) bool { e.Reason = ""; return true })
			s.say(rollout.Approve)
		}},
		{"which is not what happened", func(s *story) {
			s.instead(rollout.EvictPod, func(a rollout.Action) error { return fleet.Refusedf("but it was: %w", s.honestly(a)) })
			s.say(rollout.Approve)
		}},
	},
}
