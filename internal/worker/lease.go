package worker

import (
	"context"
	"sync"
	"time"

	"github.com/noderoll/noderoll/internal/store"
)

const (
	// leasePoll plus store.LeaseTTL bounds a takeover.
	leasePoll = 2 * time.Second
	// callWindow is how long after its intent a call may run.
	callWindow = store.LeaseTTL - 2*time.Second
	// farewell bounds each write that must still be tried during a shutdown.
	farewell = 5 * time.Second
)

// campaign works on the cluster whenever it can get its lease.
func (w *worker) campaign(ctx context.Context) {
	for {
		lease, won, err := w.store.AcquireLease(ctx, w.Name, w.holder)
		if ctx.Err() == nil {
			w.noteDatabase(err)
		}
		if won {
			w.hold(ctx, lease)
		}
		if !sleep(ctx, leasePoll) {
			return
		}
	}
}

// hold leads until ctx ends or the lease is lost.
func (w *worker) hold(ctx context.Context, lease store.Lease) {
	term, end := context.WithCancel(ctx)
	var renewal sync.WaitGroup
	renewal.Go(func() {
		defer end()
		w.renew(term, lease)
	})
	newLeader(w, lease).lead(term)
	end()
	renewal.Wait()

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewell)
	defer cancel()
	if err := w.store.ReleaseLease(ctx, lease); err != nil {
		w.log.Warn("cannot release the lease; it will run out", "error", err)
	}
}

// renew keeps the lease through slow reads. It returns when another has it. While
// Postgres is away that is not known, but then no intent can commit either.
func (w *worker) renew(ctx context.Context, lease store.Lease) {
	for sleep(ctx, leasePoll) {
		if current, won, err := w.store.AcquireLease(ctx, w.Name, w.holder); err == nil && (!won || current != lease) {
			w.log.Warn("lost the lease")
			return
		}
	}
}
