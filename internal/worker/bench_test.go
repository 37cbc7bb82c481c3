package worker_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/largefleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func atEachSize(b *testing.B, measure func(*large)) {
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			for b.Loop() {
				measure(newLarge(b, nodes))
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkScanToStoredPlan is a new leader's first pass, so it has no index yet.
func BenchmarkScanToStoredPlan(b *testing.B) {
	atEachSize(b, func(l *large) {
		took := l.pass()
		// Another replica's store has nothing in memory.
		plans, err := storetest.Open(l.b, l.db.URL).Unfinished(l.b.Context(), []string{largefleet.Cluster})
		if err != nil || len(plans) != 1 || len(plans[0].Nodes) != l.size || len(plans[0].Blockers()) < l.size/100 {
			l.b.Fatalf("there is no whole plan with its blockers: %v", err)
		}
		l.b.ReportMetric(milliseconds(took), "ms/scan")
	})
}

// BenchmarkPass times passes from the read to the stored results, with the scans that
// fall due, over more than the time that one window of nodes takes.
func BenchmarkPass(b *testing.B) {
	atEachSize(b, func(l *large) {
		l.rollUntilUnderWay()
		var times []time.Duration
		var total time.Duration
		for goal := l.rollout().Tally().Removed + 2*rollout.DefaultPolicy().MaxInFlight; l.rollout().Tally().Removed < goal; l.wait() {
			took := l.pass()
			times, total = append(times, took), total+took
		}
		l.b.ReportMetric(milliseconds(total)/float64(len(times)), "ms/pass")
		l.b.ReportMetric(milliseconds(slices.Max(times)), "ms/longest-pass")
	})
}

// BenchmarkPause pauses at the worst moment: just as a large batch of evictions has committed.
func BenchmarkPause(b *testing.B) {
	atEachSize(b, func(l *large) {
		l.rollUntilUnderWay()
		for ; l.evictionsDue() < 100; l.wait() {
			l.pass()
		}
		l.world.forgetEvictions()
		committed, passed := l.nextCommit(), make(chan error)
		go func() { passed <- l.leader.Pass(l.b.Context()) }()
		storetest.Receive(l.b, committed)
		asked := time.Now()
		l.say(rollout.Pause)
		stored := time.Now()
		l.must(<-passed)
		for range 3 {
			l.wait()
			l.pass()
		}
		starts := l.world.forgetEvictions()
		if len(starts) < 100 || l.rollout().State != rollout.Paused {
			l.b.Fatalf("%d evictions started, and it is %s", len(starts), l.rollout().State)
		}
		last := slices.MaxFunc(starts, time.Time.Compare)
		l.b.ReportMetric(float64(len(starts)), "evictions-in-batch")
		l.b.ReportMetric(milliseconds(stored.Sub(asked)), "ms/store-pause")
		l.b.ReportMetric(milliseconds(max(0, last.Sub(stored))), "ms/stored-to-last-eviction")
		// What that would be if storing a pause took no time.
		l.b.ReportMetric(milliseconds(max(0, last.Sub(asked))), "ms/asked-to-last-eviction")
	})
}
