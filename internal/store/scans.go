package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Scan returns the cluster's latest scan, or nil. It is shared, and must not be changed.
func (tx *Tx) Scan(ctx context.Context) (*drift.Scan, error) {
	scans, err := tx.store.readScans(ctx, tx.queries, []string{tx.cluster})
	return scans[tx.cluster], err
}

// SaveScan replaces the cluster's latest scan, and records which instances it is the first
// to find outdated, gone or current again. The stored copy has its OutdatedSince filled.
func (tx *Tx) SaveScan(ctx context.Context, scan drift.Scan) error {
	scan.Cluster = tx.cluster
	open, err := tx.sight(ctx, scan)
	if err != nil {
		return fmt.Errorf("record what is outdated in cluster %s: %w", tx.cluster, err)
	}
	report, err := document(scan.Dated(open))
	if err != nil {
		return err
	}
	written, err := tx.queries.SaveScan(ctx, db.SaveScanParams{Cluster: tx.cluster, Report: report})
	if err != nil {
		return fmt.Errorf("save the scan of cluster %s: %w", tx.cluster, err)
	}
	tx.onCommit(func(w Witness) { w.ScanSaved(&scan) })
	tx.changed = tx.changed || written > 0
	return nil
}

// Scans returns the latest scan of each of the clusters that has had one. They are
// shared, and must not be changed.
func (s *Store) Scans(ctx context.Context, clusters []string) (map[string]*drift.Scan, error) {
	return s.readScans(ctx, s.queries, clusters)
}

// ScanHeadline returns the cluster's latest scan without its groups, or nil.
func (s *Store) ScanHeadline(ctx context.Context, cluster string) (scan *drift.Scan, err error) {
	headline, err := s.queries.GetScanHeadline(ctx, cluster)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, nil
	}
	err = errors.Join(err, decode(headline, &scan))
	return scan, err
}

func (s *Store) readScans(ctx context.Context, queries *db.Queries, clusters []string) (map[string]*drift.Scan, error) {
	params, known := db.ListScansParams{Clusters: clusters}, map[string]*drift.Scan{}
	for _, cluster := range clusters {
		if held := s.scans.recall(cluster)[0]; held.value != nil {
			params.Known, known[cluster] = append(params.Known, held.revision), held.value
		}
	}
	rows, err := queries.ListScans(ctx, params)
	if err != nil {
		return nil, err
	}
	scans := make(map[string]*drift.Scan, len(rows))
	for _, row := range rows {
		if scans[row.Cluster] = known[row.Cluster]; row.Report == nil {
			continue
		}
		scan := &drift.Scan{}
		if err := decode(row.Report, scan); err != nil {
			return nil, fmt.Errorf("read the scan of cluster %s: %w", row.Cluster, err)
		}
		scans[row.Cluster] = scan
		s.scans.keep(row.Cluster, version[*drift.Scan]{row.Revision, scan}, len(row.Report))
	}
	return scans, nil
}
