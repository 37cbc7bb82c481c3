package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Configurations returns the settings that were last recorded, by cluster.
func (s *Store) Configurations(ctx context.Context) (map[string]audit.Settings, error) {
	rows, err := s.queries.ListConfigurations(ctx)
	recorded := make(map[string]audit.Settings, len(rows))
	for _, row := range rows {
		var settings audit.Settings
		err = errors.Join(err, decode(row.Settings, &settings))
		recorded[row.Cluster] = settings
	}
	return recorded, err
}

// Configuration returns the cluster's settings as last recorded, or nil.
func (tx *Tx) Configuration(ctx context.Context) (settings audit.Settings, err error) {
	stored, err := tx.queries.GetConfiguration(ctx, tx.cluster)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	err = errors.Join(err, decode(stored, &settings))
	return settings, err
}

// SaveConfiguration replaces the cluster's recorded settings.
func (tx *Tx) SaveConfiguration(ctx context.Context, settings audit.Settings) error {
	encoded, err := document(settings)
	if err != nil {
		return err
	}
	return tx.queries.SaveConfiguration(ctx, db.SaveConfigurationParams{Cluster: tx.cluster, Settings: encoded})
}

// DropConfiguration forgets the cluster's settings, and ends its sightings as unwatched. A
// later scan takes them up again, with their first dates.
func (tx *Tx) DropConfiguration(ctx context.Context) error {
	if _, err := tx.sight(ctx, drift.Scan{At: tx.now}); err != nil {
		return err
	}
	return tx.queries.DeleteConfiguration(ctx, tx.cluster)
}
