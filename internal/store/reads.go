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

// Rollout returns a rollout, or ErrNotFound.
func (s *Store) Rollout(ctx context.Context, id int64) (*rollout.Rollout, error) {
	return decodeRollout(s.queries.GetRollout(ctx, id))
}

// ClusterOf returns the name of a rollout's cluster, or ErrNotFound.
func (s *Store) ClusterOf(ctx context.Context, id int64) (string, error) {
	cluster, err := s.queries.GetRolloutCluster(ctx, id)
	return cluster, orNotFound(err)
}

// Rollouts lists the rollouts in a state, or in any if that is empty.
func (s *Store) Rollouts(ctx context.Context, scope Scope, state rollout.State, window Window) ([]*rollout.Rollout, error) {
	return decodeRollouts(s.search().ListRollouts(ctx, db.ListRolloutsParams{
		AllClusters: scope.All, Clusters: scope.names(), State: string(state), Before: window.Before, RowLimit: int64(window.Limit),
	}))
}

// Unfinished lists, oldest first, the clusters' rollouts that are open,
// executing, or ended with an entry in their ledger.
func (s *Store) Unfinished(ctx context.Context, clusters []string) ([]*rollout.Rollout, error) {
	return decodeRollouts(s.queries.ListUnfinishedRollouts(ctx, clusters))
}

func decodeRollouts(rows []db.Rollout, err error) ([]*rollout.Rollout, error) {
	if err != nil {
		return nil, err
	}
	rollouts := make([]*rollout.Rollout, len(rows))
	for i, row := range rows {
		if rollouts[i], err = decodeRollout(row, nil); err != nil {
			return nil, err
		}
	}
	return rollouts, nil
}

func (s Scope) names() []string {
	names := make([]string, len(s.Clusters))
	for i, name := range s.Clusters {
		names[i] = text(name)
	}
	return names
}

// search is for queries with optional filters. Prepared, they could settle on
// one plan for all filters, which can use no filter's index.
func (s *Store) search() *db.Queries { return db.New(unprepared{s.pool}) }

type unprepared struct{ db.DBTX }

func (u unprepared) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	return u.DBTX.Query(ctx, sql, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
}
