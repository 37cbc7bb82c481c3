-- name: UpsertSlackCode :exec
INSERT INTO slack_codes (actor_id, actor_name, token_id, secret_hash, expires_at)
VALUES (@actor_id, @actor_name, nullif(@token_id::bigint, 0), @secret_hash, @expires_at)
ON CONFLICT (actor_id) DO UPDATE
SET actor_name = excluded.actor_name, token_id = excluded.token_id, secret_hash = excluded.secret_hash, expires_at = excluded.expires_at;

-- name: SpendSlackCode :one
WITH code AS (DELETE FROM slack_codes WHERE secret_hash = @secret_hash AND expires_at > now() RETURNING actor_id, actor_name, token_id)
INSERT INTO slack_links (team_id, user_id, user_name, actor_id, actor_name, token_id, realm)
SELECT @team_id, @user_id, @user_name, code.actor_id, code.actor_name, code.token_id, @realm FROM code
RETURNING id;

-- name: DeleteSlackCodeOf :exec
DELETE FROM slack_codes WHERE actor_id = @actor_id;

-- name: ListSlackLinks :many
SELECT sqlc.embed(l), now()::timestamptz AS read_at,
       coalesce(p.name, l.actor_name)::text AS owner_name,
       coalesce(p.grants, '[]')::jsonb AS owner_grants,
       coalesce(p.realm, l.realm)::text AS owner_realm,
       coalesce(p.signed_in_at, l.created_at)::timestamptz AS owner_signed_in_at
FROM slack_links AS l LEFT JOIN people AS p ON p.id = l.actor_id
WHERE (@id::bigint = 0 OR l.id = @id)
  AND (@actor_id::text = '' OR l.actor_id = @actor_id)
  AND (@token_id::bigint = 0 OR l.token_id = @token_id)
  AND (NOT @of_user::boolean OR l.team_id = @team_id::text AND l.user_id = @user_id::text)
  AND (@before::bigint = 0 OR l.id < @before)
ORDER BY l.id DESC LIMIT nullif(@row_limit::bigint, 0);

-- name: DeleteSlackLink :exec
DELETE FROM slack_links WHERE id = @id;

-- name: MarkSlackLinkUsed :exec
UPDATE slack_links SET last_used_at = now() WHERE id = @id;

-- name: MarkSlackLinkRefused :execrows
UPDATE slack_links SET refused_at = now() WHERE id = @id AND (refused_at IS NULL OR refused_at < @since::timestamptz);
