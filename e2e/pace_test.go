package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/internal/sim"
)

const (
	appsPerNode    = 2
	replicasPerApp = 3
)

// paceTiming has an instance come into service only as its Node joins, so noderoll
// cannot read the one ahead of the other. The model takes 0 for its default.
var paceTiming = sim.Timing{
	Boot: 9 * time.Second, PodStart: 1500 * time.Millisecond, PodStop: 500 * time.Millisecond,
	React: 1, Join: 1, Standby: time.Second, Shutdown: 2 * time.Second,
}

// floor is a boot, a pod's stop and a pod's start for the canary, and for each window of
// a quarter of the nodes after it.
func floor(nodes int) time.Duration {
	window := (nodes + 3) / 4
	return time.Duration(1+(nodes-1+window-1)/window) * (paceTiming.Boot + paceTiming.PodStop + paceTiming.PodStart)
}

func BenchmarkPace(b *testing.B) {
	for _, nodes := range []int{30, 90} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			t := newTrack(b, nodes, paceTiming)
			for b.Loop() {
				lap := t.roll(t.nextPlan())
				b.ReportMetric(lap.took.Seconds(), "s/rollout")
				b.ReportMetric(lap.took.Seconds()/floor(nodes).Seconds(), "x-floor")
				t.reportPods(lap)
				t.reportRequests(lap)
				t.reportSteps()
			}
		})
	}
}

// BenchmarkForecast rolls twice. The first rollout is the history with which the second
// is forecast, before its approval.
func BenchmarkForecast(b *testing.B) {
	b.Run("nodes=30", func(b *testing.B) {
		t := newTrack(b, 30, paceTiming)
		t.roll(t.nextPlan())
		for b.Loop() {
			plan := t.awaitRehearsal(t.nextPlan(), time.Time{})
			foreseen := plan.Forecast.Rehearsal
			if foreseen.Replaced != t.size || foreseen.Timings[0].Timings[0].Samples == 0 {
				b.Fatalf("the forecast is not of every node, or has no history: %+v", foreseen)
			}
			took := t.roll(plan).took.Seconds()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(foreseen.Duration, "s-forecast")
			b.ReportMetric(took, "s/rollout")
			b.ReportMetric(foreseen.Duration/took, "forecast/actual")
		}
	})
}

// BenchmarkEvictionsPerPod has so many nodes that the scheduler scores only a sample, and
// can overlook the steering. It measures no time, so instances boot sooner.
func BenchmarkEvictionsPerPod(b *testing.B) {
	b.Run("nodes=300", func(b *testing.B) {
		timing := paceTiming
		timing.Boot = 2 * time.Second
		t := newTrack(b, 300, timing)
		for b.Loop() {
			lap := t.roll(t.nextPlan())
			t.reportPods(lap)
			t.reportRequests(lap)
		}
	})
}

// track is a lab to time rollouts in. It has no referee, who lets one write through at
// a time; harm to pods is found by a watch.
type track struct {
	*stage
	b       *testing.B
	size    int
	traffic traffic
	watch   *podWatch
	// rolled is the latest rollout.
	rolled rolloutJSON
}

func newTrack(b *testing.B, nodes int, timing sim.Timing) *track {
	// The control plane shares the cores, so it is given memory in place of CPU. noderoll is not.
	b.Setenv("GOGC", "800")
	fleet := lab.Fleet{Workers: sim.Group{Desired: nodes, Zones: []string{sim.ZoneA, sim.ZoneB, sim.ZoneC}}, AgentCPU: "100m"}
	t := &track{stage: stageWith(b, timing, fleet), b: b, size: nodes}
	// Where the pods go, and so which nodes share a budget, is left to the scheduler.
	for i := range appsPerNode * nodes {
		app := fmt.Sprint("app-", i)
		t.must(t.lab.Create(b.Context(), lab.Deployment(app, replicasPerApp, "500m"), lab.Budget(app, app, 1)))
	}
	t.must(t.lab.AwaitHealthy(b.Context()))
	t.watch = t.watchPods(replicasPerApp - 1)
	t.traffic.reset()
	t.lab.Intercept(t.traffic.filter)
	t.serveUnwatched(lab.Settings{Interval: 2})
	return t
}

