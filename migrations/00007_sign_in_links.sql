-- +goose Up
-- A link is deleted by the transaction that turns it into a session.
CREATE TABLE sign_in_links (
    secret_hash bytea PRIMARY KEY CHECK (length(secret_hash) = 32),
    created_at  timestamptz NOT NULL DEFAULT now(),
    expires_at  timestamptz NOT NULL
);
