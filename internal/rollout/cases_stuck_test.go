package rollout_test

import (
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// The cases of nodes that will not empty.

func TestCaseStuckTerminating(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T, pods sim.Pods) *story {
		s := newStory(t, oneNode)
		s.Deployment("shop/web", 1, pods)
		s.roll(sim.Image{})
		s.untilEvictions(1)
		return s
	}
	finalizer := sim.Pods{Finalizer: "example.com/backup"}
	for name, c := range map[string]struct {
		pods        sim.Pods
		kubeletDies bool
		says        string
	}{
		"the kubelet dies in mid-drain": {kubeletDies: true, says: "its node is not Ready"},
		"a finalizer never clears":      {pods: finalizer, says: "finalizer example.com/backup"},
		"a container cannot be killed":  {pods: sim.Pods{Stop: sim.Forever}, says: "kubelet has not confirmed"},
	} {
		stuck := func(t *testing.T) *story {
			s := begin(t, c.pods)
			s.SetReady("workers-1", !c.kubeletDies)
			expectEqual(s, "the offer", s.expectWait("stuck_terminating", "pod shop/web-1", c.says).Override.Lift, rollout.LiftPod)
			expectEqual(s, "it needs attention", s.r.NeedsAttention(), true)
			return s
		}
		scenario(t, name+", and nobody answers", func(t *testing.T) {
			s := stuck(t)
			s.endsAs(rollout.Partial)
			s.expectBlocker("workers-1", "stuck_terminating", c.says)
			s.expectWrites(0, sim.Terminate, sim.DeletePod)
		})
		scenario(t, name+", and a person overrides", func(t *testing.T) {
			s := stuck(t)
			if c.kubeletDies {
				s.override("workers-1", "node_not_ready")
			} else {
				s.override("workers-1", "stuck_terminating")
			}
			s.endsWithHarm(rollout.Succeeded, "pod killed: shop/web-1")
		})
	}
	scenario(t, "the finalizer clears after all", func(t *testing.T) {
		s := begin(t, finalizer)
		s.untilWait("stuck_terminating")
		s.ClearFinalizers("shop/web")
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "a long grace period is not being stuck", func(t *testing.T) {
		s := begin(t, sim.Pods{Stop: 20 * time.Minute})
		s.throughout("no override is offered", func() bool {
			return !slices.ContainsFunc(s.r.Waits, func(w rollout.Wait) bool { return w.Override.Lift != "" })
		})
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "an override does not let the next replica of a StatefulSet go", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.StatefulSet("shop/db", 3, sim.Pods{Finalizer: "example.com/backup", Storage: sim.ZonalVolume})
		s.Budget("shop/db", sim.Budget{MaxUnavailable: 1})
		s.roll(sim.Image{})
		s.takeOffer("workers-1", "stuck_terminating", rollout.LiftPod)
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "budget", "pod shop/db-1")
		s.expectLowestReady("shop/db", 2)
	})
}

func TestCaseToleratesCordon(t *testing.T) {
	t.Parallel()
	tolerant := sim.Pods{CPU: 1000, Tolerations: sim.TolerateAll()}
	for kind, add := range map[string]func(*sim.World, string, int, sim.Pods){
		fleet.KindDeployment: (*sim.World).Deployment, fleet.KindStatefulSet: (*sim.World).StatefulSet,
	} {
		scenario(t, "the pod of a "+kind+" comes back", func(t *testing.T) {
			// The new node has room. The old one has so much more that the scheduler favours it.
			s := newStory(t, sim.Group{Name: workers, Desired: 1, Machine: sim.Machine{CPU: 16000}})
			add(s.World, "shop/app", 1, tolerant)
			s.shrinkTo(2000)
			s.roll(sim.Image{})
			s.expectWarning("tolerates_cordon", kind+" shop/app tolerates the cordon")
			s.untilStep("workers-1", rollout.Held)
			s.expectBlocker("workers-1", "came_back", "Remove the toleration")
			s.endsAs(rollout.Partial)
			s.expectInService("workers-1")
			s.expectWrites(1, sim.Evict)
		})
	}
	scenario(t, "it goes to and fro between two cordoned nodes", func(t *testing.T) {
		roomy := sim.Machine{CPU: 16000}
		s := newStory(t, sim.Group{Name: workers, Desired: 1, Machine: roomy}, sim.Group{Name: "others", Desired: 1, Machine: roomy})
		s.Deployment("shop/app", 1, tolerant)
		for _, group := range []string{workers, "others"} {
			// A task keeps each node from going.
			s.Job("shop/"+group, sim.Pods{On: []string{group + "-1"}, RunsFor: 10 * time.Minute})
			s.Change(group, func(g *sim.Group) { g.CPU = 2000 })
		}
		s.roll(sim.Image{})
		s.untilWrite(sim.Evict)
		// Each move is over before noderoll looks again.
		for range 10 {
			s.Advance(15 * time.Second)
			s.step()
		}
		s.expectWrites(2, sim.Evict)
		s.expectBlocker("workers-1", "came_back", "Remove the toleration")
	})
	scenario(t, "it goes to the new node", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Deployment("shop/app", 1, tolerant)
		s.roll(sim.Image{})
		s.expectWarning("tolerates_cordon")
		s.endsAs(rollout.Succeeded)
		s.expectWrites(1, sim.Evict)
	})
}

