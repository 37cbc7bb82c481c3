package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Request asks the worker to scan now and, with Ask, to plan even what was
// turned down.
type Request struct {
	ID  int64
	Ask *rollout.Ask
}

// AddRequest stores a request and returns its id.
func (tx *Tx) AddRequest(ctx context.Context, ask *rollout.Ask) (id int64, err error) {
	row := db.InsertRequestParams{Cluster: tx.cluster}
	if ask != nil {
		if row.Ask, err = document(ask); err != nil {
			return 0, err
		}
	}
	tx.changed = true
	return tx.queries.InsertRequest(ctx, row)
}

// Request folds the pending requests into one, with the latest id and the latest
// Ask. It returns nil if there are none.
func (tx *Tx) Request(ctx context.Context) (*Request, error) {
	rows, err := tx.queries.ListRequests(ctx, tx.cluster)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	folded := &Request{}
	for _, row := range rows {
		folded.ID = row.ID
		if row.Ask == nil {
			continue
		}
		ask := &rollout.Ask{}
		if err := json.Unmarshal(row.Ask, ask); err != nil {
			return nil, fmt.Errorf("read scan request %d: %w", row.ID, err)
		}
		if earlier := folded.Ask; earlier != nil {
			ask.With = append(slices.Clip(earlier.With), earlier.By)
		}
		folded.Ask = ask
	}
	return folded, nil
}

// Answer marks the requests up to id as done. Whoever waits for one reads the
// scan and the open plan next, so store those first.
func (tx *Tx) Answer(ctx context.Context, id int64) error {
	answered, err := tx.queries.DeleteRequests(ctx, db.DeleteRequestsParams{Cluster: tx.cluster, UpTo: id})
	tx.changed = tx.changed || answered > 0
	return err
}

// Pending reports whether a request has yet to be answered.
func (s *Store) Pending(ctx context.Context, id int64) (bool, error) {
	return s.queries.IsRequestPending(ctx, id)
}
