package rollout_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// takeOffer runs until a node's obstacle offers an override, and takes it up. On the
// way it checks what is the same for every override.
func (s *story) takeOffer(node, code string, lift rollout.Lift) {
	s.t.Helper()
	var o rollout.Obstacle
	s.until("an offer to override "+code, func() bool {
		obstacles := s.r.Obstacles(s.node(node))
		i := slices.IndexFunc(obstacles, func(o rollout.Obstacle) bool { return o.Code == code && o.Override.Lift != "" })
		if i >= 0 {
			o = obstacles[i]
		}
		return i >= 0
	})
	if o.Override.Lift != lift || o.Override.Effect == "" {
		s.t.Fatalf("%s offers %+v, want to lift %s", code, o.Override, lift)
	}
	c := s.on(node, rollout.Override)
	c.Code, c.Subject = code, o.Subject
	unexplained, misdirected := c, c
	unexplained.Reason, misdirected.Subject = " \t", o.Subject+"0"
	s.expectRefusal(unexplained, "reason")
	s.expectRefusal(misdirected, "shows no")
	s.expectAudited(c, node, o.Subject, o.Override.Effect)
	s.expectHarmlessRepeat(c)
}

// Each story gives both nodes the same trouble, and overrides it on the first alone.
func TestAnOverrideLiftsOneSafeguardOfOneNode(t *testing.T) {
	t.Parallel()
	budgeted := func(replicas int, budgets ...sim.Budget) func(*story, string, sim.Pods) {
		return func(s *story, app string, pods sim.Pods) {
			s.Deployment(app, replicas, pods)
			for i, b := range budgets {
				b.App = path.Base(app)
				s.Budget(fmt.Sprint(app, i), b)
			}
		}
	}
	for name, c := range map[string]struct {
		given            func(s *story, app string, pods sim.Pods)
		code             string
		lift             rollout.Lift
		evicted, deleted int
		harm             []string
	}{
		"scale-in protection": {
			given: func(s *story, _ string, pods sim.Pods) { s.Protect(pods.On[0], true) },
			code:  "protected", lift: rollout.LiftProtection,
		},
		"a node that is not Ready": {
			given: func(s *story, app string, pods sim.Pods) { s.BarePod(app, pods); s.SetReady(pods.On[0], false) },
			code:  "node_not_ready", lift: rollout.LiftNode, harm: []string{"pod killed: shop/first"},
		},
		"no room": {
			given: func(s *story, app string, pods sim.Pods) {
				pods.CPU = 3000
				s.Deployment(app, 1, pods)
				s.shrinkTo(2000)
			},
			code: "no_room", lift: rollout.LiftRoom, evicted: 1, harm: []string{"pod unschedulable: shop/first-2"},
		},
		"a local volume": {
			given: func(s *story, app string, pods sim.Pods) { pods.Storage = sim.LocalVolume; s.StatefulSet(app, 1, pods) },
			code:  "local_volume", lift: rollout.LiftVolume, evicted: 1, harm: []string{"pod unschedulable: shop/first-0"},
		},
		"emptyDir data": {
			given: func(s *story, app string, pods sim.Pods) { pods.EmptyDir = "cache"; s.Deployment(app, 1, pods) },
			code:  "empty_dir", lift: rollout.LiftScratch, evicted: 1,
		},
		"a bare pod": {given: (*story).BarePod, code: "bare_pod", lift: rollout.LiftCompletion, evicted: 1},
		"a Job":      {given: (*story).Job, code: "runs_to_end", lift: rollout.LiftCompletion, evicted: 1},
		"a plea not to be disrupted": {
			given: func(s *story, app string, pods sim.Pods) { pods.DoNotDisrupt = true; s.Deployment(app, 1, pods) },
			code:  "runs_to_end", lift: rollout.LiftCompletion, evicted: 1,
		},
		"a tight budget": {given: budgeted(1, sim.Budget{MinAvailable: 1}), code: "tight_budget", lift: rollout.LiftBudget, deleted: 1},
		"two budgets": {
			given: budgeted(1, sim.Budget{MaxUnavailable: 1}, sim.Budget{MaxUnavailable: 1}),
			code:  "two_budgets", lift: rollout.LiftBudget, deleted: 1,
		},
		"a webhook": {
			given: func(s *story, app string, pods sim.Pods) { s.Deployment(app, 1, pods); s.Webhook(app, sim.Always) },
			code:  "eviction_refused", lift: rollout.LiftBudget, deleted: 1,
		},
		"a finalizer": {
			given: func(s *story, app string, pods sim.Pods) {
				pods.Finalizer = "example.com/backup"
				s.Deployment(app, 1, pods)
			},
			code: "stuck_terminating", lift: rollout.LiftPod, evicted: 1, harm: []string{"pod killed: shop/first-1"},
		},
	} {
		scenario(t, name, func(t *testing.T) {
			s := newStory(t)
			s.policy.KeepEmptyDirData, s.policy.DrainTimeout, s.policy.BlockedTimeout = true, rollout.Duration(4*time.Minute), rollout.Duration(4*time.Minute)
			c.given(s, "shop/first", sim.Pods{On: onFirst})
			c.given(s, "shop/second", sim.Pods{On: onSecond})
			s.roll(sim.Image{})
			s.takeOffer("workers-1", c.code, c.lift)
			s.endsWithHarm(rollout.Partial, c.harm...)
			expectEqual(s, "the terminations", s.terminations(), onFirst)
			s.expectBlocker("workers-2", c.code)
			evictions := slices.DeleteFunc(s.Writes(sim.Evict), func(w sim.Write) bool { return !w.Applied || !strings.HasPrefix(w.Subject, "shop/first") })
			expectEqual(s, "the evictions", len(evictions), c.evicted)
			s.expectWrites(c.deleted, sim.DeletePod)
		})
	}
}

