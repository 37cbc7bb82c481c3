package forecast_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestBeforeAnyHistoryTheTimelineFollowsFromTheDefaults(t *testing.T) {
	t.Parallel()
	s := newStage(t, sim.Timing{}, sim.Group{Name: workers, Desired: 6})
	for i := range 5 {
		s.Deployment(fmt.Sprint("shop/app-", i), 1, sim.Pods{On: []string{fmt.Sprint("workers-", i+1)}})
	}
	s.BarePod("shop/debug", sim.Pods{On: []string{"workers-6"}})
	s.plan()
	f := s.rehearse()
	var timeline []string
	for _, turn := range f.Timeline {
		near := func(at forecast.Seconds) time.Duration { return at.Duration().Round(10 * time.Second) }
		timeline = append(timeline, fmt.Sprint(turn.Node, " ", turn.Outcome, " ", turn.Canary, " ", near(turn.Start), near(turn.Drain), near(turn.End), turn.Evictions))
	}
	want := []string{
		"workers-1 replaced true 0s 3m0s 3m30s 1",
		"workers-2 replaced false 3m30s 6m30s 7m0s 1", "workers-3 replaced false 3m30s 6m30s 7m0s 1",
		"workers-4 replaced false 7m0s 10m0s 10m30s 1", "workers-5 replaced false 7m0s 10m0s 10m30s 1",
		"workers-6 held false 0s 0s 0s 0",
	}
	if diff := cmp.Diff(want, timeline); diff != "" {
		t.Errorf("the timeline (-want +got):\n%s", diff)
	}
	// Five instances each run beside an old one for three and a half minutes.
	if f.Duration.Duration().Round(10*time.Second) != 630*time.Second || f.Until.Duration().Truncate(time.Minute) != 30*time.Minute || f.PeakExtra != 2 || math.Abs(f.ExtraHours-0.29) > 0.011 {
		t.Errorf("it takes %v s, ends after %v s, and needs %d more instances for %v hours", f.Duration, f.Until, f.PeakExtra, f.ExtraHours)
	}
	if diff := cmp.Diff(forecast.Timing{Phase: rollout.PhaseReplace, Seconds: 180}, f.Timings[0].Timings[0]); diff != "" {
		t.Error(diff)
	}
}

func TestEachGroupHasTheTimingsOfItsOwnHistory(t *testing.T) {
	t.Parallel()
	s := newStage(t, sim.Timing{}, sim.Group{Name: "quick", Desired: 1}, sim.Group{Name: "slow", Desired: 1}, sim.Group{Name: "untried", Desired: 1})
	replace := func(total time.Duration, count int) rollout.Measures {
		return rollout.Measures{Phases: map[rollout.Phase]rollout.Sample{rollout.PhaseReplace: {Total: total, Count: count}}}
	}
	s.history["quick"], s.history["slow"] = []rollout.Measures{replace(time.Minute, 2)}, []rollout.Measures{replace(10*time.Minute, 1), replace(18*time.Minute, 3)}
	s.plan()
	f, got := s.rehearse(), []string{}
	for i, turn := range f.Timeline {
		timing := f.Timings[i].Timings[0]
		got = append(got, fmt.Sprint(turn.Group, " ", turn.End.Duration().Round(10*time.Second), timing.Seconds, timing.Samples))
	}
	if diff := cmp.Diff([]string{"quick 30s 30 2", "slow 7m0s 420 4", "untried 3m0s 180 0"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestARehearsalChangesNothingAndRepeatsAlike(t *testing.T) {
	t.Parallel()
	scene, untouched := largeScene(25), largeScene(25)
	first, err := forecast.Rehearse(t.Context(), scene)
	if err != nil || first.Replaced != 25 {
		t.Fatal(err, first)
	}
	if !reflect.DeepEqual(scene, untouched) {
		t.Error("the scene has changed")
	}
	second, _ := forecast.Rehearse(t.Context(), scene)
	if diff := cmp.Diff(first, second); diff != "" {
		t.Error(diff)
	}
}

func TestARehearsalStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	scene, decisions := largeScene(25), 0
	scene.Yield = func() {
		if decisions++; decisions == 3 {
			cancel()
		}
	}
	if _, err := forecast.Rehearse(ctx, scene); !errors.Is(err, context.Canceled) || decisions != 3 {
		t.Errorf("%v after %d decisions", err, decisions)
	}
}

type comparer func(from, to fleet.Launch) ([]fleet.Difference, error)

func (c comparer) CompareLaunches(_ context.Context, from, to fleet.Launch) ([]fleet.Difference, error) {
	return c(from, to)
}

func TestChangesHasAnEntryForEachOldLaunch(t *testing.T) {
	t.Parallel()
	launch := func(instanceType string, version int64) fleet.Launch {
		return fleet.Launch{InstanceType: instanceType, Version: version}
	}
	g := rollout.GroupPlan{Name: workers, Target: fleet.Target{launch("m6i", 3), launch("m5", 3)}}
	for _, l := range []fleet.Launch{launch("m5", 2), launch("m4", 1), launch("m5", 2)} {
		g.Nodes = append(g.Nodes, rollout.PlannedNode{Launch: l})
	}
	userData := []fleet.Difference{{Field: "UserData", Withheld: true}}
	got := forecast.Changes(t.Context(), comparer(func(from, _ fleet.Launch) ([]fleet.Difference, error) {
		if from.Version == 1 {
			return nil, errors.New("version 1 is deleted")
		}
		return userData, nil
	}), rollout.Plan{Groups: []rollout.GroupPlan{g}})
	if diff := cmp.Diff([]forecast.Change{
		{Group: workers, From: launch("m5", 2), To: launch("m5", 3), Nodes: 2, Differences: userData},
		{Group: workers, From: launch("m4", 1), To: launch("m6i", 3), Nodes: 1, Differences: []fleet.Difference{}, Error: "version 1 is deleted"},
	}, got); diff != "" {
		t.Error(diff)
	}
}
