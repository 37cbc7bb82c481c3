package rollout_test

import (
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// The cases of pods that an eviction would harm.

func TestCaseLocalVolume(t *testing.T) {
	t.Parallel()
	local := sim.Pods{On: onFirst, Storage: sim.LocalVolume}
	scenario(t, "in the plan", func(t *testing.T) {
		s := newStory(t)
		s.StatefulSet("shop/db", 1, local)
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "local_volume", "pod shop/db-0", "claim data-db-0", "would be lost")
		s.endsWithout("workers-1")
	})
	scenario(t, "a repeated override gives up one of two", func(t *testing.T) {
		s := newStory(t)
		s.StatefulSet("shop/db", 1, local)
		s.lens = func(snapshot *fleet.Snapshot) {
			for _, pod := range snapshot.Pods {
				pod.Volumes = append(pod.Volumes[:1:1], fleet.Volume{Claim: "logs", Name: "pv-logs", Local: true})
			}
		}
		s.roll(sim.Image{})
		s.runFor(5 * time.Second)
		first := s.expectBlocker("workers-1", "local_volume", "pod shop/db-0 with claim data-db-0")
		for range 2 {
			s.command(rollout.Command{Verb: rollout.Override, InstanceID: first.InstanceID, Code: first.Code, Subject: first.Subject, Reason: "it is a cache"})
			s.runFor(5 * time.Second)
		}
		s.expectBlocker("workers-1", "local_volume", "claim logs")
	})
	scenario(t, "no pod uses it", func(t *testing.T) {
		s := newStory(t)
		s.StatefulSet("shop/db", 1, local)
		s.Scale("shop/db", 0)
		s.Advance(time.Minute)
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "local_volume", "claim shop/data-db-0", "would be lost")
		s.untilStep("workers-2", rollout.Replaced)
		s.expectWrites(1, sim.Terminate)
		s.override("workers-1", "local_volume")
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "its pod would be left to finish", func(t *testing.T) {
		s := newStory(t)
		s.StatefulSet("shop/db", 1, sim.Pods{On: onFirst, Storage: sim.LocalVolume, DoNotDisrupt: true})
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "local_volume", "claim shop/data-db-0")
		s.endsWithout("workers-1")
	})
	scenario(t, "its pod is a Job, which ends", func(t *testing.T) {
		s := newStory(t)
		s.Job("shop/index", sim.Pods{On: onFirst, Storage: sim.LocalVolume, RunsFor: 5 * time.Minute})
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "local_volume", "data-index-1")
		s.endsWithout("workers-1")
	})
	scenario(t, "its pod is deleted, and cannot come back to the cordoned node", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.StatefulSet("shop/db", 1, local)
		s.Cordon("workers-1")
		s.roll(sim.Image{})
		s.Scale("shop/db", 0)
		s.Advance(time.Minute)
		s.Scale("shop/db", 1)
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "local_volume", "data-db-0")
	})
	scenario(t, "it arrives while the replacement boots", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.roll(sim.Image{})
		s.untilStep("workers-1", rollout.Proving)
		s.StatefulSet("shop/db", 1, local)
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "local_volume", "claim data-db-0")
		s.expectWrites(0, sim.Evict, sim.Terminate)
	})
}

func TestCaseBarePod(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T, runsFor time.Duration) *story {
		s := newStory(t)
		s.BarePod("shop/debug", sim.Pods{On: onFirst, RunsFor: runsFor})
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "bare_pod", "pod shop/debug", "no controller")
		return s
	}
	scenario(t, "it runs on", func(t *testing.T) {
		s := begin(t, 0)
		s.endsWithout("workers-1")
		logged := slices.ContainsFunc(s.events, func(e audit.Event) bool { return e.Action == "node.blocked" })
		expectEqual(s, "the blocker is in the audit log", logged, true)
	})
	scenario(t, "it ends", func(t *testing.T) {
		s := begin(t, 10*time.Minute)
		s.endsAs(rollout.Succeeded)
		s.expectWrites(0, sim.Evict)
	})
	scenario(t, "a person overrides", func(t *testing.T) {
		s := begin(t, 0)
		s.override("workers-1", "bare_pod")
		s.endsAs(rollout.Succeeded)
		s.expectWrites(1, sim.Evict)
	})
	scenario(t, "it arrives too late for the cache to show", func(t *testing.T) {
		s := newStory(t, oneNode)
		s.Deployment("shop/web", 1, sim.Pods{})
		s.LagCache(8 * time.Second)
		s.roll(sim.Image{})
		s.untilStep("workers-1", rollout.Verifying)
		s.until("the pod is ready", func() bool { return s.Pods("shop/web")[0].Ready })
		s.BarePod("shop/debug", sim.Pods{On: onFirst, Tolerations: sim.TolerateAll(), RunsFor: 10 * time.Minute})
		s.untilStep("workers-1", rollout.Terminating)
		s.untilWait("bare_pod")
		s.expectWrites(0, sim.Terminate)
		s.endsAs(rollout.Succeeded)
	})
}

