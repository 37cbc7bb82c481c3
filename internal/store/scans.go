package store

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Scan returns the cluster's latest scan, or nil.
func (tx *Tx) Scan(ctx context.Context) (*drift.Scan, error) {
	scans, err := decodeScans(tx.queries.ListScans(ctx, []string{tx.cluster}))
	return scans[tx.cluster], err
}

// SaveScan replaces the cluster's latest scan.
func (tx *Tx) SaveScan(ctx context.Context, scan drift.Scan) error {
	scan.Cluster = tx.cluster
	report, err := document(scan)
	if err != nil {
		return err
	}
	written, err := tx.queries.SaveScan(ctx, db.SaveScanParams{Cluster: tx.cluster, Report: report})
	if err != nil {
		return fmt.Errorf("save the scan of cluster %s: %w", tx.cluster, err)
	}
	tx.changed = tx.changed || written > 0
	return nil
}

// Scans returns the latest scan of each of the clusters that has had one.
func (s *Store) Scans(ctx context.Context, clusters []string) (map[string]*drift.Scan, error) {
	return decodeScans(s.queries.ListScans(ctx, clusters))
}

func decodeScans(rows []db.Scan, err error) (map[string]*drift.Scan, error) {
	if err != nil {
		return nil, err
	}
	scans := make(map[string]*drift.Scan, len(rows))
	for _, row := range rows {
		scans[row.Cluster] = &drift.Scan{}
		if err := json.Unmarshal(row.Report, scans[row.Cluster]); err != nil {
			return nil, fmt.Errorf("read the scan of cluster %s: %w", row.Cluster, err)
		}
	}
	return scans, nil
}
