package store

import (
	"context"

	"github.com/noderoll/noderoll/internal/rollout"
)

// Census counts all the rollouts that the clusters have had, by cluster and state.
func (s *Store) Census(ctx context.Context, clusters []string) (map[string]map[rollout.State]int, error) {
	rows, err := s.queries.CountRollouts(ctx, clusters)
	census := map[string]map[rollout.State]int{}
	for _, row := range rows {
		if census[row.Cluster] == nil {
			census[row.Cluster] = map[rollout.State]int{}
		}
		census[row.Cluster][rollout.State(row.State)] = int(row.Count)
	}
	return census, err
}
