package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Synopsis is what a list shows of a rollout.
type Synopsis struct {
	ID                            int64
	Cluster                       string
	State                         rollout.State
	Digest                        string
	Groups                        []string
	CreatedAt, StartedAt, EndedAt time.Time
	Standing
	// Forecast is nil if there is none, and may lack its lists.
	Forecast *forecast.Forecast
}

// Standing is stored at each save, since working it out takes every node.
type Standing struct {
	Summary        string        `json:"summary"`
	NeedsAttention bool          `json:"needs_attention"`
	Tally          rollout.Tally `json:"tally"`
	Stop           *rollout.Stop `json:"stop,omitempty"`
	Leftovers      []string      `json:"leftovers,omitempty"`
	Owed           []string      `json:"owed,omitempty"`
}

// SynopsisOf sums up a rollout and its forecast, which may be nil.
func SynopsisOf(r *rollout.Rollout, f *forecast.Forecast) Synopsis {
	return Synopsis{
		ID: r.ID, Cluster: r.Plan.Cluster, State: r.State, Digest: r.Digest, Groups: r.Plan.GroupNames(),
		CreatedAt: r.CreatedAt, StartedAt: r.StartedAt, EndedAt: r.EndedAt, Standing: standingOf(r), Forecast: f,
	}
}

func standingOf(r *rollout.Rollout) Standing {
	return Standing{Summary: r.Summary(), NeedsAttention: r.NeedsAttention(), Tally: r.Tally(), Stop: r.Stop, Leftovers: r.Leftovers, Owed: r.Owed()}
}

// Synopses lists the rollouts in a state, or in any if that is empty.
func (s *Store) Synopses(ctx context.Context, scope Scope, state rollout.State, window Window) ([]Synopsis, error) {
	rows, err := s.search().ListSynopses(ctx, db.ListSynopsesParams{
		AllClusters: scope.All, Clusters: texts(scope.Clusters), State: string(state), Before: window.Before, RowLimit: int64(window.Limit),
	})
	if err != nil {
		return nil, err
	}
	synopses := make([]Synopsis, len(rows))
	for i, row := range rows {
		if synopses[i], err = s.decodeSynopsis(ctx, row); err != nil {
			return nil, fmt.Errorf("list rollout %d: %w", row.ID, err)
		}
	}
	return synopses, nil
}

func (s *Store) decodeSynopsis(ctx context.Context, row db.ListSynopsesRow) (Synopsis, error) {
	synopsis := Synopsis{
		ID: row.ID, Cluster: row.Cluster, State: rollout.State(row.State), Digest: row.PlanDigest, Groups: row.GroupNames,
		CreatedAt: row.CreatedAt.UTC(), StartedAt: timeOrZero(row.StartedAt), EndedAt: timeOrZero(row.EndedAt),
	}
	if row.Synopsis == nil {
		stored, err := s.load(ctx, s.queries, row.ID, row.Revision)
		if err != nil {
			return Synopsis{}, err
		}
		synopsis = SynopsisOf(stored.value.Rollout, nil)
	}
	err := errors.Join(decode(row.Synopsis, &synopsis.Standing), decode(row.Headline, &synopsis.Forecast))
	return synopsis, err
}
