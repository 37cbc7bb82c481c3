-- +goose Up
CREATE TABLE audit_events (
    -- Set by the trigger below.
    id         bigint PRIMARY KEY,
    at         timestamptz NOT NULL,
    -- Empty for an event of the whole installation, such as a sign-in.
    cluster    text NOT NULL,
    rollout_id bigint,
    actor_id   text NOT NULL CHECK (actor_id <> ''),
    actor_name text NOT NULL,
    channel    text NOT NULL,
    action     text NOT NULL CHECK (action <> ''),
    subject    text NOT NULL,
    message    text NOT NULL,
    reason     text NOT NULL,

    FOREIGN KEY (cluster, rollout_id) REFERENCES rollouts (cluster, id)
);

CREATE SEQUENCE audit_event_ids OWNED BY audit_events.id;

CREATE INDEX audit_events_by_cluster ON audit_events (cluster, id);
CREATE INDEX audit_events_by_rollout ON audit_events (rollout_id, id) WHERE rollout_id IS NOT NULL;
CREATE INDEX audit_events_by_time ON audit_events (at);

-- Every transaction that changes a cluster holds this lock until it ends.
-- +goose StatementBegin
CREATE FUNCTION lock_cluster(cluster text) RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(hashtextextended('noderoll cluster ' || cluster, 0))
$$;
-- +goose StatementEnd

-- An id drawn under the lock rises in commit order within its cluster, so a
-- reader that has seen one id can never be shown a lower one later.
-- +goose StatementBegin
CREATE FUNCTION number_audit_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM lock_cluster(NEW.cluster);
    NEW.id := nextval('audit_event_ids');
    RETURN NEW;
END
$$;
-- +goose StatementEnd

CREATE TRIGGER number BEFORE INSERT ON audit_events FOR EACH ROW EXECUTE FUNCTION number_audit_event();

-- +goose StatementBegin
CREATE FUNCTION refuse_audit_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING CONSTRAINT = 'audit_events_append_only', MESSAGE = 'the audit log is append-only';
END
$$;
-- +goose StatementEnd

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
