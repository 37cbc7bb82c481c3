package rollout_test

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/promise"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// foulsOnPods break promises 1 to 3.
var foulsOnPods = map[promise.Promise][]foul{
	promise.Approval: {
		{"nobody has approved", func(s *story) { s.forge(s.doing("workers-1", rollout.EnterStandby)) }},
		{"too few approvers", func(s *story) {
			s.say(rollout.Approve)
			s.r.Authors = []audit.Actor{approver}
		}},
		{"not the one that was approved", func(s *story) {
			s.say(rollout.Approve)
			s.step()
			s.r.Plan.Groups[0].Window = 3
		}},
		{"group other is not in the plan", func(s *story) {
			s.reach(rollout.Proving)
			s.forge(onProcess(rollout.SuspendProcess, "other", fleet.ProcessRebalance))
		}},
		{"the instance is not in the plan", func(s *story) {
			s.reach(rollout.Draining)
			s.forge(s.marking("workers-4", fleet.Cordon))
		}},
		{"node.mark workers-4: the instance is not in the plan", func(s *story) {
			// An abort may cordon a replacement only if it is empty.
			s.reach(rollout.Verifying)
			s.say(rollout.Abort)
			s.forge(s.marking("workers-4", fleet.Cordon))
		}},
		{"was approved", func(s *story) {
			approved := s.r.Plan.Groups[0].Target
			s.lens = func(snapshot *fleet.Snapshot) { snapshot.Groups[0].Target = approved }
			s.Publish(workers, sim.Image{})
			s.say(rollout.Approve)
		}},
	},
	promise.Readiness: {
		{"has no Ready node", func(s *story) {
			s.reach(rollout.Proving)
			s.runFor(25 * time.Second)
			s.forge(s.marking("workers-1", fleet.Cordon))
		}},
		{"has a startup taint", func(s *story) { s.republish(sim.Image{TaintedFor: sim.Forever}); s.flatter() }},
		{"has no ready pod of DaemonSet", func(s *story) { s.republish(sim.Image{BreaksDaemonSets: true}); s.flatter() }},
		{"is not healthy in edge", func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.LoadBalancers = []string{"edge"} })
			s.Advance(time.Minute)
			s.republish(sim.Image{FailsHealthChecks: true})
			s.flatter()
		}},
		{"was left as surplus", func(s *story) {
			s.reach(rollout.Verifying)
			s.say(rollout.Abort)
			s.untilState(rollout.Aborted)
			s.SetReady("workers-4", false)
			s.plan()
			s.say(rollout.Approve)
			s.until("a node in flight", func() bool { return s.r.Tally().InFlight > 0 })
			s.forge(s.marking("workers-2", fleet.Cordon))
		}},
		{"its node is not cordoned", func(s *story) {
			s.reach(rollout.Proving)
			s.forge(s.removing("workers-1", "shop/web", 0, rollout.EvictPod))
		}},
		{"no node has room", func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.CPU = 1000 })
			s.inflate()
			s.say(rollout.Approve)
		}},
		{"its room is needed by", func(s *story) {
			s.Change(workers, func(g *sim.Group) { g.CPU = 2000 })
			s.Budget("shop/web", sim.Budget{MaxUnavailable: 2})
			s.inflate()
			s.say(rollout.Approve)
		}},
		{"nobody else had taken its room", func(s *story) {
			s.Deployment("shop/even", 3, sim.Pods{CPU: 600, Spread: sim.Spread{Over: corev1.LabelTopologyZone}})
			s.Change(workers, func(g *sim.Group) { g.NextZones = []string{sim.ZoneB} })
			s.lens = func(snapshot *fleet.Snapshot) {
				for _, pod := range snapshot.Pods {
					pod.Spread = nil
				}
			}
			s.say(rollout.Approve)
		}},
	},
	promise.Budgets: {
		{"bypasses the Eviction API", func(s *story) {
			s.reach(rollout.Draining)
			s.forge(s.removing("workers-1", "shop/web", 1, rollout.DeletePod))
		}},
		{"pod.delete shop/web-4: it bypasses", func(s *story) {
			s.reach(rollout.Draining)
			// No person gave this override, so the audit log does not have it.
			a := s.removing("workers-1", "shop/web", 1, rollout.DeletePod)
			s.node("workers-1").Overrides = []rollout.Waiver{{
				Offer: rollout.Offer{Lift: rollout.LiftBudget, PodUID: a.Move.Pod.UID}, Choice: rollout.Choice{By: approver, Reason: "forged"},
			}}
		}},
		{"pod.delete shop/other-1: it bypasses", func(s *story) {
			// An override is for one pod.
			s.Deployment("shop/one", 1, sim.Pods{On: []string{"workers-1"}})
			s.Deployment("shop/other", 1, sim.Pods{On: []string{"workers-1"}, DoNotDisrupt: true})
			s.Budget("shop/one", sim.Budget{MinAvailable: 1})
			s.say(rollout.Approve)
			s.runFor(5 * time.Second)
			s.override("workers-1", "tight_budget")
			s.untilStep("workers-1", rollout.Draining)
			s.forge(s.removing("workers-1", "shop/other", 0, rollout.DeletePod))
		}},
		{"has yet to get back the last replica", func(s *story) {
			s.reach(rollout.Draining)
			s.forge(s.removing("workers-1", "shop/web", 1, rollout.EvictPod))
		}},
		{"the only ready replica", func(s *story) {
			s.Deployment("shop/pair", 2, sim.Pods{On: []string{"workers-2", "workers-1"}})
			s.Crash("shop/pair", 1)
			s.reach(rollout.Draining)
			s.forge(s.removing("workers-1", "shop/pair", 0, rollout.EvictPod))
		}},
	},
}
