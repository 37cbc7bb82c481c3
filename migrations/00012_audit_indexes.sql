-- +goose Up
-- A list runs backwards by id. Each filter needs a way to its newest match that reads
-- no row in between, however long ago that was.
CREATE INDEX audit_events_by_actor_id ON audit_events (actor_id, id);
CREATE INDEX audit_events_by_actor_name ON audit_events (actor_name, id);
CREATE INDEX audit_events_by_action ON audit_events ((action COLLATE "C"));
-- Times and actions are ranges, whose matches no index holds in the order of ids. This one
-- is searched without reading rows. It has -id so that Postgres cannot prefer the primary key.
CREATE INDEX audit_events_newest_first ON audit_events ((-id), at, (action COLLATE "C"));
