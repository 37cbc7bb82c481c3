-- The lease is read and not locked, so that this holds up no pass.
-- name: SaveForecast :execrows
WITH saved AS (
    INSERT INTO forecasts (rollout_id, term, headline, report)
    SELECT rollouts.id, leases.term, @headline::json, @report::json
    FROM rollouts JOIN leases ON leases.cluster = rollouts.cluster
    WHERE rollouts.id = @rollout_id::bigint AND leases.cluster = @cluster::text
      AND holder = @holder::text AND leases.term = @term::bigint AND expires_at > clock_timestamp()
    ON CONFLICT (rollout_id) DO UPDATE SET term = excluded.term, headline = excluded.headline, report = excluded.report
    WHERE forecasts.term <= excluded.term
    RETURNING rollout_id)
SELECT pg_notify(@channel::text, @cluster::text) FROM saved;

-- name: GetForecast :one
SELECT revision, (CASE WHEN revision = @known::uuid THEN NULL ELSE report END)::json AS report FROM forecasts WHERE rollout_id = @rollout_id;

-- name: GetHeadline :one
SELECT headline FROM forecasts WHERE rollout_id = @rollout_id;
