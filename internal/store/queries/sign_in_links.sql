-- name: InsertLink :exec
INSERT INTO sign_in_links (secret_hash, expires_at) VALUES (@secret_hash, now() + make_interval(secs => @seconds::float8));

-- name: DeleteLink :execrows
DELETE FROM sign_in_links WHERE secret_hash = @secret_hash AND expires_at > now();

-- name: DeleteExpiredLinks :exec
DELETE FROM sign_in_links WHERE expires_at <= now();
