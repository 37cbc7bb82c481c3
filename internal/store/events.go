package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Append adds events, in order, to the audit log of the transaction's cluster.
// An event with no time gets the transaction's.
func (tx *Tx) Append(ctx context.Context, events ...audit.Event) error {
	if len(events) == 0 {
		return nil
	}
	columns := db.InsertEventsParams{Cluster: tx.cluster}
	for _, e := range events {
		if e.Cluster != "" && e.Cluster != tx.cluster {
			return fmt.Errorf("an event of cluster %q cannot be stored under the lock of %q", e.Cluster, tx.cluster)
		}
		tx.encodeEvent(&columns, e)
	}
	ids, err := tx.queries.InsertEvents(ctx, columns)
	if err != nil {
		return fmt.Errorf("write the audit log: %w", err)
	}
	for i, e := range events {
		e.ID, e.At, e.Cluster = ids[i], asStored(columns.Times[i]), tx.cluster
		e.Actor.Name, e.Actor.Via, e.Subject, e.Message, e.Reason = columns.ActorNames[i], columns.Vias[i], columns.Subjects[i], columns.Messages[i], columns.Reasons[i]
		e.Actor.ID, e.InstanceID = columns.ActorIds[i], columns.InstanceIds[i]
		tx.appended = append(tx.appended, e)
	}
	tx.changed = true
	return nil
}

// EventFilter narrows the audit log. A zero field matches everything.
type EventFilter struct {
	RolloutID  int64
	InstanceID string
	// Actor is an actor's id or name.
	Actor string
	// Action is a whole action, or its leading parts: pod.evict finds pod.evict.done.
	Action string
	// Since is included and Until is not.
	Since, Until time.Time
}

// Events lists audit events, newest first.
func (s *Store) Events(ctx context.Context, scope Scope, filter EventFilter, window Window) ([]audit.Event, error) {
	if filter.Action != "" || !filter.Until.IsZero() {
		// Or the list would read every later row on its way to the first match.
		newest, err := s.search().GetNewestInRange(ctx, db.GetNewestInRangeParams{
			Action: text(filter.Action), Since: nullTime(filter.Since), Until: nullTime(filter.Until), Before: window.Before,
		})
		if errors.Is(err, pgx.ErrNoRows) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		window.Before = newest + 1
	}
	return decodeEvents(s.search().ListEvents(ctx, db.ListEventsParams{
		AllClusters: scope.All, Clusters: texts(scope.Clusters),
		RolloutID: filter.RolloutID, InstanceID: text(filter.InstanceID), Actor: text(filter.Actor), Action: text(filter.Action),
		Since: nullTime(filter.Since), Until: nullTime(filter.Until),
		Before: window.Before, RowLimit: int64(window.Limit),
	}))
}

// EventsAfter lists a rollout's events with a higher id, oldest first. Going on
// from the last id returned misses none.
func (s *Store) EventsAfter(ctx context.Context, rolloutID, after int64, limit int) ([]audit.Event, error) {
	return decodeEvents(s.queries.ListEventsAfter(ctx, db.ListEventsAfterParams{RolloutID: rolloutID, After: after, RowLimit: int64(limit)}))
}

func (tx *Tx) encodeEvent(c *db.InsertEventsParams, e audit.Event) {
	if e.At.IsZero() {
		e.At = tx.now
	}
	c.Times, c.RolloutIds = append(c.Times, e.At), append(c.RolloutIds, e.RolloutID)
	c.ActorIds, c.ActorNames = append(c.ActorIds, text(e.Actor.ID)), append(c.ActorNames, text(e.Actor.Name))
	c.Channels, c.Actions = append(c.Channels, string(e.Actor.Channel)), append(c.Actions, e.Action)
	c.Subjects, c.Messages, c.Reasons = append(c.Subjects, text(e.Subject)), append(c.Messages, text(e.Message)), append(c.Reasons, text(e.Reason))
	c.Vias, c.InstanceIds = append(c.Vias, text(e.Actor.Via)), append(c.InstanceIds, text(e.InstanceID))
}

func decodeEvents[Row db.AuditEvent | db.ListEventsRow](rows []Row, err error) ([]audit.Event, error) {
	if err != nil {
		return nil, err
	}
	events := make([]audit.Event, len(rows))
	for i := range rows {
		row := db.AuditEvent(rows[i])
		events[i] = audit.Event{
			ID: row.ID, At: row.At.UTC(), Cluster: row.Cluster,
			Actor:  audit.Actor{ID: row.ActorID, Name: row.ActorName, Channel: audit.Channel(row.Channel), Via: row.ActorVia},
			Action: row.Action, Subject: row.Subject, InstanceID: row.InstanceID, Message: row.Message, Reason: row.Reason,
		}
		if row.RolloutID != nil {
			events[i].RolloutID = *row.RolloutID
		}
	}
	return events, nil
}
