-- name: InsertRequest :one
INSERT INTO scan_requests (cluster, ask) VALUES (@cluster, @ask) RETURNING id;

-- name: ListRequests :many
SELECT id, ask FROM scan_requests WHERE cluster = @cluster ORDER BY id;

-- name: IsRequestPending :one
SELECT EXISTS (SELECT 1 FROM scan_requests WHERE id = @id);

-- name: DeleteRequests :execrows
DELETE FROM scan_requests WHERE cluster = @cluster AND id <= @up_to;
