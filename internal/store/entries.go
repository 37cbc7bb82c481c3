package store

import (
	"context"
	"iter"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

const entriesAtOnce = 1000

// Entries yields, newest first and in batches, the events that had committed when it
// began. It holds no connection between batches. An error ends it.
func (s *Store) Entries(ctx context.Context, scope Scope, filter EventFilter) iter.Seq2[[]audit.Entry, error] {
	return func(yield func([]audit.Entry, error) bool) {
		head, err := s.queries.GetHeadPosition(ctx)
		for window := (Window{Limit: entriesAtOnce}); err == nil; {
			var events []audit.Event
			var entries []audit.Entry
			if events, err = s.Events(ctx, scope, filter, window); err != nil {
				break
			}
			if entries, err = s.linked(ctx, events, head); err != nil {
				break
			}
			if !yield(entries, nil) || len(events) < window.Limit {
				return
			}
			window.Before = events[len(events)-1].ID
		}
		yield(nil, err)
	}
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
