-- name: GetRollout :one
SELECT * FROM rollouts WHERE id = @id;

-- name: GetClusterRollout :one
SELECT * FROM rollouts WHERE cluster = @cluster AND id = @id;

-- name: GetRolloutCluster :one
SELECT cluster FROM rollouts WHERE id = @id;

-- name: GetOpenRollout :one
SELECT * FROM rollouts WHERE cluster = @cluster AND state IN ('awaiting_approval', 'approved');

-- name: GetExecutingRollout :one
SELECT * FROM rollouts WHERE cluster = @cluster AND state IN ('running', 'paused', 'aborting');

-- name: GetDebtorRollout :one
SELECT * FROM rollouts WHERE cluster = @cluster AND ended_at IS NOT NULL AND ledger <> '{}' ORDER BY id DESC LIMIT 1;

-- name: GetLatestRolloutFor :one
SELECT * FROM rollouts WHERE cluster = @cluster AND @group_name::text = ANY (group_names) ORDER BY id DESC LIMIT 1;

-- name: ListUnfinishedRollouts :many
SELECT * FROM rollouts WHERE cluster = ANY (@clusters::text[]) AND (ended_at IS NULL OR ledger <> '{}') ORDER BY id;

-- name: ListRollouts :many
SELECT * FROM rollouts
WHERE (@all_clusters::boolean OR cluster = ANY (@clusters::text[]))
  AND (@state::text = '' OR state = @state)
  AND (@before::bigint = 0 OR id < @before)
ORDER BY id DESC
LIMIT @row_limit::bigint;

-- name: InsertRollout :one
INSERT INTO rollouts (cluster, state, plan, plan_digest, group_names, approvals, progress, ledger, created_at, started_at, ended_at)
VALUES (@cluster, @state, @plan, @plan_digest, @group_names, @approvals, @progress, @ledger, @created_at, @started_at, @ended_at)
RETURNING id;

-- name: UpdateRollout :execrows
UPDATE rollouts
SET state = @state, approvals = @approvals, progress = @progress, ledger = @ledger, started_at = @started_at, ended_at = @ended_at
WHERE cluster = @cluster AND id = @id
  AND (state, approvals, progress, ledger, started_at, ended_at)
      IS DISTINCT FROM (@state, @approvals, @progress, @ledger, @started_at, @ended_at);
