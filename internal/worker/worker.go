// Package worker scans clusters and executes their approved rollouts. It decides
// nothing: it observes, calls package rollout, stores the answer and acts on it.
//
// Each cluster has its own goroutine and its own lease. An action is performed
// only after its intent has committed in a transaction that held the lease, and
// its call is cut off before that lease can run out.
package worker

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

// Cloud reads and changes a cluster's groups.
type Cloud interface {
	act.Cloud
	// ReadGroups returns every selected group, or an error.
	ReadGroups(ctx context.Context, selector fleet.GroupSelector) ([]fleet.Group, error)
}

// Cluster reads and changes Kubernetes.
type Cluster interface {
	act.Cluster
	// Read may answer from a cache, but not from one that has stopped following.
	Read(ctx context.Context) (fleet.Kube, error)
	// Changed is signalled when Read may have something new.
	Changed() <-chan struct{}
}

// Target is a cluster to work on.
type Target struct {
	Name     string
	Policy   rollout.Policy
	Selector fleet.GroupSelector
	Cloud    Cloud
	Cluster  Cluster
}

// Run works on every target until ctx ends, reading AWS at least once an interval.
// It returns once the calls under way have finished and the leases are released.
// The store must be listening.
func Run(ctx context.Context, st *store.Store, targets []Target, interval time.Duration, log *slog.Logger) {
	holder := rand.Text()
	var clusters sync.WaitGroup
	for _, target := range targets {
		w := &worker{Target: target, store: st, holder: holder, interval: interval, log: log.With("cluster", target.Name)}
		clusters.Go(func() { w.campaign(ctx) })
	}
	clusters.Wait()
}

type worker struct {
	Target
	store    *store.Store
	holder   string
	interval time.Duration
	log      *slog.Logger
	// cutOff is set while the database fails, so that an outage is logged once.
	cutOff bool
}

func (w *worker) noteDatabase(err error) {
	if err != nil && !w.cutOff {
		w.log.Warn("cannot use the database; nothing is changed meanwhile", "error", err)
	} else if err == nil && w.cutOff {
		w.log.Info("the database answers again")
	}
	w.cutOff = err != nil
}

// sleep reports whether ctx is still live after d.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
