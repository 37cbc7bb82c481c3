package forecast_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/largefleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

// largeScene gives each group timings of its own, so that the groups fall out of step.
func largeScene(nodes int) forecast.Scene {
	now := time.Date(2026, 1, 5, 9, 0, 0, 0, time.UTC)
	scene := forecast.Scene{Snapshot: largefleet.Snapshot(nodes, now), History: map[string][]rollout.Measures{}, Now: now}
	scene.Rollout = rollout.Draft(scene.Snapshot, rollout.DefaultPolicy(), now)
	for i, g := range scene.Snapshot.Groups {
		seconds := func(least, spread int) rollout.Sample {
			return rollout.Sample{Total: time.Duration(least+i*37%spread) * time.Second, Count: 1}
		}
		scene.History[g.Name] = []rollout.Measures{{Phases: map[rollout.Phase]rollout.Sample{
			rollout.PhaseReplace: seconds(120, 120), rollout.PhasePodMove: seconds(15, 30), rollout.PhasePodStop: seconds(3, 15),
		}}}
	}
	return scene
}

func atBothSizes(b *testing.B, measure func(*testing.B, forecast.Scene)) {
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) { measure(b, largeScene(nodes)) })
	}
}

func BenchmarkForecast(b *testing.B) {
	atBothSizes(b, func(b *testing.B, scene forecast.Scene) {
		var decisions int
		var last time.Time
		var slowest time.Duration
		scene.Yield = func() {
			if decisions++; !last.IsZero() {
				slowest = max(slowest, time.Since(last))
			}
			last = time.Now()
		}
		for b.Loop() {
			f, err := forecast.Rehearse(b.Context(), scene)
			if blocked := scene.Rollout.Tally().Blocked; err != nil || f.Replaced != len(scene.Rollout.Nodes)-blocked || len(f.Blockers) > 0 {
				b.Fatalf("%v; with %d nodes blocked: %.2000s", err, blocked, fmt.Sprintf("%s %s %d %+v", f.Outcome, f.Trouble, f.Replaced, f.Blockers))
			}
			last = time.Time{}
			b.ReportMetric(f.Duration.Duration().Minutes(), "forecast-minutes")
			b.ReportMetric(float64(f.Evictions)/float64(scene.Rollout.Impact.Pods), "evictions/pod")
		}
		b.ReportMetric(float64(decisions)/float64(b.N), "decisions")
		// A step is a decision and all that the model does until the next.
		b.ReportMetric(slowest.Seconds()*1000, "slowest-step-ms")
	})
}

// BenchmarkDecide times each decision of a rollout's first 400 nodes, with the update of
// the index that comes before it. The first index is made from nothing, and timed apart.
func BenchmarkDecide(b *testing.B) {
	atBothSizes(b, func(b *testing.B, scene forecast.Scene) {
		var took []time.Duration
		for b.Loop() {
			model, r, now := forecast.NewModel(scene), new(scene.Rollout.Clone()), scene.Now
			r.State = rollout.Approved
			start := time.Now()
			x := fleet.NewIndex(scene.Snapshot)
			b.ReportMetric(time.Since(start).Seconds()*1000, "first-index-ms")
			for r.Tally().Removed < 400 {
				snapshot, start := model.Snapshot(), time.Now()
				x.Update(snapshot)
				d := rollout.Decide(x, r, now)
				took = append(took, time.Since(start))
				if r = &d.Rollout; r.State != rollout.Running {
					b.Fatal(r.Summary())
				}
				for _, a := range d.Actions {
					r.Record(a, act.Perform(b.Context(), model, model, a), now)
				}
				if now = now.Add(time.Second); len(d.Events) == 0 {
					now = now.Add(10 * time.Second)
				}
				model.AdvanceTo(now)
			}
		}
		slices.Sort(took)
		b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-ms")
		b.ReportMetric(took[len(took)-1].Seconds()*1000, "slowest-ms")
		b.ReportMetric(0, "ns/op")
	})
}
