package worker

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

const (
	// tick is how often deadlines and back-offs are looked at during a rollout.
	tick = time.Second
	// breather merges a burst of changes into one pass.
	breather = 100 * time.Millisecond
	// setback is the rest after a pass that failed.
	setback = 2 * time.Second
)

// leader works a cluster during one term of its lease. All that it remembers is when
// to read again, so a successor needs nothing from it.
type leader struct {
	Target
	store        *store.Store
	lease        store.Lease
	log          *slog.Logger
	ownAddresses func() []string
	eyes         *observer
	outage       outage
	// The latest scan: when it was, how far the rollout had come, and its error.
	scannedAt time.Time
	scanned   milestone
	reported  string
}

func (r *replica) newLeader(lease store.Lease, clock func() time.Time) *leader {
	target, log := r.targets[lease.Cluster], r.log.With("cluster", lease.Cluster)
	eyes := &observer{target: target, interval: r.interval, log: log, clock: clock}
	eyes.hurry()
	return &leader{Target: target, store: r.store, lease: lease, log: log, ownAddresses: r.ownAddresses, eyes: eyes}
}

// lead makes passes until ctx ends. The calls that a pass has begun, and the storing
// of their results, go on until held ends. It returns an error if the lease is lost.
func (l *leader) lead(ctx, held context.Context) error {
	commanded, unsubscribe := l.store.Subscribe(l.Name)
	defer unsubscribe()
	for ctx.Err() == nil {
		todo, err := l.pass(ctx, held)
		switch {
		case errors.Is(err, store.ErrDeposed):
			return err
		case ctx.Err() != nil:
		case errors.Is(err, errPanic):
			sleep(ctx, max(setback, l.eyes.interval))
		case err != nil:
			l.outage.note(l.log, err)
			sleep(ctx, setback)
		default:
			l.outage.note(l.log, nil)
			l.rest(ctx, todo, commanded)
		}
	}
	return held.Err()
}

func (l *leader) rest(ctx context.Context, todo agenda, commanded <-chan struct{}) {
	wait := l.eyes.untilRead(todo)
	var changed <-chan struct{}
	if todo.rolling {
		wait = min(wait, tick)
		if todo.milestone.state != rollout.Paused {
			changed = l.Cluster.Changed()
		}
	}
	sleep(ctx, breather)
	select {
	case <-ctx.Done():
	case <-commanded:
	case <-changed:
	case <-l.eyes.groupsRead.finished():
	case <-time.After(wait - breather):
	}
}

// pass observes once, and executes and scans as far as each is due.
func (l *leader) pass(ctx, held context.Context) (agenda, error) {
	todo, err := l.agenda(ctx)
	if err != nil {
		return todo, err
	}
	l.noteProgress(todo)
	// The read that this pass takes in may have begun before the latest progress.
	defer l.noteProgress(todo)
	answers := l.eyes.pollAWS(ctx, todo)
	// A rollout goes on only as fast as AWS answers, but it stops without waiting.
	if answers == nil && (!todo.rolling || l.eyes.groupsRead != nil && !stopping(todo.milestone.state)) {
		return todo, nil
	}
	err = contain(l.log, func() error { return l.work(ctx, held, l.eyes.observe(ctx, answers, l.ownAddresses())) })
	if errors.Is(err, errPanic) {
		// People learn of it as they do of a cluster that cannot be read.
		failure := observation{answers: answers, failure: err.Error()}
		err = errors.Join(err, contain(l.log, func() error { return l.work(ctx, held, failure) }))
	}
	return todo, err
}

func (l *leader) noteProgress(todo agenda) {
	if todo.milestone != l.scanned {
		l.eyes.hurry()
	}
}

func (l *leader) work(ctx, held context.Context, seen observation) error {
	if err := ctx.Err(); err != nil || seen.Snapshot == nil && seen.failure == "" {
		return err
	}
	if err := l.execute(held, seen); err != nil || seen.answers == nil {
		return err
	}
	// A request is answered only by a read that began after it was made.
	asked := seen.answers
	news := asked.request != nil || asked.milestone != l.scanned || seen.failure != l.reported
	if !news && asked.now.Sub(l.scannedAt).Abs() < l.eyes.interval {
		return nil
	}
	if err := l.scan(ctx, seen, asked.request); err != nil {
		return err
	}
	l.scannedAt, l.scanned, l.reported = asked.now, asked.milestone, seen.failure
	return nil
}
