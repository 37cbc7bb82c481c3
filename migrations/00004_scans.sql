-- +goose Up
-- The latest scan of each cluster.
CREATE TABLE scans (
    cluster text PRIMARY KEY CHECK (cluster <> ''),
    report  jsonb NOT NULL CHECK (jsonb_typeof(report) = 'object')
);
