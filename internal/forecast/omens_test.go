package forecast_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func smallShop(t *testing.T) *stage {
	s := newStage(t, sim.Timing{}, sim.Group{Name: workers, Desired: 3, Max: 9})
	s.DaemonSet("kube-system/cni", sim.Pods{})
	s.Deployment("shop/web", 3, sim.Pods{})
	s.Budget("shop/web", sim.Budget{MaxUnavailable: 1})
	return s
}

func TestWhatAnUpToDateInstanceShowsIsExpectedOfTheNext(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		image       sim.Image
		launchError string
		taint       string
		pausesFor   string
	}{
		"it cannot be launched":   {launchError: "the KMS key is disabled", pausesFor: "the KMS key is disabled"},
		"it never joins":          {image: sim.Image{NeverJoins: true}, pausesFor: "has not joined"},
		"it breaks a DaemonSet":   {image: sim.Image{BreaksDaemonSets: true}, pausesFor: "no ready pod of DaemonSet kube-system/cni"},
		"but not a taint by hand": {taint: "debug"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := smallShop(t)
			s.Publish(workers, c.image)
			s.FailLaunches(workers, c.launchError)
			s.Resize(workers, 4)
			if s.Advance(time.Hour); c.taint != "" {
				s.Taint("workers-4", c.taint)
			}
			s.draft()
			f := s.rehearse()
			s.say(rollout.Approve)
			s.until(func() bool { return s.ended() || s.r.State == rollout.Paused })
			if f.Outcome != s.r.State || (f.Outcome == rollout.Paused) != (c.pausesFor != "") || !strings.Contains(f.Trouble, c.pausesFor) {
				t.Errorf("it was to end %s (%s), and is: %s", f.Outcome, f.Trouble, s.r.Summary())
			}
		})
	}
}

func TestAPodThatIsStartingIsToldFromOneThatStaysUnready(t *testing.T) {
	t.Parallel()
	for unreadyFor, want := range map[time.Duration]rollout.State{time.Minute: rollout.Succeeded, time.Hour: rollout.Partial} {
		s := smallShop(t)
		s.plan()
		pod := s.seen.Pods[slices.IndexFunc(s.seen.Pods, (*fleet.Pod).Movable)]
		pod.Ready, pod.UnreadySince = false, s.Now().Add(-unreadyFor)
		if f := s.rehearse(); f.Outcome != want {
			t.Errorf("with a pod unready for %s it ends %s, want %s", unreadyFor, f.Outcome, want)
		}
	}
}

func TestAPendingPodTakesTheRoomOfAReplacementOnlyIfItFits(t *testing.T) {
	t.Parallel()
	for cpu, want := range map[int64]rollout.State{3000: rollout.Partial, 9000: rollout.Succeeded} {
		s := newStage(t, sim.Timing{}, sim.Group{Name: workers, Desired: 1})
		s.Deployment("shop/web", 1, sim.Pods{CPU: 2000})
		s.Deployment("shop/waiting", 1, sim.Pods{CPU: cpu})
		s.plan()
		f := s.rehearse()
		if s.roll(); f.Outcome != want || s.r.State != want {
			t.Errorf("with %dm pending it was to end %s, and ended %s; want %s", cpu, f.Outcome, s.r.State, want)
		}
	}
}
