package kube_test

import (
	"errors"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/kube"
)

// probes counts the one-item lists, and fails them while cut is set.
type probes struct {
	count atomic.Int64
	cut   atomic.Bool
}

func (p *probes) intercept(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	if r.URL.Query().Get("limit") == "1" {
		if p.count.Add(1); p.cut.Load() {
			return nil, errors.New("no route")
		}
	}
	return next.RoundTrip(r)
}

func TestReadsProbeAtMostOnceASecond(t *testing.T) {
	w := newWorld(t)
	var p probes
	cluster := w.connect(p.intercept)
	// The watches stay open, so only a probe can tell.
	for _, cut := range []bool{false, true} {
		p.cut.Store(cut)
		p.count.Store(0)
		cluster.AgeAnswer()
		began := time.Now()
		for range 200 {
			if _, err := cluster.Read(t.Context()); cut {
				w.must(says(err, "cannot reach the API server", "no route"))
			}
		}
		if got, most := p.count.Load(), 1+int64(time.Since(began)/kube.AnswerLasts); got < 1 || got > most {
			t.Errorf("200 reads made %d probes, want 1 to %d", got, most)
		}
	}
	p.cut.Store(false)
	w.see(cluster, func(*fleet.Index) error { return nil })
}

func TestAWriteStandsInForAProbe(t *testing.T) {
	w := newWorld(t)
	var p probes
	cluster := w.connect(p.intercept)
	p.cut.Store(true)
	// A busy machine may take over a second from the write to the read.
	eventually(t, func() error {
		cluster.AgeAnswer()
		w.must(cluster.SetMarks(t.Context(), w.node, fleet.Steer))
		_, err := cluster.Read(t.Context())
		return err
	})
}
