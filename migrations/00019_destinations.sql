-- +goose Up
-- How each receiver of notices is doing. Its deliveries are River's jobs in that queue, and
-- River migrates its own tables.
CREATE TABLE destinations (
    name text PRIMARY KEY,
    queue text NOT NULL UNIQUE,
    -- When a replica last had it in its configuration.
    configured_at timestamptz NOT NULL DEFAULT now(),
    delivered_at timestamptz,
    -- The error of the latest attempt, if that failed.
    failure text NOT NULL DEFAULT '',
    -- The receiver has asked to be left alone until then, or for good.
    held_until timestamptz,
    disabled boolean NOT NULL DEFAULT false
);
