-- The freeze of all clusters comes first.
-- name: ListFreezes :many
SELECT * FROM freezes ORDER BY cluster;

-- name: InsertFreeze :execrows
INSERT INTO freezes (cluster, actor, frozen_at, reason) VALUES (@cluster, @actor, @frozen_at, @reason) ON CONFLICT DO NOTHING;

-- name: DeleteFreeze :execrows
DELETE FROM freezes WHERE cluster = @cluster;
