-- +goose Up
CREATE TABLE api_tokens (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    secret_hash bytea NOT NULL UNIQUE CHECK (length(secret_hash) = 32),
    -- Not unique, so that a token's successor can exist before it is removed.
    name        text NOT NULL CHECK (name <> ''),
    grants      jsonb NOT NULL CHECK (jsonb_typeof(grants) = 'array'),
    created_by  text NOT NULL,
    created_at  timestamptz NOT NULL DEFAULT now()
);