// nextPlan returns a plan to replace every node.
func (t *track) nextPlan() rolloutJSON {
	if t.rolled.ID != 0 {
		t.old = t.lab.Cloud.Instances()
		t.lab.Cloud.Publish(lab.Group, sim.Image{})
	}
	return t.awaitPlan(t.rolled)
}

// lap is one rollout, from its approval to its last termination.
type lap struct {
	took time.Duration
	// groupReads are the times that noderoll read its groups, each with several requests.
	groupReads int64
	counts
	podFigures
}

func (t *track) roll(plan rolloutJSON) lap {
	t.traffic.reset()
	began, reads := time.Now(), t.reads.Load()
	t.approve(plan)
	// The API is left alone meanwhile, as it would compete for the cores.
	for done := 0; done < t.size; done = t.traffic.soFar().terminations {
		t.until("another instance is terminated", func() bool { return t.traffic.soFar().terminations > done })
	}
	l := lap{counts: t.traffic.soFar(), groupReads: t.reads.Load() - reads}
	l.took = l.lastTermination.Sub(began)

	t.rolled = t.awaitState(plan, "succeeded")
	t.until("the old instances and their Nodes are gone", func() bool { return t.oldLeft() == 0 && len(t.nodes()) == t.size })
	t.must(t.lab.AwaitHealthy(t.Context()))
	pods := t.pods()
	for _, pod := range pods {
		if slices.ContainsFunc(t.old, func(i sim.Instance) bool { return i.NodeName == pod.Spec.NodeName }) {
			t.Fatalf("the node of pod %s ended under it", pod.Name)
		}
	}
	l.podFigures = t.watch.take(t.stage, pods)
	if harms := t.lab.Cloud.Harms(); len(harms)+len(l.harms) > 0 || l.evictions < t.podCount() || len(pods) != t.podCount() {
		t.Fatalf("%d evictions left %d of %d pods, with the harms %v %v", l.evictions, len(pods), t.podCount(), harms, l.harms)
	}
	return l
}

func (t *track) podCount() int { return t.size * appsPerNode * replicasPerApp }

func (t *track) reportPods(l lap) {
	t.b.ReportMetric(0, "ns/op")
	t.b.ReportMetric(float64(l.evictions)/float64(t.podCount()), "evictions/pod")
	t.b.ReportMetric(l.unschedulable.Seconds(), "s-unschedulable")
}

func (t *track) reportRequests(l lap) {
	t.b.ReportMetric(float64(l.awsReads)/float64(l.groupReads), "aws-reads/pass")
	t.b.ReportMetric(float64(l.awsReads)/l.took.Seconds(), "aws-reads/s")
	for verb, n := range l.kubernetes {
		t.b.ReportMetric(float64(n), "k8s-"+verb)
	}
}

// reportSteps says how long the average node spent at each step, by the audit log.
func (t *track) reportSteps() {
	steps := []string{"surging", "proving", "placing", "draining", "verifying", "releasing", "terminating", "departing"}
	type stay struct {
		step  string
		since time.Time
	}
	stays, spent := map[string]stay{}, map[string]time.Duration{}
	for _, e := range t.events(fmt.Sprint("rollout=", t.rolled.ID)) {
		if step := strings.TrimPrefix(e.Action, "node."); slices.Contains(steps, step) {
			if last, ok := stays[e.Subject]; ok {
				spent[last.step] += e.At.Sub(last.since)
			}
			stays[e.Subject] = stay{step, e.At}
		}
	}
	for step, total := range spent {
		t.b.ReportMetric(total.Seconds()/float64(t.size), "s-"+step+"/node")
	}
}
