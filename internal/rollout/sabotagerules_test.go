package rollout_test

import (
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/promise"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// foulsOnRules break the further rules, and liveness.
var foulsOnRules = map[promise.Promise][]foul{
	promise.Deadlines: {
		{"has no deadline", func(s *story) { s.editWaits(func(w *rollout.Wait) { w.Deadline = time.Time{} }) }},
		{"is not overdue", func(s *story) {
			s.editWaits(func(w *rollout.Wait) { w.Since, w.Deadline = w.Since.Add(-time.Hour), w.Deadline.Add(-time.Hour) })
		}},
		{"no event has asked", func(s *story) { s.editWaits(func(w *rollout.Wait) { w.Overdue = true }) }},
	},
	promise.Extra: {{"3 extra instances", func(s *story) {
		s.Change(workers, func(g *sim.Group) { g.Max = 9 })
		s.overwrite(resizing(rollout.RaiseDesired, 3, 5))
	}}},
	promise.Patience: {{"a local volume that nobody has given up", func(s *story) {
		s.StatefulSet("shop/db", 1, sim.Pods{On: []string{"workers-1"}, Storage: sim.LocalVolume})
		s.Scale("shop/db", 0)
		s.lens = func(snapshot *fleet.Snapshot) {
			for _, node := range snapshot.Nodes {
				node.LocalVolumes = nil
			}
		}
		s.say(rollout.Approve)
	}}, {"left to finish", func(s *story) {
		s.Job("batch/long", sim.Pods{On: []string{"workers-1"}})
		s.reach(rollout.Draining)
		s.forge(s.removing("workers-1", "batch/long", 0, rollout.EvictPod))
	}}},
	promise.Release: {{"connections cut", func(s *story) {
		s.Service("shop/web", false)
		s.lens = func(snapshot *fleet.Snapshot) { snapshot.Services = nil }
		s.say(rollout.Approve)
	}}},
	promise.Liveness: {
		{"is held for protected, which is not true", func(s *story) {
			s.lens = func(snapshot *fleet.Snapshot) { snapshot.Groups[0].Instances[0].Protected = true }
			s.calmly()
		}},
		{"is held for no_room, which is not true", func(s *story) {
			s.lens = func(snapshot *fleet.Snapshot) {
				for _, node := range snapshot.Nodes {
					node.Allocatable.MilliCPU = 1000
				}
			}
			s.calmly()
		}},
		{"the new nodes of [workers] are well", func(s *story) {
			s.lens = func(snapshot *fleet.Snapshot) {
				snapshot.Nodes = slices.DeleteFunc(snapshot.Nodes, func(n *fleet.Node) bool { return strings.HasSuffix(n.Name, "-4") })
			}
			s.calmly()
		}},
		{"asks for room in group workers", func(s *story) {
			s.say(rollout.Approve)
			s.untilStep("workers-1", rollout.Proving)
			s.checker.CheckOutgrown(s.r.ID, workers)
		}},
		{"is still running", func(s *story) {
			s.lens = func(snapshot *fleet.Snapshot) { snapshot.GroupsFresh = s.r.State != rollout.Running }
			s.calmly()
		}},
	},
}
