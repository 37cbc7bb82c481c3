package metrics

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/noderoll/noderoll/internal/outside"
)

type calls struct {
	total    *prometheus.CounterVec
	duration *prometheus.HistogramVec
}

func newCalls(registry prometheus.Registerer) *calls {
	register := promauto.With(registry)
	return &calls{
		total: register.NewCounterVec(prometheus.CounterOpts{
			Name: "noderoll_calls_total", Help: "Requests to AWS and Kubernetes. Each retry counts.",
		}, []string{"cluster", "api", "operation", "outcome"}),
		duration: register.NewHistogramVec(prometheus.HistogramOpts{
			Name: "noderoll_call_duration_seconds", Help: "How long AWS and Kubernetes took to answer.",
			Buckets: []float64{0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10},
		}, []string{"cluster", "api", "operation"}),
	}
}

// Meter counts a cluster's calls.
func (m *Metrics) Meter(cluster string) outside.Meter {
	var seen sync.Map
	return func(call outside.Call) {
		api := string(call.API)
		if _, known := seen.LoadOrStore(call.Operation, true); !known {
			// A rate misses the first failure of a series that was not there at zero.
			for _, outcome := range outside.Outcomes() {
				m.calls.total.WithLabelValues(cluster, api, call.Operation, string(outcome))
			}
		}
		m.calls.total.WithLabelValues(cluster, api, call.Operation, string(call.Outcome)).Inc()
		m.calls.duration.WithLabelValues(cluster, api, call.Operation).Observe(call.Took.Seconds())
	}
}
