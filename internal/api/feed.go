package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/live"
	"github.com/noderoll/noderoll/internal/service"
)

// mostRecent is how far a stream may lag before it has to read for itself.
const mostRecent = 4 * service.MaxLimit

// recent is all of a rollout's events from one id to another, as they are sent.
type recent struct {
	// The id after is not among them, and last is unless there are none.
	after, last int64
	text        []byte
	// marks say where each event starts. Their offsets count the bytes dropped too.
	marks   []mark
	dropped int
	// endedTokens are the followers that had lost their right once the events were read.
	endedTokens []int64
}

type mark struct {
	id     int64
	offset int
}

// with only appends, so the streams that hold r can go on reading it.
func (r recent) with(events []audit.Event) (recent, error) {
	for _, e := range events {
		// JSON has no raw line break, so no text can end the event early.
		data, err := json.Marshal(e)
		if err != nil {
			return r, err
		}
		r.marks, r.last = append(r.marks, mark{e.ID, r.dropped + len(r.text)}), e.ID
		r.text = fmt.Appendf(r.text, "id: %d\ndata: %s\n\n", e.ID, data)
	}
	if old := len(r.marks) - mostRecent; old > 0 {
		r.after, r.text = r.marks[old-1].id, r.text[r.marks[old].offset-r.dropped:]
		r.dropped, r.marks = r.marks[old].offset, r.marks[old:]
	}
	return r, nil
}

// since returns the events with a higher id.
func (r recent) since(id int64) []byte {
	if id >= r.last {
		return nil
	}
	first, _ := slices.BinarySearchFunc(r.marks, id+1, func(m mark, id int64) int { return cmp.Compare(m.id, id) })
	return r.text[r.marks[first].offset-r.dropped:]
}

// eventReader reads one rollout's events from the log by id, so a lost notification
// can delay an event but not drop it.
type eventReader struct {
	*server
	principal access.Principal
	rolloutID int64
}

// readAfter hands over the events with a higher id, a page at a time.
func (e eventReader) readAfter(ctx context.Context, id int64, use func([]audit.Event) error) error {
	for {
		read, cancel := context.WithTimeout(ctx, e.readTimeout)
		events, err := e.svc.Events(read, e.principal, e.rolloutID, id)
		cancel()
		if err != nil || len(events) == 0 {
			return err
		}
		if err := use(events); err != nil || len(events) < service.MaxLimit {
			return err
		}
		id = events[len(events)-1].ID
	}
}

// produce reads and encodes each new event once for all of the rollout's streams.
func (e eventReader) produce(ctx context.Context, feed *live.Feed[recent], cluster string) error {
	wake, cancel := e.svc.Watch(e.principal, cluster)
	defer cancel()
	latest, err := e.present(ctx)
	if err != nil {
		return err
	}
	err = e.publish(ctx, feed, latest, cluster)
	for beat, due := time.Tick(e.heartbeat), time.Tick(min(recheck, e.heartbeat)); err == nil; {
		select {
		case <-wake:
		case <-beat:
		case <-due:
			err = e.publish(ctx, feed, latest, cluster)
			continue
		case <-ctx.Done():
			return ctx.Err()
		}
		err = e.readAfter(ctx, latest.last, func(events []audit.Event) (err error) {
			if latest, err = latest.with(events); err != nil {
				return err
			}
			return e.publish(ctx, feed, latest, cluster)
		})
	}
	return err
}

// publish checks every follower's token first, so that no stream carries an event from
// after its token's end.
func (e eventReader) publish(ctx context.Context, feed *live.Feed[recent], latest recent, cluster string) (err error) {
	var tokens []int64
	for _, name := range slices.Compact(slices.Sorted(slices.Values(feed.Followers()))) {
		id, _ := strconv.ParseInt(name, 10, 64)
		tokens = append(tokens, id)
	}
	ctx, cancel := context.WithTimeout(ctx, e.readTimeout)
	defer cancel()
	if latest.endedTokens, err = e.auth.Accounts().EndedTokens(ctx, tokens, cluster); err == nil {
		feed.Publish(latest)
	}
	return err
}

// present starts from the rollout's newest event.
func (e eventReader) present(ctx context.Context) (recent, error) {
	ctx, cancel := context.WithTimeout(ctx, e.readTimeout)
	defer cancel()
	newest, err := e.svc.Audit(ctx, e.principal, service.AuditQuery{RolloutID: e.rolloutID, Paging: service.Paging{Limit: 1}})
	if len(newest.Items) == 0 {
		return recent{}, err
	}
	return recent{after: newest.Items[0].ID, last: newest.Items[0].ID}, err
}
