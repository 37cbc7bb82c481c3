package metrics

import (
	"cmp"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
)

const scanOK, scanFailed = "ok", "failed"

// progress counts what this replica commits. It is a store.Witness.
type progress struct {
	steps                            *prometheus.HistogramVec
	finished, blocked, waited, scans *prometheus.CounterVec
}

func newProgress(registry prometheus.Registerer, clusters []string) *progress {
	register := promauto.With(registry)
	counter := func(name, help, label string) *prometheus.CounterVec {
		return register.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{"cluster", label})
	}
	p := &progress{
		steps: register.NewHistogramVec(prometheus.HistogramOpts{
			Name: "noderoll_step_duration_seconds", Help: "How long a node spent at a step, pauses included.",
			Buckets: []float64{1, 5, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200},
		}, []string{"cluster", "step"}),
		finished: counter("noderoll_nodes_finished_total", "Nodes that a rollout finished with, by their last step.", "step"),
		blocked:  counter("noderoll_blocked_seconds_total", "Time that nodes were blocked and needed a person, added when the blocker ends.", "code"),
		waited:   counter("noderoll_waited_seconds_total", "Time that nodes waited for what ends by itself, added when the wait ends.", "code"),
		scans:    counter("noderoll_scans_total", "Scans of a cluster.", "outcome"),
	}
	// A rate misses the first rise of a series that was not there at zero.
	for _, cluster := range clusters {
		p.scans.WithLabelValues(cluster, scanOK)
		p.scans.WithLabelValues(cluster, scanFailed)
		for _, step := range rollout.Steps() {
			if timed(step) {
				p.steps.WithLabelValues(cluster, string(step))
			} else if step.Final() {
				p.finished.WithLabelValues(cluster, string(step))
			}
		}
	}
	return p
}

func timed(step rollout.Step) bool { return step != rollout.Queued && !step.Final() }

func (p *progress) ScanSaved(scan *drift.Scan) {
	outcome := scanOK
	if scan.Error != "" {
		outcome = scanFailed
	}
	p.scans.WithLabelValues(scan.Cluster, outcome).Inc()
}

func (p *progress) RolloutSaved(before, after *rollout.Rollout, at time.Time) {
	if !before.State.Executing() {
		return
	}
	cluster := after.Plan.Cluster
	for i := range min(len(before.Nodes), len(after.Nodes)) {
		was, is := &before.Nodes[i], &after.Nodes[i]
		if was.Step != is.Step && timed(was.Step) {
			p.steps.WithLabelValues(cluster, string(was.Step)).Observe(max(is.Since.Sub(was.Since), 0).Seconds())
		}
		if was.Step != is.Step && is.Step.Final() {
			p.finished.WithLabelValues(cluster, string(is.Step)).Inc()
		}
	}
	standing := obstaclesOf(after)
	for o := range standing {
		p.timeLostTo(cluster, o)
	}
	for o, since := range obstaclesOf(before) {
		// One that stands, but since later, has lost the earliest of its pods.
		p.timeLostTo(cluster, o).Add(max(cmp.Or(standing[o], at).Sub(since), 0).Seconds())
	}
}

// timeLostTo makes the series, at zero, if it is new.
func (p *progress) timeLostTo(cluster string, o obstacle) prometheus.Counter {
	if o.blocks {
		return p.blocked.WithLabelValues(cluster, o.code)
	}
	return p.waited.WithLabelValues(cluster, o.code)
}
