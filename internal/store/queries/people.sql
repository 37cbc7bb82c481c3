-- name: UpsertPerson :exec
INSERT INTO people (id, name, grants, realm) VALUES (@id, @name, @grants, @realm)
ON CONFLICT (id) DO UPDATE SET name = excluded.name, grants = excluded.grants, realm = excluded.realm, signed_in_at = now();

-- name: ListPeople :many
SELECT sqlc.embed(people),
       (SELECT count(*) FROM sessions WHERE actor_id = people.id AND expires_at > now()) AS sessions,
       (SELECT count(*) FROM api_tokens AS t WHERE t.owner_id = people.id AND t.revoked_at IS NULL AND t.expires_at > now()) AS tokens
FROM people
WHERE (@number::bigint = 0 OR number = @number)
  AND (@search::text = '' OR strpos(lower(people.name), lower(@search)) > 0 OR people.id = @search)
  AND (@before::bigint = 0 OR number < @before)
ORDER BY number DESC LIMIT @row_limit::bigint;

-- name: GetPerson :one
SELECT * FROM people WHERE id = @id;

-- name: SetRevocation :exec
UPDATE people SET revoked_at = @revoked_at, revoked_by = @revoked_by, revoked_reason = @revoked_reason WHERE id = @id;
