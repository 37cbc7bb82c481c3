-- +goose Up
-- A pass changes a few nodes and groups among thousands, so each has a row. They are
-- json, not jsonb, since they are only ever read whole. A reader skips those whose
-- checksum it has seen.
CREATE TABLE rollout_nodes (
    rollout_id bigint NOT NULL REFERENCES rollouts,
    -- Counts from 0, in the plan's order.
    position   integer NOT NULL CHECK (position >= 0),
    progress   json NOT NULL,
    checksum   bigint NOT NULL GENERATED ALWAYS AS (hashtextextended(progress::text, 0)) STORED,
    PRIMARY KEY (rollout_id, position)
);

CREATE TABLE rollout_groups (
    rollout_id bigint NOT NULL REFERENCES rollouts,
    name       text NOT NULL,
    progress   json NOT NULL,
    checksum   bigint NOT NULL GENERATED ALWAYS AS (hashtextextended(name || progress::text, 0)) STORED,
    PRIMARY KEY (name, rollout_id)
);

CREATE INDEX rollout_groups_by_rollout ON rollout_groups (rollout_id);

-- The new name stops an older replica that is still running, which would otherwise
-- read a rollout with no nodes and take it to be finished.
ALTER TABLE rollouts RENAME COLUMN progress TO standing;
ALTER TABLE rollouts
    ADD COLUMN impact json NOT NULL DEFAULT '{}',
    -- What a list shows. Where it is null, that is worked out from the rest.
    ADD COLUMN synopsis json,
    -- New at each change, and never repeated even after a rollback or a restore.
    ADD COLUMN revision uuid NOT NULL DEFAULT gen_random_uuid(),
    -- It read the whole plan at every update. The trigger guard_plan takes over.
    DROP CONSTRAINT rollouts_plan_is_for_cluster;

INSERT INTO rollout_nodes
SELECT id, node.number - 1, node.progress::json
FROM rollouts, jsonb_array_elements(nullif(standing -> 'nodes', 'null')) WITH ORDINALITY AS node (progress, number);

INSERT INTO rollout_groups
SELECT id, part.key, part.value::json FROM rollouts, jsonb_each(nullif(standing -> 'groups', 'null')) AS part;

UPDATE rollouts SET impact = coalesce(standing -> 'impact', '{}')::json, standing = standing - '{impact,nodes,groups}'::text[];

-- +goose StatementBegin
CREATE FUNCTION guard_plan() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' AND (NEW.cluster, NEW.plan, NEW.plan_digest, NEW.group_names, NEW.created_at)
        IS DISTINCT FROM (OLD.cluster, OLD.plan, OLD.plan_digest, OLD.group_names, OLD.created_at) THEN
        RAISE check_violation USING CONSTRAINT = 'rollouts_plan_is_immutable',
            MESSAGE = format('the plan of rollout %s cannot change', OLD.id);
    END IF;
    IF NEW.plan ->> 'cluster' IS DISTINCT FROM NEW.cluster THEN
        RAISE check_violation USING CONSTRAINT = 'rollouts_plan_is_for_cluster',
            MESSAGE = format('the plan is not for cluster %s', NEW.cluster);
    END IF;
    RETURN NEW;
END
$$;
-- +goose StatementEnd

CREATE TRIGGER guard_plan BEFORE INSERT OR UPDATE OF cluster, plan, plan_digest, group_names, created_at ON rollouts
    FOR EACH ROW EXECUTE FUNCTION guard_plan();

-- Whether a write comes from outside the store's transactions, as from psql.
-- +goose StatementBegin
CREATE FUNCTION by_hand() RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT current_setting('application_name') <> 'noderoll in a cluster'
$$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION guard_rollout() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.ended_at IS NOT NULL AND (NEW.state, NEW.approvals, NEW.started_at, NEW.ended_at)
        IS DISTINCT FROM (OLD.state, OLD.approvals, OLD.started_at, OLD.ended_at) THEN
        RAISE check_violation USING CONSTRAINT = 'rollouts_end_is_final',
            MESSAGE = format('rollout %s has ended as %s', OLD.id, OLD.state);
    END IF;
    IF (OLD.started_at IS NOT NULL AND NEW.started_at IS NULL)
        OR (OLD.state = 'aborting' AND NEW.state NOT IN ('aborting', 'aborted')) THEN
        RAISE check_violation USING CONSTRAINT = 'rollouts_no_way_back',
            MESSAGE = format('rollout %s cannot go from %s to %s', OLD.id, OLD.state, NEW.state);
    END IF;
    NEW.revision := gen_random_uuid();
    IF by_hand() THEN
        NEW.synopsis := NULL;
    END IF;
    RETURN NEW;
END
$$;
-- +goose StatementEnd

-- The store changes parts and their rollout in one statement. Anyone else's change
-- to a part must give the rollout a new revision too.
-- +goose StatementBegin
CREATE FUNCTION revise_rollout() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE rollouts SET revision = DEFAULT WHERE id IN (OLD.rollout_id, NEW.rollout_id);
    RETURN NULL;
END
$$;
-- +goose StatementEnd

CREATE TRIGGER revise AFTER INSERT OR UPDATE OR DELETE ON rollout_nodes FOR EACH ROW WHEN (by_hand()) EXECUTE FUNCTION revise_rollout();
CREATE TRIGGER revise AFTER INSERT OR UPDATE OR DELETE ON rollout_groups FOR EACH ROW WHEN (by_hand()) EXECUTE FUNCTION revise_rollout();
