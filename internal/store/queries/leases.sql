-- name: AcquireLease :one
INSERT INTO leases (cluster, holder, term, expires_at)
VALUES (@cluster, @holder::text, 1, clock_timestamp() + make_interval(secs => @seconds::float8))
ON CONFLICT (cluster) DO UPDATE
SET holder = excluded.holder,
    term = leases.term + (leases.holder IS DISTINCT FROM excluded.holder)::integer,
    expires_at = clock_timestamp() + make_interval(secs => @seconds::float8)
WHERE leases.holder IS NULL OR leases.holder = excluded.holder OR leases.expires_at <= clock_timestamp()
RETURNING term;

-- name: ExtendLease :execrows
UPDATE leases SET expires_at = clock_timestamp() + make_interval(secs => @seconds::float8)
WHERE cluster = @cluster AND holder = @holder::text AND term = @term;

-- name: ReleaseLease :exec
UPDATE leases SET holder = NULL WHERE cluster = @cluster AND holder = @holder::text AND term = @term;
