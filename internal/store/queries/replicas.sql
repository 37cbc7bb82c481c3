-- name: Announce :exec
INSERT INTO replicas (id, clusters, addresses, joined_at, expires_at)
VALUES (@id, @clusters, array_remove(@addresses::text[] || ARRAY[host(inet_client_addr()), host(inet_server_addr())], NULL),
        clock_timestamp(), clock_timestamp() + make_interval(secs => @seconds::float8))
ON CONFLICT (id) DO UPDATE
SET addresses = excluded.addresses,
    joined_at = CASE WHEN replicas.expires_at > excluded.joined_at THEN replicas.joined_at ELSE excluded.joined_at END,
    expires_at = excluded.expires_at;

-- name: ListReplicas :many
SELECT id, clusters, addresses, extract(epoch FROM clock_timestamp() - joined_at)::float8 AS seconds_present
FROM replicas WHERE expires_at > clock_timestamp() ORDER BY id;

-- name: DeleteReplica :exec
WITH gone AS (DELETE FROM replicas WHERE id = @id::text)
SELECT pg_notify(@channel::text, '');

-- name: DeleteExpiredReplicas :exec
DELETE FROM replicas WHERE id IN (SELECT id FROM replicas WHERE expires_at <= clock_timestamp() FOR UPDATE SKIP LOCKED);
