package api_test

import (
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestATokenIsMadeShownOnceUsedAndRevoked(t *testing.T) {
	t.Parallel()
	admin := setUp(t)
	admin.Add(storetest.Rollout("prod", rollout.Running))
	owner := admin.asPerson("approver", access.Approver, "prod", "staging")
	made := owner.expect(201, "POST /tokens", `{"name": "pipeline", "role": "operator", "clusters": ["prod"], "expires_in": "12h", "reason": "nightly patch"}`).
		has("id", "3").has("parent_id", "2").has("owner", `"approver@example.com"`).has("state", `"active"`)
	pipeline := admin
	pipeline.token = made.at("token").(string)

	me := pipeline.expect(200, "GET /me", "").has("name", `"approver@example.com"`).has("via", `"pipeline (token:3)"`).
		has("grants", `[{"role": "operator", "clusters": ["prod"]}]`).has("clusters", `["prod"]`).has("token.id", "3")
	pipeline.expect(200, "POST /rollouts/1/pause", "")
	log := admin.expect(200, "GET /audit", "").has("items.0.actor.id", `"issuer#approver"`).has("items.0.actor.via", `"pipeline (token:3)"`).
		has("items.1.action", `"token.created"`).has("items.1.reason", `"nightly patch"`)
	list := admin.expect(200, "GET /tokens", "").has("items.#", "3")
	if all := me.text + log.text + list.text; strings.Contains(all, pipeline.token) {
		t.Errorf("shown again in %s", all)
	}

	pipeline.expect(200, "GET /tokens", "").has("items.#", "1")
	owner.expect(200, "POST /tokens/3/revoke", `{"reason": "rotated"}`).has("state", `"revoked"`).has("revoked.by", `"approver@example.com"`)
	pipeline.expect(401, "GET /me", "").says("detail", "was revoked")
	owner.expect(200, "GET /tokens", "").has("items.#", "1")
	owner.expect(200, "GET /tokens?ended=true&search=PIPE", "").has("items.#", "1").has("items.0.id", "3")
	owner.expect(422, "POST /tokens", `{"name": "none", "role": "viewer", "clusters": []}`).says("detail", "body.clusters")
}

func TestRevokingAPersonEndsTheStreamsOfTheirTokens(t *testing.T) {
	t.Parallel()
	admin := setUpWithHeartbeat(t, 20*time.Millisecond)
	admin.Add(storetest.Rollout("prod", rollout.Running))
	leaver := admin.asPerson("leaver", access.Approver)
	stream := leaver.follow("")
	admin.expect(200, "GET /people", "").has("items.0.name", `"leaver@example.com"`).has("items.0.sessions", "1").has("items.0.tokens", "1")

	admin.expect(200, "POST /people/1/revoke", `{"reason": "left"}`).has("revoked.reason", `"left"`).has("sessions", "0").has("tokens", "0")
	stream.ends()
	admin.expect(200, "POST /people/1/restore", "").has("revoked", `"absent"`)
	leaver.expect(401, "GET /me", "").says("detail", "was revoked")
}
