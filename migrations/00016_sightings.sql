-- +goose Up
-- A sighting is a stretch of time in which scans found an instance outdated. Whatever is
-- learned after it opens has its own time, so that a past state can be read again.
CREATE TABLE sightings (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    cluster        text NOT NULL CHECK (cluster <> ''),
    group_name     text NOT NULL,
    instance_id    text NOT NULL,
    -- The template version or launch configuration that it came from, and what its group
    -- launched instead.
    source         text NOT NULL,
    target         text NOT NULL,
    node           text NOT NULL,
    node_known_at  timestamptz,
    image          text NOT NULL,
    same_image     boolean NOT NULL,
    image_known_at timestamptz,
    opened_at      timestamptz NOT NULL,
    -- Earlier than opened_at for an instance that dropped out of sight and came back.
    first_seen     timestamptz NOT NULL,
    -- Since when the group has had outdated instances from this source, without a break.
    wave           timestamptz NOT NULL,
    ended_at       timestamptz,
    ending         text CHECK (ending IN ('replaced', 'left', 'current', 'unwatched')),
    rollout_id     bigint,
    -- When the instance came back, and a later sighting took over.
    returned_at    timestamptz,

    FOREIGN KEY (cluster, rollout_id) REFERENCES rollouts (cluster, id),
    CHECK ((ended_at IS NULL) = (ending IS NULL)),
    CHECK ((rollout_id IS NOT NULL) = (ending IS NOT DISTINCT FROM 'replaced'))
);

CREATE UNIQUE INDEX sightings_open ON sightings (cluster, group_name, instance_id) WHERE ended_at IS NULL;
CREATE INDEX sightings_by_instance ON sightings (instance_id) WHERE ended_at IS NOT NULL;
CREATE INDEX sightings_by_end ON sightings (ended_at);
CREATE INDEX sightings_by_wave ON sightings (wave);

-- The settings that the audit log last recorded. The cluster '' has the installation's.
CREATE TABLE configurations (
    cluster  text PRIMARY KEY,
    settings jsonb NOT NULL CHECK (jsonb_typeof(settings) = 'object')
);
