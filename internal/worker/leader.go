package worker

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

const (
	// tick is how often deadlines and back-offs are looked at during a rollout.
	tick = time.Second
	// breather merges a burst of changes into one pass.
	breather = 100 * time.Millisecond
)

// leader is a worker during one term of its lease. All that it remembers is when
// to read again, so a successor needs nothing from it.
type leader struct {
	*worker
	lease store.Lease
	eyes  *observer
	// The latest scan: when it was, how far the rollout had come, and its error.
	scannedAt time.Time
	scanned   milestone
	reported  string
}

// milestone changes when a rollout has done something that a scan should show.
type milestone struct {
	id      int64
	state   rollout.State
	void    bool
	removed int
}

func newLeader(w *worker, lease store.Lease) *leader {
	return &leader{worker: w, lease: lease, eyes: newObserver(w.Target, w.interval)}
}

func (l *leader) lead(ctx context.Context) {
	commanded, unsubscribe := l.store.Subscribe(l.Name)
	defer unsubscribe()
	for {
		todo, err := l.agenda(ctx)
		if err == nil {
			err = l.pass(ctx, todo)
		}
		if ctx.Err() != nil || errors.Is(err, store.ErrDeposed) {
			return
		}
		rest, wait := breather, time.Until(l.eyes.nextRead())
		var changed <-chan struct{}
		if l.noteDatabase(err); err != nil {
			rest, wait = leasePoll, 0
		} else if todo.rolling {
			wait = min(wait, tick)
			if todo.milestone.state != rollout.Paused {
				changed = l.Cluster.Changed()
			}
		}
		if !sleep(ctx, rest) {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-commanded:
		case <-changed:
		case <-time.After(wait - rest):
		}
	}
}

// pass observes once, and executes and scans as far as each is due.
func (l *leader) pass(ctx context.Context, todo agenda) error {
	if todo.milestone != l.scanned {
		l.eyes.hurry()
	}
	// A request is answered only by a read that began after it was made.
	readNow := todo.request != nil || !time.Now().Before(l.eyes.nextRead())
	if !readNow && !todo.rolling {
		return nil
	}
	seen := l.eyes.observe(ctx, readNow, todo.groups)
	if err := l.execute(ctx, seen); err != nil {
		return err
	}
	news := todo.request != nil || todo.milestone != l.scanned || seen.failure != l.reported
	if readNow && (news || time.Since(l.scannedAt) >= l.interval) {
		if err := l.scan(ctx, seen, todo.request); err != nil {
			return err
		}
		l.scannedAt, l.scanned, l.reported = seen.startedAt, todo.milestone, seen.failure
	}
	return nil
}

// agenda is what the database asks of the next pass.
type agenda struct {
	request *store.Request
	rolling bool
	// groups must be read even if the selector has stopped matching them:
	// noderoll has changes to put back there.
	groups    []string
	milestone milestone
}

func (l *leader) agenda(ctx context.Context) (agenda, error) {
	var todo agenda
	err := l.store.InCluster(ctx, l.Name, func(tx *store.Tx) (err error) {
		if todo.request, err = tx.Request(ctx); err != nil {
			return err
		}
		r, debtor, err := due(ctx, tx)
		if debtor != nil {
			todo.groups = slices.Collect(maps.Keys(debtor.Ledger))
		}
		if r != nil {
			todo.rolling, todo.milestone = true, milestone{r.ID, r.State, r.Void(), r.Tally().Removed}
		}
		if r != nil && r.State.Executing() {
			todo.groups = slices.AppendSeq(append(todo.groups, r.Plan.GroupNames()...), maps.Keys(r.Ledger))
		}
		return err
	})
	return todo, err
}

// due returns the rollout that is executing or else approved, and the ended one
// that still has something to put back. Either may be nil.
func due(ctx context.Context, tx *store.Tx) (r, debtor *rollout.Rollout, err error) {
	if debtor, err = tx.Debtor(ctx); err != nil {
		return nil, nil, err
	}
	if r, err = tx.Executing(ctx); err != nil || r != nil {
		return r, debtor, err
	}
	if r, err = tx.Open(ctx); r != nil && r.State != rollout.Approved {
		r = nil
	}
	return r, debtor, err
}
