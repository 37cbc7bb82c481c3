-- name: InsertToken :one
INSERT INTO api_tokens (secret_hash, name, grants, created_by) VALUES (@secret_hash, @name, @grants, @created_by) RETURNING id;

-- name: GetToken :one
SELECT id, name, grants FROM api_tokens WHERE secret_hash = @secret_hash;
