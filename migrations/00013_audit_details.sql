-- +goose Up
ALTER TABLE audit_events
    -- The token with which a person acted.
    ADD COLUMN actor_via   text NOT NULL DEFAULT '',
    -- The instance that the event concerns, also where its subject is a node or a pod.
    ADD COLUMN instance_id text NOT NULL DEFAULT '';

CREATE INDEX audit_events_by_instance ON audit_events (instance_id, id) WHERE instance_id <> '';
