-- name: ListLinks :many
SELECT position, event_id, salt::text AS salt, digest, hash FROM audit_chain WHERE position > @after ORDER BY position LIMIT @row_limit::bigint;

-- name: GetHeadPosition :one
SELECT coalesce(max(position), 0)::bigint FROM audit_chain;

-- name: ListLinksOfEvents :many
SELECT link.position, link.event_id, link.salt::text AS salt, link.digest, link.hash,
    (SELECT before.hash FROM audit_chain AS before WHERE before.position = link.position - 1)::bytea AS previous
FROM audit_chain AS link WHERE link.event_id = ANY (@ids::bigint[]);

-- Leaves out a row that Go could not read, or would read as another.
-- name: ListReadableEvents :many
SELECT * FROM audit_events
WHERE id = ANY (@ids::bigint[]) AND isfinite(at) AND rollout_id IS DISTINCT FROM 0
  AND num_nulls(cluster, actor_id, actor_name, channel, actor_via, action, subject, instance_id, message, reason) = 0;

-- name: EventExists :one
SELECT EXISTS (SELECT FROM audit_events WHERE id = @id);

-- name: ListFirstUnlinked :many
SELECT id FROM audit_events WHERE NOT EXISTS (SELECT FROM audit_chain WHERE event_id = id) ORDER BY id LIMIT 1;

-- name: CountEvents :one
SELECT count(*) FROM audit_events;
