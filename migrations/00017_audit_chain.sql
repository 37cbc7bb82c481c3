-- +goose Up
-- One link for each event, in commit order. docs/audit.md gives the encoding, and package
-- audit has the same in Go. No foreign key: a link must outlast an event that is removed.
CREATE TABLE audit_chain (
    position bigint PRIMARY KEY,
    event_id bigint NOT NULL UNIQUE,
    -- Someone who may see the links on either side of an event must not be able to test
    -- guesses at it.
    salt     uuid NOT NULL,
    digest   bytea NOT NULL,
    hash     bytea NOT NULL
);

-- +goose StatementBegin
CREATE FUNCTION netstring(value text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT octet_length(value)::text || ':' || value || ','
$$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION audit_digest(e audit_events, salt uuid) RETURNS bytea LANGUAGE sql STABLE AS $$
    SELECT sha256(convert_to(
        netstring(salt::text) || netstring(e.id::text)
        || netstring(to_char(e.at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'))
        || netstring(e.cluster) || netstring(coalesce(e.rollout_id, 0)::text)
        || netstring(e.actor_id) || netstring(e.actor_name) || netstring(e.channel) || netstring(e.actor_via)
        || netstring(e.action) || netstring(e.subject) || netstring(e.instance_id)
        || netstring(e.message) || netstring(e.reason), 'UTF8'))
$$;
-- +goose StatementEnd

-- Links the events in that range of ids that have no link. The digests are worked out
-- before the lock is taken, which is held until the transaction ends.
-- +goose StatementBegin
CREATE FUNCTION chain_audit_events(first_id bigint, last_id bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    ids bigint[];
    salts uuid[];
    digests bytea[];
    hashes bytea[];
    head_position bigint;
    head bytea;
BEGIN
    SELECT array_agg((e).id), array_agg(salt), array_agg(audit_digest(e, salt)) INTO ids, salts, digests
    FROM (
        SELECT e, gen_random_uuid() AS salt FROM audit_events AS e
        WHERE id BETWEEN first_id AND last_id
          AND id NOT IN (SELECT event_id FROM audit_chain WHERE event_id BETWEEN first_id AND last_id)
        ORDER BY id
    ) AS unlinked;
    IF ids IS NULL THEN
        RETURN;
    END IF;

    PERFORM pg_advisory_xact_lock(hashtextextended('noderoll audit chain', 0));
    SELECT position, hash INTO head_position, head FROM audit_chain ORDER BY position DESC LIMIT 1;
    IF NOT FOUND THEN
        head_position := 0;
        head := decode(repeat('00', 32), 'hex');
    END IF;
    FOR i IN 1 .. cardinality(ids) LOOP
        head := sha256(head || int8send(head_position + i) || digests[i]);
        hashes[i] := head;
    END LOOP;
    INSERT INTO audit_chain (position, event_id, salt, digest, hash)
    SELECT head_position + link.number, link.id, link.salt, link.digest, link.hash
    FROM unnest(ids, salts, digests, hashes) WITH ORDINALITY AS link (id, salt, digest, hash, number);
END
$$;
-- +goose StatementEnd

-- A transaction's first event links all of them. In the range that it drew, any other
-- event that it can see was committed, and so has its link.
-- +goose StatementBegin
CREATE FUNCTION chain_at_commit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.id <= nullif(current_setting('noderoll.chained_to', true), '')::bigint THEN
        RETURN NULL;
    END IF;
    PERFORM chain_audit_events(NEW.id, currval('audit_event_ids'));
    PERFORM set_config('noderoll.chained_to', currval('audit_event_ids')::text, true);
    RETURN NULL;
END
$$;
-- +goose StatementEnd

-- Deferred, it runs within COMMIT, when Postgres has nothing more to hear from the client.
-- So a client that stalls never holds the one lock that all clusters share. Creating it
-- also keeps other writers out until the earlier events are linked.
CREATE CONSTRAINT TRIGGER chain AFTER INSERT ON audit_events DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION chain_at_commit();

-- +goose StatementBegin
DO $$
DECLARE
    batch bigint;
BEGIN
    FOR batch IN SELECT DISTINCT id / 10000 * 10000 FROM audit_events ORDER BY 1 LOOP
        PERFORM chain_audit_events(batch, batch + 9999);
    END LOOP;
END
$$;
-- +goose StatementEnd

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_chain
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_audit_change();
CREATE TRIGGER only_by_trigger BEFORE INSERT ON audit_chain
    FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_audit_change();

-- Or session_replication_role = replica would pass them by.
ALTER TABLE audit_events ENABLE ALWAYS TRIGGER append_only;
ALTER TABLE audit_chain ENABLE ALWAYS TRIGGER append_only;
