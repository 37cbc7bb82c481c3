-- +goose Up
-- Scans that people have asked for. A row is deleted once it is answered.
CREATE TABLE scan_requests (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    cluster      text NOT NULL CHECK (cluster <> ''),
    -- Who wants a plan even of targets that were turned down, and why.
    ask          jsonb CHECK (jsonb_typeof(ask) = 'object'),
    requested_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX scan_requests_by_cluster ON scan_requests (cluster, id);
