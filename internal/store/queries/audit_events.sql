-- name: LockCluster :one
SELECT clock_timestamp()::timestamptz AS now FROM lock_cluster(@cluster::text);

-- name: InsertEvents :many
INSERT INTO audit_events (at, cluster, rollout_id, actor_id, actor_name, channel, action, subject, message, reason, actor_via, instance_id)
SELECT unnest(@times::timestamptz[]), @cluster::text, nullif(unnest(@rollout_ids::bigint[]), 0),
    unnest(@actor_ids::text[]), unnest(@actor_names::text[]), unnest(@channels::text[]),
    unnest(@actions::text[]), unnest(@subjects::text[]), unnest(@messages::text[]), unnest(@reasons::text[]),
    unnest(@vias::text[]), unnest(@instance_ids::text[])
RETURNING id;

-- name: ListEventsAfter :many
SELECT * FROM audit_events WHERE rollout_id = @rollout_id::bigint AND id > @after ORDER BY id LIMIT @row_limit::bigint;

-- An actor's id and name are looked up apart, and an action as a range, so that each can use its index.
-- name: ListEvents :many
WITH fitting AS NOT MATERIALIZED (
    SELECT * FROM audit_events
    WHERE (@all_clusters::boolean OR cluster = ANY (@clusters::text[]))
      AND (@rollout_id::bigint = 0 OR rollout_id = @rollout_id)
      AND (@instance_id::text = '' OR instance_id = @instance_id)
      AND (@action::text = '' OR (action COLLATE "C" >= @action AND action COLLATE "C" < @action || '/' AND starts_with(action || '.', @action || '.')))
      AND (sqlc.narg(since)::timestamptz IS NULL OR at >= sqlc.narg(since))
      AND (sqlc.narg(until)::timestamptz IS NULL OR at < sqlc.narg(until))
      AND (@before::bigint = 0 OR id < @before))
(SELECT * FROM fitting WHERE @actor::text = '' OR actor_id = @actor ORDER BY id DESC LIMIT @row_limit::bigint)
UNION
(SELECT * FROM fitting WHERE @actor::text <> '' AND actor_name = @actor ORDER BY id DESC LIMIT @row_limit::bigint)
ORDER BY id DESC
LIMIT @row_limit::bigint;

-- name: GetNewestInRange :one
SELECT id FROM audit_events
WHERE (@action::text = '' OR (action COLLATE "C" >= @action AND action COLLATE "C" < @action || '/'))
  AND (sqlc.narg(since)::timestamptz IS NULL OR at >= sqlc.narg(since))
  AND (sqlc.narg(until)::timestamptz IS NULL OR at < sqlc.narg(until))
  AND (@before::bigint = 0 OR -id > 0 - @before::bigint)
ORDER BY -id
LIMIT 1;
