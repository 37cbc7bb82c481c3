package client

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
)

// Observer is told of a rollout's course, one call at a time. An error ends Follow.
type Observer interface {
	// Event gets each audit event once and in order, from the rollout's first.
	Event(Event) error
	// Status gets the rollout's brief view, changed or not, until it has ended.
	Status(api.RolloutDetail) error
	// Link gets why the server was lost, at each try, and nil at each connection.
	Link(lost error) error
}

const (
	// idleBeats pass between two reads of a rollout that has no events. A wait is not one.
	idleBeats = 5
	// longestBackOff is in beats too.
	longestBackOff = 8
)

type follower struct {
	*Client
	observer Observer
	id       int64
	// seen is the last event that the observer has had.
	seen    int64
	backOff time.Duration
}

// Follow returns a rollout once it has ended and the observer has had all its events. It
// connects again for as long as ctx lasts, unless noderoll itself refuses.
func (c *Client) Follow(ctx context.Context, id int64, observer Observer) (api.RolloutDetail, error) {
	f := &follower{Client: c, observer: observer, id: id, backOff: c.times.Beat}
	for {
		var r Rollout
		err := f.untilEnded(ctx)
		if err == nil {
			err = f.catchUp(ctx)
		}
		if err == nil {
			r, err = c.Rollout(ctx, id)
		}
		failure, ok := errors.AsType[*Error](err)
		if !ok || !failure.passing() || ctx.Err() != nil {
			return r.Value, err
		}
		if err := observer.Link(failure); err != nil {
			return r.Value, err
		}
		// They may be as dead as the one that failed.
		c.http.CloseIdleConnections()
		select {
		case <-time.After(max(f.backOff, failure.wait)):
			f.backOff = min(2*f.backOff, longestBackOff*c.times.Beat)
		case <-ctx.Done():
			return r.Value, ctx.Err()
		}
	}
}

// untilEnded lasts for one connection.
func (f *follower) untilEnded(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	var reader sync.WaitGroup
	defer reader.Wait()
	defer cancel()
	opened, events, failed := make(chan struct{}, 1), make(chan Event), make(chan error, 1)
	after := f.seen
	reader.Go(func() { failed <- f.stream(ctx, f.id, after, func() { opened <- struct{}{} }, events) })

	var r Rollout
	var err error
	for beat, beatsLeft := time.Tick(f.times.Beat), 0; err == nil; {
		select {
		case err = <-failed:
		case <-opened:
			err = f.observer.Link(nil)
		case event := <-events:
			beatsLeft, err = 0, f.pass(event)
		case <-beat:
			if beatsLeft--; beatsLeft > 0 {
				continue
			}
			if r, err = f.glance(ctx); err != nil || r.Value.State.Ended() {
				return err
			}
			beatsLeft, f.backOff, err = idleBeats, f.times.Beat, f.observer.Status(r.Value)
		}
	}
	// The stream may be all that fails, as behind a proxy that cuts it short.
	if _, lost := errors.AsType[*Error](err); lost {
		if r, again := f.glance(ctx); again == nil && r.Value.State.Ended() {
			return nil
		}
	}
	return err
}

// glance reads the view that stays small however many nodes there are.
func (f *follower) glance(ctx context.Context) (Rollout, error) {
	return get(ctx, f.Client, rolloutPath(f.id)+"?view=brief", isRollout)
}

// catchUp reads the last events from the log, since the stream does not say when it has sent all.
func (f *follower) catchUp(ctx context.Context) error {
	var missed []Event
	query := url.Values{"rollout": {strconv.FormatInt(f.id, 10)}, "limit": {strconv.Itoa(service.MaxLimit)}}
	for event, err := range items[audit.Event](ctx, f.Client, "/audit", query) {
		if err != nil {
			return err
		}
		if event.Value.ID <= f.seen {
			break
		}
		missed = append(missed, event)
	}
	var err error
	for _, event := range slices.Backward(missed) {
		err = cmp.Or(err, f.pass(event))
	}
	return err
}

func (f *follower) pass(event Event) error {
	if event.Value.ID <= f.seen {
		return nil
	}
	f.seen = event.Value.ID
	return f.observer.Event(event)
}
