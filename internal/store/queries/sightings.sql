-- name: ListOpenSightings :many
SELECT id, group_name, instance_id, node, image, source, target, same_image, first_seen, wave
FROM sightings WHERE cluster = @cluster AND ended_at IS NULL;

-- An instance that was thought gone, and was not, has been outdated all along.
-- name: OpenSightings :exec
WITH returned AS (
    UPDATE sightings SET returned_at = @at::timestamptz
    WHERE sightings.cluster = @cluster AND sightings.instance_id = ANY (@instance_ids::text[])
      AND ended_at IS NOT NULL AND ending <> 'current' AND returned_at IS NULL
    RETURNING sightings.instance_id, sightings.first_seen, sightings.wave
), found AS (
    SELECT unnest(@group_names::text[]) AS group_name, unnest(@instance_ids::text[]) AS instance_id,
        unnest(@sources::text[]) AS source, unnest(@targets::text[]) AS target, unnest(@nodes::text[]) AS node,
        unnest(@images::text[]) AS image, unnest(@same_images::boolean[]) AS same_image, unnest(@waves::timestamptz[]) AS wave
)
INSERT INTO sightings (cluster, group_name, instance_id, source, target, node, image, same_image, opened_at, first_seen, wave)
SELECT @cluster, found.group_name, found.instance_id, found.source, found.target, found.node, found.image, found.same_image,
    @at, coalesce(returned.first_seen, @at), coalesce(returned.wave, found.wave)
FROM found LEFT JOIN returned ON returned.instance_id = found.instance_id
ON CONFLICT DO NOTHING;

-- name: CompleteSightings :exec
UPDATE sightings
SET node = known.node, node_known_at = CASE WHEN sightings.node = known.node THEN node_known_at ELSE @at::timestamptz END,
    image = known.image, image_known_at = CASE WHEN sightings.image = known.image THEN image_known_at ELSE @at::timestamptz END,
    same_image = known.same_image
FROM (SELECT unnest(@ids::bigint[]) AS id, unnest(@nodes::text[]) AS node, unnest(@images::text[]) AS image,
    unnest(@same_images::boolean[]) AS same_image) AS known
WHERE sightings.id = known.id;

-- name: EndSightings :exec
UPDATE sightings SET ended_at = greatest(@at::timestamptz, opened_at), ending = ended.ending, rollout_id = nullif(ended.rollout_id, 0)
FROM (SELECT unnest(@ids::bigint[]) AS id, unnest(@endings::text[]) AS ending, unnest(@rollout_ids::bigint[]) AS rollout_id) AS ended
WHERE sightings.id = ended.id;

-- name: ListHeadsAtWorkSince :many
SELECT id, revision FROM rollouts
WHERE cluster = @cluster AND group_names && @group_names::text[] AND started_at IS NOT NULL AND (ended_at IS NULL OR ended_at >= @since::timestamptz)
ORDER BY id DESC;
