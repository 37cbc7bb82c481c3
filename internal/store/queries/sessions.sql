-- name: InsertSession :one
INSERT INTO sessions (secret_hash, actor_id, actor_name, grants, expires_at)
VALUES (@secret_hash, @actor_id, @actor_name, @grants, now() + make_interval(secs => @seconds::float8))
RETURNING expires_at;

-- name: GetSession :one
SELECT * FROM sessions WHERE secret_hash = @secret_hash AND expires_at > now();

-- name: DeleteSession :one
DELETE FROM sessions WHERE secret_hash = @secret_hash AND expires_at > now() RETURNING *;

-- name: DeleteExpiredSessions :exec
DELETE FROM sessions WHERE expires_at <= now();
