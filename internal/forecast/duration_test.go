package forecast_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func randomStage(t *testing.T, seed uint64) *stage {
	dice := rand.New(rand.NewPCG(seed, 0))
	seconds := func(least, most int) time.Duration { return time.Duration(least+dice.IntN(most-least)) * time.Second }
	g := sim.Group{Name: workers, Desired: 3 + dice.IntN(10), Zones: threeZones}
	if seed%4 == 1 {
		g.LoadBalancers = []string{"edge"}
	}
	g.WarmPool = seed%8 == 2
	s := newStage(t, sim.Timing{Boot: seconds(20, 90), Join: seconds(10, 40), PodStart: seconds(5, 40), PodStop: seconds(2, 20)}, g)
	s.DaemonSet("kube-system/agent", sim.Pods{})
	for i := range g.Desired {
		name, pods := fmt.Sprint("shop/app-", i), sim.Pods{CPU: 500}
		if i == 1 && seed%3 == 0 {
			pods.Start = 3 * time.Minute
		}
		if i == 2 && seed%4 != 1 {
			s.StatefulSet(name, 3, sim.Pods{CPU: 500, Storage: sim.ZonalVolume})
		} else {
			s.Deployment(name, 2+dice.IntN(4), pods)
		}
		if dice.IntN(2) == 0 {
			s.Budget(name, sim.Budget{MaxUnavailable: 1})
		}
	}
	if seed%4 == 3 {
		s.Service("shop/app-0", false)
	}
	return s
}

func TestWithHistoryAForecastIsWithinAFifthOfWhatHappens(t *testing.T) {
	t.Parallel()
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := randomStage(t, seed)
			s.rollForHistory()
			f := s.rehearse()
			s.roll()
			s.expectClose(f, 0)
			t.Logf("%s for %s", f.Duration.Duration(), s.lastTermination.Sub(f.At))
			if f.Replaced != s.r.Tally().Replaced() || max(f.Evictions-s.evictions, s.evictions-f.Evictions) > 1+s.evictions/10 {
				t.Errorf("it foresaw %d nodes and %d evictions; there were %d and %d", f.Replaced, f.Evictions, s.r.Tally().Replaced(), s.evictions)
			}
			if f.PeakExtra != s.peak {
				t.Errorf("it foresaw %d extra instances, and there were %d", f.PeakExtra, s.peak)
			}
		})
	}
}

func TestTheTimeLeftIsRightAtAnyMomentOfARollout(t *testing.T) {
	t.Parallel()
	for _, seed := range []uint64{1, 4, 7} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := randomStage(t, seed)
			s.rollForHistory()
			s.say(rollout.Approve)
			var forecasts []*forecast.Forecast
			for steps := 0; !s.ended(); steps++ {
				// Calls that the snapshot does not show yet are the hard case.
				if len(s.r.Attempts) > 0 && steps%3 == 0 || steps%40 == 0 {
					forecasts = append(forecasts, s.rehearse())
				}
				s.step()
			}
			for _, f := range forecasts {
				s.expectClose(f, time.Minute)
			}
		})
	}
}

func TestAPausedRolloutIsRehearsedAsIfItResumed(t *testing.T) {
	t.Parallel()
	s := randomStage(t, 4)
	s.rollForHistory()
	s.say(rollout.Approve)
	s.until(func() bool { return s.evictions > 0 })
	s.say(rollout.Pause)
	resume := s.Now().Add(10 * time.Minute)
	s.until(func() bool { return s.Now().After(resume) })
	f := s.rehearse()
	if left := f.TimeLeft(rollout.Paused, s.Now().Add(time.Hour)); left != f.Duration.Duration() {
		t.Errorf("%s is left of %s after an hour's pause", left, f.Duration.Duration())
	}
	s.say(rollout.Resume)
	s.until(s.ended)
	s.expectClose(f, 0)
}

func TestTheTimeLeftFallsWhileARolloutRuns(t *testing.T) {
	t.Parallel()
	f := forecast.Forecast{At: time.Unix(0, 0), State: rollout.Running, Duration: 90}
	for after, want := range map[time.Duration]time.Duration{-time.Second: 90 * time.Second, time.Minute: 30 * time.Second, time.Hour: 0} {
		if left := f.TimeLeft(rollout.Running, f.At.Add(after)); left != want {
			t.Errorf("after %s, %s is left; want %s", after, left, want)
		}
	}
}
