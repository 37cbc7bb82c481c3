-- +goose Up
CREATE TABLE rollouts (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    cluster     text NOT NULL CHECK (cluster <> ''),
    state       text NOT NULL,
    plan        jsonb NOT NULL,
    plan_digest text NOT NULL CHECK (plan_digest <> ''),
    -- The plan's groups, so that finding a group's rollouts reads no plan.
    group_names text[] NOT NULL,
    approvals   jsonb NOT NULL CHECK (jsonb_typeof(approvals) = 'array'),
    progress    jsonb NOT NULL CHECK (jsonb_typeof(progress) = 'object'),
    -- What was changed in the groups and is not yet put back, by group name.
    ledger      jsonb NOT NULL CHECK (jsonb_typeof(ledger) = 'object'),
    created_at  timestamptz NOT NULL,
    started_at  timestamptz,
    ended_at    timestamptz,

    UNIQUE (cluster, id),
    CONSTRAINT rollouts_known_state CHECK (state IN (
        'awaiting_approval', 'approved', 'running', 'paused', 'aborting',
        'succeeded', 'partial', 'aborted', 'rejected', 'superseded')),
    CONSTRAINT rollouts_plan_is_for_cluster CHECK (plan ->> 'cluster' IS NOT DISTINCT FROM cluster),
    CONSTRAINT rollouts_digest_is_approved CHECK (
        state IN ('awaiting_approval', 'rejected', 'superseded')
        OR approvals @> jsonb_build_array(jsonb_build_object('plan_digest', plan_digest))),
    -- An approved plan can be aborted before it starts, so those states go either way.
    CONSTRAINT rollouts_start_fits_state CHECK (
        state IN ('aborting', 'aborted')
        OR (started_at IS NOT NULL) = (state IN ('running', 'paused', 'succeeded', 'partial'))),
    CONSTRAINT rollouts_end_fits_state CHECK (
        (ended_at IS NOT NULL) = (state IN ('succeeded', 'partial', 'aborted', 'rejected', 'superseded')))
);

CREATE UNIQUE INDEX rollouts_one_open ON rollouts (cluster) WHERE state IN ('awaiting_approval', 'approved');
CREATE UNIQUE INDEX rollouts_one_executing ON rollouts (cluster) WHERE state IN ('running', 'paused', 'aborting');
CREATE INDEX rollouts_unfinished ON rollouts (cluster, id) WHERE ended_at IS NULL OR ledger <> '{}';

-- Progress and ledger stay writable after the end, while what is owed is put back.
-- +goose StatementBegin
CREATE FUNCTION guard_rollout() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (NEW.cluster, NEW.plan, NEW.plan_digest, NEW.group_names, NEW.created_at)
        IS DISTINCT FROM (OLD.cluster, OLD.plan, OLD.plan_digest, OLD.group_names, OLD.created_at) THEN
        RAISE check_violation USING CONSTRAINT = 'rollouts_plan_is_immutable',
            MESSAGE = format('the plan of rollout %s cannot change', OLD.id);
    END IF;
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
    RETURN NEW;
END
$$;
-- +goose StatementEnd

CREATE TRIGGER guard BEFORE UPDATE ON rollouts FOR EACH ROW EXECUTE FUNCTION guard_rollout();
