package rollout_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// The cases of what outlives a node's pods.

func TestCaseConnections(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		given       func(*story)
		says        string
		least, most time.Duration
	}{
		"deregistration takes two minutes": {
			func(*story) {}, "shop-web is letting its connections finish", sim.ServiceDraining, sim.ServiceDraining + time.Minute,
		},
		"another balancer takes longer than the policy's delay": {
			func(s *story) { s.AddBalancer(sim.Balancer{Name: edge, Draining: 20 * time.Minute}) },
			"is letting its connections finish", 20 * time.Minute, 21 * time.Minute,
		},
		"a balancer never lets go": {
			func(s *story) { s.AddBalancer(sim.Balancer{Name: "by-hand", IgnoresExclusion: true}) },
			"by-hand still has it as a target", 5 * time.Minute, 6 * time.Minute,
		},
		"targets cannot be read": {
			func(s *story) {
				s.Inject(sim.Fault{Call: sim.ReadRegistrations, Code: "AccessDenied", Message: "not authorized"})
			},
			"given 5m", 5 * time.Minute, 6 * time.Minute,
		},
		"every other read of them fails": {
			func(s *story) {
				s.AddBalancer(sim.Balancer{Name: edge, Draining: 20 * time.Minute})
				s.Inject(sim.Fault{Call: sim.ReadRegistrations, Every: 2})
			},
			"is letting its connections finish", 20 * time.Minute, 21 * time.Minute,
		},
	} {
		scenario(t, name, func(t *testing.T) {
			s := newStory(t, oneNode)
			s.Deployment("shop/web", 1, sim.Pods{})
			s.Service("shop/web", false)
			c.given(s)
			s.roll(sim.Image{})
			excluded := s.untilExcluded("workers-1")
			s.until("a wait that says "+c.says, func() bool {
				return slices.ContainsFunc(s.r.Waits, func(w rollout.Wait) bool { return w.Code == "connections" && strings.Contains(w.Cause, c.says) })
			})
			s.endsAs(rollout.Succeeded)
			s.expectBetween("it was terminated", s.firstWrite(sim.Terminate).Sub(excluded), c.least, c.most)
		})
	}
	scenario(t, "a node stays in the balancer while a pod needs it", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Deployment("edge/proxy", 2, sim.Pods{Start: 3 * time.Minute})
		s.Service("edge/proxy", true)
		s.roll(sim.Image{})
		s.untilExcluded("workers-1")
		s.expectWrites(2, sim.Evict)
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "an abort lets them go from a replacement too", func(t *testing.T) {
		s := small(t)
		s.Service("shop/web", false)
		s.untilStep("workers-1", rollout.Proving)
		s.say(rollout.Pause)
		s.runFor(5 * time.Minute)
		s.say(rollout.Abort)
		excluded := s.untilExcluded("workers-4")
		s.endsAs(rollout.Aborted)
		s.expectBetween("it was terminated", s.firstWrite(sim.Terminate).Sub(excluded), sim.ServiceDraining, sim.ServiceDraining+time.Minute)
	})
}

func TestCaseVolumeDetach(t *testing.T) {
	t.Parallel()
	// A pod that was never ready is not waited for, so only its volume is.
	begin := func(t *testing.T, detach time.Duration, crashing bool) (s *story, gone time.Time) {
		s = storyIn(t, sim.New(sim.Options{Timing: sim.Timing{Detach: detach}}))
		s.AddGroup(oneNode)
		s.StatefulSet("shop/db", 1, sim.Pods{Storage: sim.ZonalVolume, Crashing: crashing})
		s.roll(sim.Image{})
		s.until("the pod has gone", func() bool { return s.Pods("shop/db")[0].Node != "workers-1" })
		return s, s.Now()
	}
	scenario(t, "30 seconds after its pod", func(t *testing.T) {
		s, gone := begin(t, 30*time.Second, true)
		s.expectWait("volume_attached", "pv-shop-db-0", "workers-1")
		s.endsAs(rollout.Succeeded)
		s.expectBetween("it was terminated", s.firstWrite(sim.Terminate).Sub(gone), 30*time.Second, 35*time.Second)
	})
	scenario(t, "and the successor needs it to start", func(t *testing.T) {
		s, gone := begin(t, 30*time.Second, false)
		s.endsAs(rollout.Succeeded)
		s.expectBetween("it was terminated", s.firstWrite(sim.Terminate).Sub(gone), 40*time.Second, 45*time.Second)
	})
	scenario(t, "never", func(t *testing.T) {
		s, gone := begin(t, sim.Forever, true)
		s.endsWithHarm(rollout.Succeeded, "volume stranded: data-db-0")
		s.expectBetween("it was terminated", s.firstWrite(sim.Terminate).Sub(gone), 10*time.Minute, 11*time.Minute)
	})
}
