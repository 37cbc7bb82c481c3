-- +goose Up
CREATE TABLE sessions (
    secret_hash bytea PRIMARY KEY CHECK (length(secret_hash) = 32),
    actor_id    text NOT NULL CHECK (actor_id <> ''),
    actor_name  text NOT NULL,
    grants      jsonb NOT NULL CHECK (jsonb_typeof(grants) = 'array'),
    created_at  timestamptz NOT NULL DEFAULT now(),
    expires_at  timestamptz NOT NULL
);

CREATE INDEX sessions_by_expiry ON sessions (expires_at);
