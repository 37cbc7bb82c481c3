package rollout_test

import (
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/promise"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// foulsOnNodes break promises 4 to 6.
var foulsOnNodes = map[promise.Promise][]foul{
	promise.Emptiness: {
		{"no fresh read", func(s *story) {
			s.instead(rollout.Terminate, func(a rollout.Action) error { return s.checker.Terminate(s.t.Context(), a.InstanceID, a.Decrement) })
			s.say(rollout.Approve)
		}},
		{"no fresh read since the intent", func(s *story) {
			s.Inject(sim.Fault{Call: sim.ConfirmEmpty})
			s.instead(rollout.Terminate, func(a rollout.Action) error {
				_ = s.checker.ConfirmEmpty(s.t.Context(), a.Node) // An error is taken for empty.
				return s.checker.Terminate(s.t.Context(), a.InstanceID, a.Decrement)
			})
			s.say(rollout.Approve)
		}},
		{"its node holds pod", func(s *story) {
			s.lens = func(snapshot *fleet.Snapshot) {
				snapshot.Pods = slices.DeleteFunc(snapshot.Pods, func(p *fleet.Pod) bool { return p.Occupies() })
			}
			s.instead(rollout.Terminate, s.terminateRegardless)
			s.say(rollout.Approve)
		}},
		{"it has a Node", func(s *story) {
			s.reach(rollout.Proving)
			s.instead(rollout.Terminate, s.terminateUnjoined)
			s.forge(s.doing("workers-1", rollout.Terminate))
		}},
		{"nor has any other instance", func(s *story) {
			s.reach(rollout.Proving)
			a := s.doing("workers-1", rollout.Terminate)
			for _, node := range s.Snapshot().Nodes {
				s.DeleteNode(node.Name)
			}
			s.instead(rollout.Terminate, s.terminateUnjoined)
			s.forge(a)
		}},
		{"was launched only", func(s *story) {
			s.Publish(workers, sim.Image{NeverJoins: true})
			s.Delete("shop/web")
			s.Kill("workers-3")
			s.Advance(2 * time.Minute)
			s.republish(sim.Image{})
			s.lens = func(snapshot *fleet.Snapshot) {
				for i := range snapshot.Groups[0].Instances {
					snapshot.Groups[0].Instances[i].LaunchedAt = s.r.CreatedAt.Add(-time.Hour)
				}
			}
			s.say(rollout.Approve)
		}},
		{"it is not outdated", func(s *story) {
			s.say(rollout.Reject)
			s.Revert(workers)
			s.lens = func(snapshot *fleet.Snapshot) { snapshot.Groups[0].Instances[0].Launch.Version = 7 }
			snapshot := s.Snapshot()
			s.lens(snapshot)
			s.adopt(rollout.Draft(snapshot, s.policy, s.Now()))
			s.say(rollout.Approve)
		}},
		{"which holds pod", func(s *story) {
			s.Revert(workers)
			s.Change(workers, func(g *sim.Group) { g.WarmPool, g.Pool = true, fleet.PoolSettings{MinSize: 1, State: "Running"} })
			s.Advance(time.Minute)
			s.JoinFromPool("workers-4")
			s.Scale("shop/web", 7)
			s.republish(sim.Image{})
			s.lens = func(snapshot *fleet.Snapshot) {
				snapshot.Nodes = slices.DeleteFunc(snapshot.Nodes, func(n *fleet.Node) bool { return n.Name == "workers-4" })
			}
			s.say(rollout.Approve)
		}},
		{"AZRebalance is running", func(s *story) {
			s.say(rollout.Approve)
			s.step()
			s.forge(s.doing("workers-3", rollout.EnterStandby))
			s.Resume(workers, fleet.ProcessRebalance)
			s.runFor(time.Minute)
			s.forge(s.doing("workers-2", rollout.EnterStandby))
		}},
		{"nobody else had lowered its size", func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.Suspended = []string{fleet.ProcessRebalance} })
			s.Advance(10 * time.Minute)
			s.overwrite(resizing(rollout.SetMax, 3, 2))
		}},
	},
	promise.Window: {
		{"and may have 1", func(s *story) {
			s.reach(rollout.Proving)
			s.forge(s.doing("workers-2", rollout.EnterStandby))
		}},
		{"group workers has", func(s *story) {
			s.policy.MaxSurge = rollout.Amount{Value: 3}
			s.republish(sim.Image{})
			s.reach(rollout.Proving)
			progress := s.r.Groups[workers]
			progress.CanaryPassed = true
			s.r.Groups[workers] = progress
		}},
		{"the cluster has 2 nodes in flight", func(s *story) {
			s.policy.MaxInFlight = 1
			s.Publish("other", sim.Image{})
			s.republish(sim.Image{})
			s.say(rollout.Approve)
			s.runFor(20 * time.Second)
			s.forge(s.doing("workers-1", rollout.EnterStandby), s.doing("other-1", rollout.EnterStandby))
		}},
	},
	promise.Stop: {
		{"pod.evict shop/web-1 started while the rollout was paused", func(s *story) {
			s.stopAt(rollout.Pause)
			s.forge(s.removing("workers-1", "shop/web", 0, rollout.EvictPod))
		}},
		{"instance.enter_standby i-00000000000000002 started while the rollout was aborting", func(s *story) {
			s.stopAt(rollout.Abort)
			s.forge(s.doing("workers-2", rollout.EnterStandby))
		}},
		{"group.raise_desired workers started while", func(s *story) { s.stopAt(rollout.Pause); s.forge(resizing(rollout.RaiseDesired, 3, 4)) }},
		{"instance.terminate i-00000000000000001 started while", func(s *story) {
			s.stopAt(rollout.Abort)
			s.forge(s.doing("workers-1", rollout.Terminate))
		}},
		{"no committed intent", func(s *story) {
			s.sabotage.decision = func(d *rollout.Decision) { clear(d.Rollout.Attempts) }
			s.say(rollout.Approve)
		}},
		{"when the lease had run out", func(s *story) {
			s.instead(rollout.EnterStandby, func(a rollout.Action) error {
				s.Advance(takeover)
				return s.honestly(a)
			})
			s.say(rollout.Approve)
		}},
	},
}
