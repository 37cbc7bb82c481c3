-- +goose Up
-- The freezes in force. A row is deleted when its freeze is lifted.
CREATE TABLE freezes (
    -- Empty for the freeze of all clusters.
    cluster   text PRIMARY KEY,
    actor     jsonb NOT NULL CHECK (jsonb_typeof(actor) = 'object'),
    frozen_at timestamptz NOT NULL,
    reason    text NOT NULL
);

-- Whatever the caller does, a plan goes ahead only with as many distinct approvers as it asks for.
-- +goose StatementBegin
CREATE FUNCTION guard_quorum() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT count(DISTINCT given -> 'by' ->> 'id') FROM jsonb_array_elements(NEW.approvals) AS given
        WHERE given ->> 'plan_digest' = NEW.plan_digest) < (NEW.plan #>> '{policy,approval,approvers}')::integer THEN
        RAISE check_violation USING CONSTRAINT = 'rollouts_digest_is_approved',
            MESSAGE = format('rollout %s has too few approvers', NEW.id);
    END IF;
    RETURN NEW;
END
$$;
-- +goose StatementEnd

CREATE TRIGGER guard_quorum BEFORE UPDATE ON rollouts FOR EACH ROW
    WHEN (OLD.state IN ('awaiting_approval', 'approved') AND NEW.state IN ('approved', 'running', 'paused'))
    EXECUTE FUNCTION guard_quorum();
