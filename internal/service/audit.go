package service

import (
	"context"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store"
)

// AuditQuery selects audit events. A zero field matches everything.
type AuditQuery struct {
	Cluster   string
	RolloutID int64
	// InstanceID finds what happened to an instance, its node and the pods on it.
	InstanceID string
	// Actor is an actor's id or name.
	Actor string
	// Action is a whole action, or its leading parts: pod.evict finds pod.evict.done.
	Action string
	// Since is included and Until is not.
	Since, Until time.Time
	Paging
}

// Audit lists the events that p may view. Those of no cluster, such as sign-ins,
// are shown only to someone who may view every cluster.
func (s *Service) Audit(ctx context.Context, p access.Principal, q AuditQuery) (Page[audit.Event], error) {
	window, err := q.window()
	if err != nil {
		return Page[audit.Event]{}, err
	}
	if !q.Until.IsZero() && q.Until.Before(q.Since) {
		return Page[audit.Event]{}, refuse(ErrInvalid, "the period ends before it begins; swap since and until")
	}
	filter := store.EventFilter{RolloutID: q.RolloutID, InstanceID: q.InstanceID, Actor: q.Actor, Action: q.Action, Since: q.Since, Until: q.Until}
	events, err := s.store.Events(ctx, scope(p, q.Cluster), filter, window)
	return pageOf(events, window, func(e audit.Event) int64 { return e.ID }), err
}

// Events returns up to MaxLimit of a rollout's events with an id above after,
// oldest first. Going on from the last id returned misses none.
func (s *Service) Events(ctx context.Context, p access.Principal, id, after int64) ([]audit.Event, error) {
	if _, err := s.ClusterOf(ctx, p, id); err != nil {
		return nil, err
	}
	return s.store.EventsAfter(ctx, id, after, MaxLimit)
}
