-- name: GetNow :one
SELECT clock_timestamp()::timestamptz;

-- The sightings of every wave that reached into the period, as they stood at its end.
-- name: ListCohorts :many
WITH known AS (
    SELECT id, cluster, group_name, source, wave, instance_id, target, first_seen,
        CASE WHEN node_known_at >= @until::timestamptz THEN '' ELSE node END AS node,
        CASE WHEN image_known_at >= @until THEN '' ELSE image END AS image,
        CASE WHEN image_known_at >= @until THEN false ELSE same_image END AS same_image,
        CASE WHEN ended_at < @until THEN ended_at END AS ended_at,
        CASE WHEN ended_at < @until THEN ending ELSE '' END AS ending,
        CASE WHEN ended_at < @until THEN coalesce(rollout_id, 0) ELSE 0 END AS rollout_id
    FROM sightings
    WHERE (@all_clusters::boolean OR cluster = ANY (@clusters::text[]))
      AND opened_at < @until AND (returned_at IS NULL OR returned_at >= @until)
      AND wave = ANY (ARRAY(
          SELECT DISTINCT reaching.wave FROM sightings AS reaching
          WHERE reaching.wave < @until AND (reaching.ended_at IS NULL OR reaching.ended_at >= @since::timestamptz)))
)
SELECT cluster, group_name, source, wave, image::text, ending::text, rollout_id::bigint, count(*) AS nodes,
    min(first_seen)::timestamptz AS first_seen, coalesce(max(ended_at), min(first_seen))::timestamptz AS last_ended,
    (array_agg(target ORDER BY id))[1]::text AS target, (array_agg(same_image ORDER BY id))[1]::boolean AS same_image,
    (array_agg(instance_id) FILTER (WHERE instance_id IN (SELECT unnest(@overridden::text[]))))::text[] AS overridden,
    (json_agg(json_build_object('instance_id', instance_id, 'node', node, 'outdated_since', first_seen)) FILTER (WHERE ended_at IS NULL))::json AS outdated
FROM known
GROUP BY cluster, group_name, source, wave, image, ending, rollout_id
ORDER BY min(first_seen), min(id);

-- name: ListApprovals :many
SELECT id, approvals FROM rollouts WHERE id = ANY (@ids::bigint[]);

-- name: ListOverrides :many
SELECT * FROM audit_events
WHERE action COLLATE "C" = 'node.override' AND at < @until AND (@all_clusters::boolean OR cluster = ANY (@clusters::text[]))
ORDER BY id;

-- A scan with a notice is one that worked.
-- name: ListGaps :many
WITH turns AS (
    SELECT cluster, action, greatest(at, @since::timestamptz) AS began,
        lead(at, 1, @until::timestamptz) OVER (PARTITION BY cluster ORDER BY id) AS ended
    FROM audit_events
    WHERE action COLLATE "C" IN ('scan.failed', 'scan.recovered', 'scan.notice', 'config.removed')
      AND at < @until AND (@all_clusters::boolean OR cluster = ANY (@clusters::text[]))
)
SELECT cluster, ceil(extract(epoch FROM sum(ended - began)))::bigint AS seconds, bool_or(ended = @until::timestamptz)::boolean AS at_end
FROM turns WHERE action = 'scan.failed' AND ended > began
GROUP BY cluster ORDER BY cluster;

-- name: ListAdditions :many
SELECT cluster, at FROM audit_events
WHERE action COLLATE "C" = 'config.added' AND cluster <> '' AND at >= @since AND at < @until
  AND (@all_clusters::boolean OR cluster = ANY (@clusters::text[]))
ORDER BY id;

-- The clusters that were configured at some time in the period.
-- name: ListWatched :many
SELECT cluster FROM audit_events
WHERE action COLLATE "C" IN ('config.added', 'config.removed') AND cluster <> '' AND at < @until
  AND (@all_clusters::boolean OR cluster = ANY (@clusters::text[]))
GROUP BY cluster
HAVING max(at) >= @since::timestamptz OR (array_agg(action ORDER BY id DESC))[1] = 'config.added';