func TestCaseAlreadyBroken(t *testing.T) {
	t.Parallel()
	notReady := func(t *testing.T) *story {
		s := newStory(t)
		s.DaemonSet("kube-system/agent", sim.Pods{Crashing: true})
		s.Deployment("shop/web", 1, sim.Pods{On: onFirst})
		s.SetReady("workers-1", false)
		s.roll(sim.Image{})
		s.expectWarning("broken_daemonset", "DaemonSet kube-system/agent")
		expectEqual(s, "the offer", s.expectBlocker("workers-1", "node_not_ready", "not Ready").Override.Lift, rollout.LiftNode)
		return s
	}
	scenario(t, "nobody answers", func(t *testing.T) { notReady(t).endsWithout("workers-1") })
	scenario(t, "a person overrides", func(t *testing.T) {
		s := notReady(t)
		s.override("workers-1", "node_not_ready")
		id := s.node("workers-1").InstanceID
		s.endsWithHarm(rollout.Succeeded, "pod killed: shop/web-1")
		if slices.ContainsFunc(s.Writes(sim.EnterStandby), func(w sim.Write) bool { return w.Subject == id }) {
			t.Error("workers-1 was put in standby")
		}
		s.expectNothingOwed()
	})
	scenario(t, "its pod uses up the budget that the other node needs", func(t *testing.T) {
		s := newStory(t)
		s.StatefulSet("shop/db", 2, sim.Pods{})
		s.Budget("shop/db", sim.Budget{MaxUnavailable: 1})
		s.SetReady("workers-1", false)
		s.roll(sim.Image{})
		s.override("workers-1", "node_not_ready")
		s.endsWithHarm(rollout.Succeeded, "pod killed: shop/db-0")
		s.expectLowestReady("shop/db", 1)
	})
	scenario(t, "it recovers", func(t *testing.T) {
		s := notReady(t)
		s.runFor(3 * time.Minute)
		s.SetReady("workers-1", true)
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "it recovers after the override, and is drained after all", func(t *testing.T) {
		s := notReady(t)
		s.override("workers-1", "node_not_ready")
		s.runFor(30 * time.Second)
		s.SetReady("workers-1", true)
		s.endsAs(rollout.Succeeded)
		s.expectWrites(1, sim.Evict)
	})
	scenario(t, "a broken DaemonSet does not excuse a sound one", func(t *testing.T) {
		s := newStory(t)
		s.DaemonSet("kube-system/agent", sim.Pods{Crashing: true})
		s.DaemonSet("kube-system/cni", sim.Pods{})
		s.roll(sim.Image{BreaksDaemonSets: true})
		s.expectPause("has no ready pod of DaemonSet kube-system/cni")
	})
	scenario(t, "nor does the last node of a group whose skipped nodes run it", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Max: 4, Desired: 2})
		s.DaemonSet("kube-system/cni", sim.Pods{})
		s.Publish(workers, sim.Image{BreaksDaemonSets: true})
		s.Resize(workers, 3)
		s.Advance(5 * time.Minute)
		s.roll(sim.Image{BreaksDaemonSets: true})
		s.skip("workers-1")
		s.skip("workers-2")
		s.expectPause("kube-system/cni")
	})
	scenario(t, "nor do skipped nodes on which it crashes", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Desired: 3})
		s.DaemonSet("kube-system/cni", sim.Pods{})
		s.Crash("kube-system/cni", 2)
		s.roll(sim.Image{BreaksDaemonSets: true})
		s.skip("workers-1")
		s.skip("workers-2")
		s.expectPause("kube-system/cni")
	})
	scenario(t, "nor do dead nodes excuse one", func(t *testing.T) {
		s := newStory(t, sim.Group{Name: workers, Desired: 3})
		s.DaemonSet("kube-system/cni", sim.Pods{})
		s.Deployment("shop/web", 2, sim.Pods{On: onFirst})
		s.SetReady("workers-2", false)
		s.SetReady("workers-3", false)
		s.roll(sim.Image{BreaksDaemonSets: true})
		s.expectPause("kube-system/cni")
	})
}
