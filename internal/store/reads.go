package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Scope is the clusters that a list may show. Its zero value shows none.
type Scope struct {
	// All also covers the events that belong to no cluster.
	All      bool
	Clusters []string
}

// Window is part of a list that runs from the newest to the oldest.
type Window struct {
	// Before is the id after which to go on, or 0 to start with the newest.
	Before int64
	Limit  int
}

// Rollout returns a rollout, or ErrNotFound. It is the caller's to change, all but
// its plan.
func (s *Store) Rollout(ctx context.Context, id int64) (*rollout.Rollout, error) {
	return copyOf(s.find(ctx, id))
}

// SharedRollout is Rollout for a caller that changes nothing in it.
func (s *Store) SharedRollout(ctx context.Context, id int64) (*rollout.Rollout, error) {
	stored, err := s.find(ctx, id)
	return stored.value.Rollout, err
}

func (s *Store) find(ctx context.Context, id int64) (storedRollout, error) {
	head, err := s.queries.GetHead(ctx, id)
	if err != nil {
		return storedRollout{}, orNotFound(err)
	}
	return s.load(ctx, s.queries, id, head.Revision)
}

// ClusterOf returns the name of a rollout's cluster, or ErrNotFound.
func (s *Store) ClusterOf(ctx context.Context, id int64) (string, error) {
	head, err := s.queries.GetHead(ctx, id)
	return head.Cluster, orNotFound(err)
}

// Unfinished lists, oldest first, the clusters' rollouts that are open,
// executing, or ended with an entry in their ledger. They are shared, and must not
// be changed.
func (s *Store) Unfinished(ctx context.Context, clusters []string) ([]*rollout.Rollout, error) {
	heads, err := s.queries.ListUnfinishedHeads(ctx, clusters)
	if err != nil {
		return nil, err
	}
	rollouts := make([]*rollout.Rollout, len(heads))
	for i, head := range heads {
		stored, err := s.load(ctx, s.queries, head.ID, head.Revision)
		if err != nil {
			return nil, err
		}
		rollouts[i] = stored.value.Rollout
	}
	return rollouts, nil
}

// search is for queries with optional filters. Prepared, they could settle on
// one plan for all filters, which can use no filter's index.
func (s *Store) search() *db.Queries { return db.New(unprepared{s.pool}) }

type unprepared struct{ db.DBTX }

func (u unprepared) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return u.DBTX.QueryRow(ctx, sql, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
}

func (u unprepared) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	return u.DBTX.Query(ctx, sql, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
}