func TestAnOverrideCoversOnlyTheNamedPod(t *testing.T) {
	t.Parallel()
	scenario(t, "not its neighbour", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Deployment("shop/cart", 2, sim.Pods{DoNotDisrupt: true})
		s.roll(sim.Image{})
		s.takeOffer("workers-1", "runs_to_end", rollout.LiftCompletion)
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "runs_to_end", "pod shop/cart-2")
		s.expectWrites(1, sim.Evict)
	})
	scenario(t, "not its namesake", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.StatefulSet("shop/db", 1, sim.Pods{})
		s.Budget("shop/db", sim.Budget{MinAvailable: 1})
		s.roll(sim.Image{})
		s.takeOffer("workers-1", "tight_budget", rollout.LiftBudget)
		s.Scale("shop/db", 0)
		s.Advance(time.Minute)
		s.Scale("shop/db", 1)
		s.Advance(time.Minute)
		s.runFor(10 * time.Minute)
		s.expectWrites(0, sim.DeletePod)
		s.takeOffer("workers-1", "tight_budget", rollout.LiftBudget)
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "not its other safeguards", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.BarePod("shop/debug", sim.Pods{})
		s.Budget("shop/debug", sim.Budget{MinAvailable: 1})
		s.roll(sim.Image{})
		s.takeOffer("workers-1", "bare_pod", rollout.LiftCompletion)
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "tight_budget")
		s.expectWrites(0)
	})
	scenario(t, "not a pod that comes to a node about to end under it", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Deployment("shop/web", 1, sim.Pods{Finalizer: "example.com/backup"})
		s.LagCache(5 * time.Second)
		s.roll(sim.Image{})
		s.takeOffer("workers-1", "stuck_terminating", rollout.LiftPod)
		s.BarePod("shop/debug", sim.Pods{On: onFirst, Tolerations: sim.TolerateAll()})
		s.endsAs(rollout.Partial)
		s.expectWrites(0, sim.Terminate)
	})
	scenario(t, "not in the next rollout", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.BarePod("shop/debug", sim.Pods{})
		s.roll(sim.Image{})
		s.takeOffer("workers-1", "bare_pod", rollout.LiftCompletion)
		s.say(rollout.Abort)
		s.plan()
		s.say(rollout.Approve)
		s.endsAs(rollout.Partial)
		s.expectWrites(0)
	})
	scenario(t, "not its data", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.policy.KeepEmptyDirData = true
		s.Deployment("shop/web", 1, sim.Pods{DoNotDisrupt: true, EmptyDir: "cache"})
		s.roll(sim.Image{})
		s.takeOffer("workers-1", "runs_to_end", rollout.LiftCompletion)
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "empty_dir")
	})
}
