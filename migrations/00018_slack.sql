-- +goose Up
-- A code is deleted by the transaction that turns it into a link.
CREATE TABLE slack_codes (
    actor_id    text PRIMARY KEY,
    actor_name  text NOT NULL,
    -- The token with which it was made.
    token_id    bigint REFERENCES api_tokens ON DELETE CASCADE,
    secret_hash bytea NOT NULL UNIQUE CHECK (length(secret_hash) = 32),
    expires_at  timestamptz NOT NULL
);

-- Whom a Slack user acts as.
CREATE TABLE slack_links (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    team_id      text NOT NULL CHECK (team_id <> ''),
    user_id      text NOT NULL CHECK (user_id <> ''),
    user_name    text NOT NULL,
    actor_id     text NOT NULL,
    actor_name   text NOT NULL,
    token_id     bigint REFERENCES api_tokens ON DELETE CASCADE,
    -- A digest of the sign-in settings under which it was made.
    realm        text NOT NULL,
    created_at   timestamptz NOT NULL DEFAULT now(),
    last_used_at timestamptz,
    -- When a refused use was last put in the audit log.
    refused_at   timestamptz,
    UNIQUE (team_id, user_id)
);

CREATE INDEX slack_links_by_actor ON slack_links (actor_id);

-- The requests of late, so that none is carried out twice.
CREATE TABLE slack_requests (
    digest  bytea PRIMARY KEY,
    seen_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX slack_requests_by_age ON slack_requests (seen_at);

-- A rollout's message. Only the holder of the latest term writes to Slack about it.
CREATE TABLE slack_messages (
    rollout_id bigint PRIMARY KEY REFERENCES rollouts ON DELETE CASCADE,
    term       bigint NOT NULL DEFAULT 1,
    held_until timestamptz NOT NULL,
    -- When it is next compared with its rollout, though no delivery asks for that.
    due_at     timestamptz NOT NULL DEFAULT now(),
    -- Both are empty until it is posted.
    channel_id text NOT NULL DEFAULT '',
    ts         text NOT NULL DEFAULT '',
    -- Hashes of what it shows, and of each trouble that its thread has been told.
    shown      bigint NOT NULL DEFAULT 0,
    told       bigint[] NOT NULL DEFAULT '{}'
);

-- What all replicas together have used of each of Slack's rate limits.
CREATE TABLE slack_rates (
    name         text PRIMARY KEY,
    used_until   timestamptz NOT NULL DEFAULT now(),
    -- Slack's own Retry-After.
    barred_until timestamptz NOT NULL DEFAULT now()
);
