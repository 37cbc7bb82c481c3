-- name: LockCluster :one
SELECT clock_timestamp()::timestamptz AS now FROM lock_cluster(@cluster::text);

-- name: InsertEvents :exec
INSERT INTO audit_events (at, cluster, rollout_id, actor_id, actor_name, channel, action, subject, message, reason)
SELECT unnest(@times::timestamptz[]), @cluster::text, nullif(unnest(@rollout_ids::bigint[]), 0),
    unnest(@actor_ids::text[]), unnest(@actor_names::text[]), unnest(@channels::text[]),
    unnest(@actions::text[]), unnest(@subjects::text[]), unnest(@messages::text[]), unnest(@reasons::text[]);

-- name: ListEventsAfter :many
SELECT * FROM audit_events WHERE rollout_id = @rollout_id::bigint AND id > @after ORDER BY id LIMIT @row_limit::bigint;

-- name: ListEvents :many
SELECT * FROM audit_events
WHERE (@all_clusters::boolean OR cluster = ANY (@clusters::text[]))
  AND (@rollout_id::bigint = 0 OR rollout_id = @rollout_id)
  AND (@actor::text = '' OR actor_id = @actor OR actor_name = @actor)
  AND (@action::text = '' OR action = @action OR starts_with(action, @action || '.'))
  AND (sqlc.narg(since)::timestamptz IS NULL OR at >= sqlc.narg(since))
  AND (sqlc.narg(until)::timestamptz IS NULL OR at < sqlc.narg(until))
  AND (@before::bigint = 0 OR id < @before)
ORDER BY id DESC
LIMIT @row_limit::bigint;
