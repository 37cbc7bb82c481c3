package worker

import (
	"context"
	"time"
)

// slice is how long a rehearsal runs before those that wait get their turn.
const slice = 200 * time.Millisecond

// turns lets one of a replica's rehearsals run at a time, so that together they take one
// core at most. A channel serves those that wait in order.
type turns chan struct{}

func newTurns() turns { return make(turns, 1) }

// run calls fn when its turn comes, unless ctx ends first. Where fn yields and has had
// its slice, it goes to the back of the queue.
func (t turns) run(ctx context.Context, fn func(yield func())) {
	// since is zero while it is another's turn.
	var since time.Time
	take := func() {
		select {
		case t <- struct{}{}:
			since = time.Now()
		case <-ctx.Done():
		}
	}
	give := func() {
		if !since.IsZero() {
			since = time.Time{}
			<-t
		}
	}
	defer give()
	if take(); ctx.Err() != nil {
		return
	}
	fn(func() {
		if time.Since(since) >= slice {
			give()
			take()
		}
	})
}
