package service

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store"
)

// RecordConfiguration logs how the settings, by cluster, differ from those last recorded.
// The cluster "" has the installation's. Of replicas that start together, one logs it.
func (s *Service) RecordConfiguration(ctx context.Context, by audit.Actor, reason string, settings map[string]audit.Settings) error {
	// Read with no lock first, so that a busy cluster delays no ordinary start.
	recorded, err := s.store.Configurations(ctx)
	if err != nil {
		return fmt.Errorf("read the recorded configuration: %w", err)
	}
	clusters := slices.AppendSeq(slices.Collect(maps.Keys(settings)), maps.Keys(recorded))
	slices.Sort(clusters)
	for _, cluster := range slices.Compact(clusters) {
		if len(settings[cluster].Changes(recorded[cluster])) == 0 {
			continue
		}
		event := audit.Event{Actor: by, Reason: reason}
		if err := s.change(ctx, cluster, func(tx *store.Tx) error { return reconfigure(ctx, tx, settings[cluster], event) }); err != nil {
			return fmt.Errorf("record the configuration in the audit log: %w", err)
		}
	}
	return nil
}

// reconfigure takes nil settings for a cluster that is no longer configured.
func reconfigure(ctx context.Context, tx *store.Tx, settings audit.Settings, event audit.Event) error {
	before, err := tx.Configuration(ctx)
	changes := strings.Join(settings.Changes(before), "; ")
	switch {
	case err != nil || changes == "":
		return err
	case settings == nil:
		event.Action, event.Message = "config.removed", "The cluster is no longer configured"
		err = tx.DropConfiguration(ctx)
	case before == nil:
		event.Action, event.Message = "config.added", "Recorded the configuration: "+changes
		err = tx.SaveConfiguration(ctx, settings)
	default:
		event.Action, event.Message = "config.changed", "The configuration changed: "+changes
		err = tx.SaveConfiguration(ctx, settings)
	}
	if err != nil {
		return err
	}
	return tx.Append(ctx, event)
}
