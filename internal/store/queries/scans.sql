-- name: ListScans :many
SELECT * FROM scans WHERE cluster = ANY (@clusters::text[]);

-- name: SaveScan :execrows
INSERT INTO scans (cluster, report) VALUES (@cluster, @report)
ON CONFLICT (cluster) DO UPDATE SET report = excluded.report WHERE scans.report <> excluded.report;
