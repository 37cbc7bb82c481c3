-- name: ListConfigurations :many
SELECT cluster, settings FROM configurations;

-- name: GetConfiguration :one
SELECT settings FROM configurations WHERE cluster = @cluster;

-- name: SaveConfiguration :exec
INSERT INTO configurations (cluster, settings) VALUES (@cluster, @settings) ON CONFLICT (cluster) DO UPDATE SET settings = excluded.settings;

-- name: DeleteConfiguration :exec
DELETE FROM configurations WHERE cluster = @cluster;
