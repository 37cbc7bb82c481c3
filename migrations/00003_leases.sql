-- +goose Up
-- A row is never deleted, so that its term never repeats.
CREATE TABLE leases (
    cluster    text PRIMARY KEY CHECK (cluster <> ''),
    -- Null once released.
    holder     text CHECK (holder <> ''),
    term       bigint NOT NULL CHECK (term > 0),
    expires_at timestamptz NOT NULL
);
