-- +goose Up
-- The latest forecast of each rollout.
CREATE TABLE forecasts (
    rollout_id bigint PRIMARY KEY REFERENCES rollouts,
    -- The lease's term in which it was made. An earlier term never replaces a later one.
    term       bigint NOT NULL,
    -- The report without its lists, for pages that show only the time left.
    headline   json NOT NULL,
    report     json NOT NULL,
    revision   uuid NOT NULL DEFAULT gen_random_uuid()
);

ALTER TABLE scans
    ADD COLUMN headline jsonb NOT NULL GENERATED ALWAYS AS (report - 'groups') STORED,
    ADD COLUMN revision uuid NOT NULL DEFAULT gen_random_uuid();

-- +goose StatementBegin
CREATE FUNCTION revise() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.revision := gen_random_uuid();
    RETURN NEW;
END
$$;
-- +goose StatementEnd

CREATE TRIGGER revise BEFORE UPDATE ON forecasts FOR EACH ROW EXECUTE FUNCTION revise();
CREATE TRIGGER revise BEFORE UPDATE ON scans FOR EACH ROW EXECUTE FUNCTION revise();
