-- +goose Up
-- Each person as of their latest sign-in.
CREATE TABLE people (
    id             text PRIMARY KEY CHECK (id <> ''),
    -- For addresses and paging, since an id holds a URL.
    number         bigint NOT NULL GENERATED ALWAYS AS IDENTITY UNIQUE,
    name           text NOT NULL,
    grants         jsonb NOT NULL CHECK (jsonb_typeof(grants) = 'array'),
    -- A digest of the sign-in settings that gave the grants.
    realm          text NOT NULL,
    signed_in_at   timestamptz NOT NULL DEFAULT now(),
    revoked_at     timestamptz,
    revoked_by     text NOT NULL DEFAULT '',
    revoked_reason text NOT NULL DEFAULT ''
);

-- Whoever is signed in now can be revoked. A session does not tell its realm.
INSERT INTO people (id, name, grants, realm, signed_in_at)
SELECT DISTINCT ON (actor_id) actor_id, actor_name, grants, '', created_at
FROM sessions WHERE actor_id <> 'local' ORDER BY actor_id, created_at DESC;

CREATE INDEX sessions_by_actor ON sessions (actor_id);

ALTER TABLE api_tokens
    ADD role         text,
    -- Empty for all clusters.
    ADD clusters     text[] NOT NULL DEFAULT '{}',
    ADD owner_id     text REFERENCES people,
    -- The token with which this one was made.
    ADD parent_id    bigint REFERENCES api_tokens ON DELETE CASCADE,
    ADD expires_at   timestamptz NOT NULL DEFAULT now() + interval '365 days',
    ADD last_used_at timestamptz,
    -- When a refused use was last put in the audit log.
    ADD refused_at   timestamptz,
    ADD revoked_at   timestamptz,
    ADD revoked_by   text NOT NULL DEFAULT '';

UPDATE api_tokens SET
    role = coalesce(grants -> 0 ->> 'role', ''),
    clusters = ARRAY(SELECT jsonb_array_elements_text(grants -> 0 -> 'clusters')),
    created_by = regexp_replace(created_by, '^local:', '');

-- Without grants, a replica of the earlier version accepts no token. It would take a
-- revoked or personal one for an ownerless one.
ALTER TABLE api_tokens DROP grants, ALTER role SET NOT NULL, ALTER expires_at DROP DEFAULT;

CREATE INDEX api_tokens_by_owner ON api_tokens (owner_id);
CREATE INDEX api_tokens_by_parent ON api_tokens (parent_id);

CREATE VIEW owned_tokens AS
SELECT t.*, now()::timestamptz AS read_at,
       coalesce(p.name, '')::text AS owner_name,
       coalesce(p.grants, '[]')::jsonb AS owner_grants,
       coalesce(p.realm, '')::text AS owner_realm,
       coalesce(p.signed_in_at, t.created_at)::timestamptz AS owner_signed_in_at
FROM api_tokens AS t LEFT JOIN people AS p ON p.id = t.owner_id;
