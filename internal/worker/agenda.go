package worker

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

// agenda is what the database asks of the next pass.
type agenda struct {
	// now is the database's time.
	now     time.Time
	request *store.Request
	rolling bool
	// groups must be read even if the selector has stopped matching them:
	// noderoll has changes to put back there.
	groups    []string
	milestone milestone
}

// milestone changes when a rollout has done something that a scan should show.
type milestone struct {
	id      int64
	state   rollout.State
	void    bool
	removed int
}

func (l *leader) agenda(ctx context.Context) (agenda, error) {
	var todo agenda
	err := l.store.InCluster(ctx, l.Name, func(tx *store.Tx) (err error) {
		todo.now = tx.Now()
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

// stopping reports whether a rollout has marks to take off even while AWS is away.
func stopping(state rollout.State) bool { return state == rollout.Paused || state == rollout.Aborting }
