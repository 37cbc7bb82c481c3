package rollout_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// TestRandomFleets mixes fleets, faults, crashes and commands. The seed is the
// subtest's name.
func TestRandomFleets(t *testing.T) {
	t.Parallel()
	for seed := range uint64(100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			dice := rand.New(rand.NewPCG(seed, 0))
			s := randomFleet(t, dice)
			injectFaults(s, dice)
			s.say(rollout.Approve)
			for range 3 {
				s.runFor(time.Duration(dice.IntN(150)) * time.Second)
				if verb := []rollout.Verb{rollout.Pause, rollout.Resume, rollout.Resume, rollout.Abort}[dice.IntN(4)]; s.r.Allows(verb) == nil {
					s.say(verb)
				}
			}
			s.runFor(time.Minute)
			s.Heal()
			s.crash = nil
			if s.r.State == rollout.Paused {
				s.say(rollout.Resume)
			}
			s.until("the end", func() bool { return s.r.State.Ended() })
			s.endsAs(s.r.State)
			for _, b := range s.r.Blockers() {
				if b.Code != "no_room" {
					t.Errorf("held for no good reason: %s\n%s", b.Sentence(), s.report())
				}
			}
		})
	}
}

func randomFleet(t *testing.T, dice *rand.Rand) *story {
	var groups []sim.Group
	nodes := 0
	for _, name := range []string{"a", "b"}[:1+dice.IntN(2)] {
		size := 1 + dice.IntN(6)
		nodes += size
		groups = append(groups, sim.Group{Name: name, Min: size - dice.IntN(2), Max: size + dice.IntN(2), Desired: size, Zones: threeZones[:1+dice.IntN(3)]})
	}
	s := newStory(t, groups...)
	s.policy.MaxSurge, s.policy.DrainTimeout = rollout.Amount{Value: 1 + dice.IntN(4)}, rollout.Duration(5*time.Minute)
	s.DaemonSet("kube-system/agent", sim.Pods{})
	for i, cpu := 0, int64(0); cpu < int64(nodes)*2000; i++ {
		name, replicas := fmt.Sprintf("shop/app-%d", i), 1+dice.IntN(min(4, nodes+1))
		pods := sim.Pods{CPU: int64(100 + 100*dice.IntN(9))}
		cpu += pods.CPU * int64(replicas)
		if dice.IntN(4) == 0 {
			pods.Storage = sim.ZonalVolume
			s.StatefulSet(name, replicas, pods)
		} else {
			pods.OnePerNode = replicas <= nodes && dice.IntN(5) == 0
			s.Deployment(name, replicas, pods)
		}
		if dice.IntN(2) == 0 {
			s.Budget(name, sim.Budget{MaxUnavailable: 1 + dice.IntN(2)})
		}
	}
	for _, g := range groups {
		s.Publish(g.Name, sim.Image{})
	}
	s.plan()
	return s
}

func injectFaults(s *story, dice *rand.Rand) {
	s.LagGroups(time.Duration(dice.IntN(3)) * 5 * time.Second)
	s.LagCache(time.Duration(dice.IntN(3)) * time.Second)
	s.backwards = dice.IntN(2) == 0
	s.Advance(time.Minute)
	for range dice.IntN(4) {
		s.Inject(sim.Fault{After: dice.IntN(20), Every: 5 + dice.IntN(20), Mishap: sim.Mishap(dice.IntN(3))})
	}
	if dice.IntN(3) == 0 {
		s.rewind = func() int { return dice.IntN(2) * dice.IntN(25) }
	} else {
		s.crash = func(int) (before, after bool) { return dice.IntN(40) == 0, dice.IntN(40) == 0 }
	}
}
