package store

import (
	"context"
	"iter"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

const entriesAtOnce = 1000

// Exports and reports each queue for one connection, so that no number of them can take the
// workers'. No cluster has such a name.
const exportsTurn, reportsTurn = "\x00exports", "\x00reports"

// Entries yields, newest first and in batches, the events that had committed when it
// began. It holds no connection between batches. An error ends it.
func (s *Store) Entries(ctx context.Context, scope Scope, filter EventFilter) iter.Seq2[[]audit.Entry, error] {
	return func(yield func([]audit.Entry, error) bool) {
		head, err := s.queries.GetHeadPosition(ctx)
		if err != nil {
			yield(nil, err)
			return
		}
		for before := int64(0); ; {
			entries, next, err := s.entriesBefore(ctx, scope, filter, before, head)
			if before = next; !yield(entries, err) || next == 0 {
				return
			}
		}
	}
}

// entriesBefore also returns the id from which to go on, or 0 after the last batch or an error.
func (s *Store) entriesBefore(ctx context.Context, scope Scope, filter EventFilter, before, head int64) (entries []audit.Entry, next int64, err error) {
	done, err := s.turns.take(ctx, exportsTurn)
	if err != nil {
		return nil, 0, err
	}
	defer done()
	events, err := s.Events(ctx, scope, filter, Window{Before: before, Limit: entriesAtOnce})
	if err != nil {
		return nil, 0, err
	}
	if entries, err = s.linked(ctx, events, head); err == nil && len(events) == entriesAtOnce {
		next = events[len(events)-1].ID
	}
	return entries, next, err
}

// linked leaves out what was chained after head. Ids do not follow commit order across
// clusters, so a later batch would show some of that and leave holes in the chain.
func (s *Store) linked(ctx context.Context, events []audit.Event, head int64) ([]audit.Entry, error) {
	ids := make([]int64, len(events))
	for i, e := range events {
		ids[i] = e.ID
	}
	rows, err := s.search().ListLinksOfEvents(ctx, ids)
	if err != nil {
		return nil, err
	}
	links := make(map[int64]audit.Entry, len(rows))
	for _, row := range rows {
		link := decodeLink(db.ListLinksRow{Position: row.Position, EventID: row.EventID, Salt: row.Salt, Digest: row.Digest, Hash: row.Hash})
		links[row.EventID] = audit.Entry{Link: &link, Previous: decodeHash(row.Previous)}
	}
	entries := make([]audit.Entry, 0, len(events))
	for _, e := range events {
		if entry := links[e.ID]; entry.Link == nil || entry.Link.Position <= head {
			entry.Event = e
			entries = append(entries, entry)
		}
	}
	return entries, nil
}
