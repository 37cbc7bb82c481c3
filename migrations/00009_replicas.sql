-- +goose Up
-- The running replicas, so that each can work out its share of the clusters. A row
-- gives no right to act: only a lease does.
CREATE TABLE replicas (
    -- As in leases.holder. A process has a new one each time it starts.
    id         text PRIMARY KEY CHECK (id <> ''),
    -- The clusters in its configuration.
    clusters   text[] NOT NULL,
    -- The IP addresses of both ends of its connection to the database.
    addresses  text[] NOT NULL,
    -- Since when it has been present without a break.
    joined_at  timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
);
