-- name: InsertToken :one
INSERT INTO api_tokens (secret_hash, name, role, clusters, owner_id, parent_id, created_by, created_at, expires_at)
VALUES (@secret_hash, @name, @role, coalesce(@clusters::text[], '{}'), nullif(@owner_id::text, ''), nullif(@parent_id::bigint, 0),
        @created_by, @created_at, @expires_at)
RETURNING id;

-- name: GetToken :one
SELECT * FROM owned_tokens WHERE secret_hash = @secret_hash;

-- name: GetTokens :many
SELECT * FROM owned_tokens WHERE id = ANY(@ids::bigint[]);

-- name: ListTokens :many
SELECT * FROM owned_tokens
WHERE (@all_clusters::bool OR (clusters <> '{}' AND clusters <@ @clusters::text[])
       OR owner_id = @reach_owner::text OR @reach_token::bigint IN (id, parent_id))
  AND (@id::bigint = 0 OR id = @id)
  AND (@ended::bool OR (revoked_at IS NULL AND expires_at > now()))
  AND (@search::text = '' OR strpos(lower(name), lower(@search)) > 0 OR strpos(lower(owner_name), lower(@search)) > 0)
  AND (@before::bigint = 0 OR id < @before)
ORDER BY id DESC LIMIT @row_limit::bigint;

-- name: CountLiveTokens :one
SELECT count(*) FROM api_tokens WHERE coalesce(owner_id, '') = @owner_id::text AND revoked_at IS NULL AND expires_at > now();

-- name: MarkTokenUsed :exec
UPDATE api_tokens SET last_used_at = now() WHERE id = @id AND (last_used_at IS NULL OR last_used_at < @unless_since::timestamptz);

-- name: MarkTokenRefused :execrows
UPDATE api_tokens SET refused_at = now() WHERE id = @id AND (refused_at IS NULL OR refused_at < @unless_since::timestamptz);

-- name: RevokeTokens :many
UPDATE api_tokens SET revoked_at = now(), revoked_by = @revoked_by
WHERE (@token_id::bigint IN (id, parent_id) OR owner_id = @owner_id::text) AND revoked_at IS NULL AND expires_at > now()
RETURNING id, name;

-- name: DeleteOldTokens :exec
DELETE FROM api_tokens WHERE expires_at < now() - interval '90 days';
