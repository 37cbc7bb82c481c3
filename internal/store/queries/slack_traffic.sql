-- name: InsertSlackRequest :execrows
WITH old AS (
    DELETE FROM slack_requests WHERE digest IN (SELECT digest FROM slack_requests WHERE seen_at < now() - interval '1 hour' FOR UPDATE SKIP LOCKED)
)
INSERT INTO slack_requests (digest) VALUES (@digest) ON CONFLICT DO NOTHING;

-- name: HoldSlackMessage :one
INSERT INTO slack_messages AS m (rollout_id, held_until) VALUES (@rollout_id, now() + make_interval(secs => @seconds::float8))
ON CONFLICT (rollout_id) DO UPDATE SET term = m.term + 1, held_until = excluded.held_until WHERE m.held_until <= now()
RETURNING term, channel_id, ts, shown, told, now()::timestamptz AS held_at;

-- name: ReleaseSlackMessage :exec
UPDATE slack_messages
SET held_until = now(), channel_id = @channel_id, ts = @ts, shown = @shown, told = coalesce(@told::bigint[], '{}'),
    due_at = CASE WHEN @rest::float8 > 0 THEN now() + make_interval(secs => @rest::float8) ELSE due_at END
WHERE rollout_id = @rollout_id AND term = @term;

-- name: GetSlackMessage :one
SELECT channel_id, ts FROM slack_messages WHERE rollout_id = @rollout_id AND ts <> '';

-- name: ListDueSlackMessages :many
SELECT r.id, r.cluster FROM rollouts AS r LEFT JOIN slack_messages AS m ON m.rollout_id = r.id
WHERE r.cluster = ANY(@clusters::text[])
  AND (r.state IN ('awaiting_approval', 'approved') OR r.state IN ('running', 'paused', 'aborting'))
  AND (m.rollout_id IS NULL OR m.due_at <= now() AND m.held_until <= now())
ORDER BY coalesce(m.due_at, r.created_at);

-- name: UseSlackRate :execrows
INSERT INTO slack_rates AS r (name, used_until) VALUES (@name, now() + make_interval(secs => @spacing::float8))
ON CONFLICT (name) DO UPDATE SET used_until = greatest(r.used_until, now()) + make_interval(secs => @spacing::float8)
WHERE r.barred_until <= now() AND r.used_until <= now() + make_interval(secs => @ahead::float8);

-- name: BarSlackRate :exec
UPDATE slack_rates SET barred_until = greatest(barred_until, now() + make_interval(secs => @seconds::float8)) WHERE name = @name;
