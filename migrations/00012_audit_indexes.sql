-- +goose Up
-- A list runs backwards by id. Each filter needs a way to its newest match that reads
-- no row in between, however long ago that was.
CREATE INDEX audit_events_by_actor_id ON audit_events (actor_id, id);
CREATE INDEX audit_events_by_actor_name ON audit_events (actor_name, id);
CREATE INDEX audit_events_by_action ON audit_events ((action COLLATE "C"), id);
CREATE INDEX audit_events_in_order ON audit_events (id, at, (action COLLATE "C"));
