package worker

import (
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/store"
)

const (
	// pulse is the time between heartbeats. With store.LeaseTTL and orphanAfter it
	// bounds a takeover.
	pulse = time.Second
	// farewell bounds the release of a lease.
	farewell = 5 * time.Second
)

// replica takes, renews and gives up leases, and runs a leader for each.
type replica struct {
	id       string
	store    *store.Store
	targets  map[string]Target
	interval time.Duration
	pulse    time.Duration
	log      *slog.Logger
	turns    turns
	rehearse rehearser
	// addresses are the latest roster's, for the leaders to read.
	addresses atomic.Pointer[[]string]

	terms  map[string]*term
	outage outage
}

// term is a running leader.
type term struct {
	lease store.Lease
	// resign lets the pass under way finish its calls and store their results.
	resign context.CancelFunc
	// depose cuts it short.
	depose context.CancelFunc
	ended  chan struct{}
}

func newReplica(st *store.Store, targets []Target, interval time.Duration, log *slog.Logger) *replica {
	r := &replica{
		id: rand.Text(), store: st, targets: map[string]Target{}, interval: interval, pulse: pulse, log: log,
		turns: newTurns(), rehearse: forecast.Rehearse, terms: map[string]*term{},
	}
	for _, target := range targets {
		r.targets[target.Name] = target
	}
	return r
}

func (r *replica) run(ctx context.Context) {
	changed, unsubscribe := r.store.SubscribeToRoster()
	defer unsubscribe()
	for ctx.Err() == nil {
		next := time.After(r.pulse)
		r.outage.note(r.log, r.beat(ctx))
		select {
		case <-ctx.Done():
		case <-changed:
		case <-next:
		}
	}
	// The leaders resign by themselves. Their calls end within the leases as they stand.
	if err := r.store.Leave(context.WithoutCancel(ctx), r.id); err != nil {
		r.log.Warn("cannot tell the other replicas that this one is leaving", "error", err)
	}
	for _, t := range r.terms {
		<-t.ended
	}
}

// beat is not interrupted by a shutdown, or it could take a lease and never learn of it.
func (r *replica) beat(ctx context.Context) error {
	steady := context.WithoutCancel(ctx)
	maps.DeleteFunc(r.terms, func(_ string, t *term) bool { return closed(t.ended) })
	roster, err := r.store.Heartbeat(steady, r.id, slices.Sorted(maps.Keys(r.targets)), slices.Collect(maps.Keys(r.terms)))
	if err != nil {
		return err
	}
	r.addresses.Store(&roster.Addresses)
	mine := shareOf(r.id, roster)
	for cluster, t := range r.terms {
		if current := roster.Leases[cluster]; !current.Held() || current.Lease != t.lease {
			t.depose()
		} else if !slices.Contains(mine, cluster) {
			t.resign()
		}
	}
	wanted := slices.DeleteFunc(vacancies(r.id, roster, mine), func(cluster string) bool { return r.terms[cluster] != nil })
	if len(wanted) == 0 || ctx.Err() != nil {
		return nil
	}
	leases, err := r.store.AcquireLeases(steady, r.id, wanted...)
	for _, lease := range leases {
		r.terms[lease.Cluster] = r.begin(ctx, lease)
	}
	return err
}

func (r *replica) begin(ctx context.Context, lease store.Lease) *term {
	steady := context.WithoutCancel(ctx)
	willing, resign := context.WithCancel(ctx)
	held, depose := context.WithCancel(steady)
	context.AfterFunc(held, resign)
	t := &term{lease: lease, resign: resign, depose: depose, ended: make(chan struct{})}
	go func() {
		defer close(t.ended)
		defer depose()
		l := r.newLeader(lease, time.Now)
		l.log.Info("took the lease", "term", lease.Term)
		if err := l.lead(willing, held); err != nil {
			l.log.Warn("lost the lease", "term", lease.Term)
			return
		}
		ctx, cancel := context.WithTimeout(steady, farewell)
		defer cancel()
		if err := r.store.ReleaseLease(ctx, lease); err != nil {
			l.log.Warn("cannot release the lease; it will run out", "error", err)
			return
		}
		l.log.Info("released the lease", "term", lease.Term)
	}()
	return t
}

func (r *replica) ownAddresses() []string {
	if addresses := r.addresses.Load(); addresses != nil {
		return *addresses
	}
	return nil
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
