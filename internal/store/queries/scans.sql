-- name: ListScans :many
SELECT cluster, revision, (CASE WHEN revision = ANY (@known::uuid[]) THEN NULL ELSE report END)::jsonb AS report
FROM scans WHERE cluster = ANY (@clusters::text[]);

-- name: SaveScan :execrows
INSERT INTO scans (cluster, report) VALUES (@cluster, @report)
ON CONFLICT (cluster) DO UPDATE SET report = excluded.report WHERE scans.report <> excluded.report;

-- name: GetScanHeadline :one
SELECT headline FROM scans WHERE cluster = @cluster;