// Its namesake in internal/kube reads both annotations into the one field.
func TestCaseDoNotDisrupt(t *testing.T) {
	t.Parallel()
	scenario(t, "such Jobs keep arriving", func(t *testing.T) {
		s := newStory(t)
		s.CronJob("batch/render", 2*time.Minute, sim.Pods{RunsFor: 10 * time.Minute, DoNotDisrupt: true})
		s.Advance(time.Hour)
		s.roll(sim.Image{})
		s.expectWarning("waited_for", "karpenter.sh/do-not-disrupt")
		wait := s.expectWait("runs_to_end", "asks not to be disrupted")
		expectEqual(s, wait.Node+" is cordoned", s.Node(wait.Node).Cordoned(), true)
		s.endsAs(rollout.Succeeded)
		s.expectWrites(0, sim.Evict)
	})
	scenario(t, "a server that never ends", func(t *testing.T) {
		s := newStory(t)
		s.Deployment("shop/game", 1, sim.Pods{On: onFirst, DoNotDisrupt: true})
		s.roll(sim.Image{})
		s.endsAs(rollout.Partial)
		s.expectBlocker("workers-1", "runs_to_end", "pod shop/game-1", "do-not-disrupt", "Remove that annotation")
		s.expectInService("workers-1")
		s.expectWrites(0, sim.Evict)
	})
}

func TestCaseJob(t *testing.T) {
	t.Parallel()
	begin := func(t *testing.T, runsFor time.Duration) (*story, rollout.Wait) {
		s := newStory(t, oneNode)
		s.policy.DrainTimeout = rollout.Duration(20 * time.Minute)
		s.Job("shop/report", sim.Pods{RunsFor: runsFor})
		s.roll(sim.Image{})
		s.expectWarning("waited_for", "Job shop/report", "up to 20m")
		wait := s.expectWait("runs_to_end", "Job shop/report")
		s.expectBetween("the deadline is", wait.Deadline.Sub(wait.Since), 19*time.Minute, 20*time.Minute)
		return s, wait
	}
	scenario(t, "it ends within the limit", func(t *testing.T) {
		s, _ := begin(t, 15*time.Minute)
		s.endsAs(rollout.Succeeded)
		s.expectWrites(0, sim.Evict)
	})
	scenario(t, "it outlasts the limit, and is planned again when it ends", func(t *testing.T) {
		s, wait := begin(t, time.Hour)
		s.untilStep("workers-1", rollout.Returning)
		s.expectBetween("past the deadline it was held", s.Now().Sub(wait.Deadline), 0, 2*time.Second)
		s.endsAs(rollout.Partial)
		s.expectInService("workers-1")
		s.expectWrites(0, sim.Evict)
		early := s.scan(nil).New != nil
		s.Advance(time.Hour)
		expectEqual(s, "a plan while it ran, and after", []bool{early, s.scan(nil).New != nil}, []bool{false, true})
	})
	scenario(t, "a task of another controller", func(t *testing.T) {
		s := newStory(t)
		s.Job("ci/build", sim.Pods{On: onFirst, RunsFor: 10 * time.Minute})
		s.lens = func(snapshot *fleet.Snapshot) {
			for _, pod := range snapshot.Pods {
				pod.Owner.Kind = "TaskRun.tekton.dev"
			}
		}
		s.roll(sim.Image{})
		s.endsAs(rollout.Succeeded)
		s.expectWrites(0, sim.Evict)
	})
}

func TestCaseEmptyDir(t *testing.T) {
	t.Parallel()
	scenario(t, "deletion is allowed", func(t *testing.T) {
		s := newStory(t)
		s.Deployment("shop/web", 2, sim.Pods{EmptyDir: "cache"})
		s.roll(sim.Image{})
		s.expectWarning("data_loss", "Deployment shop/web", "(cache)")
		s.endsAs(rollout.Succeeded)
	})
	scenario(t, "deletion is not allowed", func(t *testing.T) {
		s := newStory(t)
		s.policy.KeepEmptyDirData = true
		s.Deployment("shop/web", 1, sim.Pods{On: onFirst, EmptyDir: "cache"})
		s.roll(sim.Image{})
		s.expectBlocker("workers-1", "empty_dir", "pod shop/web-1", "(cache)", "policy")
		s.endsWithout("workers-1")
	})
	scenario(t, "that of a DaemonSet or a finished pod blocks nothing", func(t *testing.T) {
		s := newStory(t)
		s.policy.KeepEmptyDirData = true
		s.DaemonSet("kube-system/agent", sim.Pods{EmptyDir: "buffer"})
		s.Job("batch/report", sim.Pods{EmptyDir: "scratch", RunsFor: 5 * time.Minute})
		s.roll(sim.Image{})
		s.endsAs(rollout.Succeeded)
	})
}
