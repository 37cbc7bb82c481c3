-- name: InsertSession :exec
INSERT INTO sessions (secret_hash, actor_id, actor_name, grants, expires_at)
VALUES (@secret_hash, @actor_id, @actor_name, @grants, now() + make_interval(secs => @seconds::float8));

-- name: GetSession :one
SELECT * FROM sessions WHERE secret_hash = @secret_hash AND expires_at > now();

-- name: ListEndedSessions :many
SELECT wanted.hash::bytea FROM (SELECT unnest(@secret_hashes::bytea[]) AS hash) AS wanted
WHERE NOT EXISTS (SELECT 1 FROM sessions WHERE secret_hash = wanted.hash AND expires_at > now());

-- name: DeleteSession :one
DELETE FROM sessions WHERE secret_hash = @secret_hash AND expires_at > now() RETURNING *;

-- name: DeleteExpiredSessions :exec
DELETE FROM sessions WHERE expires_at <= now();

-- name: DeleteSessionsWithOtherGrants :execrows
DELETE FROM sessions WHERE actor_id = @actor_id AND grants <> @grants AND expires_at > now();
