package api_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestPlansAreApprovedTogether(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	prod, staging := c.Add(storetest.Rollout("prod", rollout.AwaitingApproval)), c.Add(storetest.Rollout("staging", rollout.AwaitingApproval))
	both := func(second string) string {
		return fmt.Sprintf(`{"plans": [{"id": 1, "plan_digest": %q}, {"id": 2, "plan_digest": %q}]}`, prod.Digest, second)
	}
	c.expect(422, "POST /approvals", `{"plans": []}`).says("detail", "choose from 1 to")
	c.expect(207, "POST /approvals", both(prod.Digest)).has("items.0.rollout.state", `"approved"`).
		has("items.1.problem.status", "409").has("items.1.rollout", `"absent"`)
	c.expect(200, "GET /rollouts/2", "").has("approvals_wanted", "1")
	c.expect(200, "POST /approvals", both(staging.Digest)).has("items.1.rollout.state", `"approved"`)
	c.expect(200, "GET /rollouts/2", "").has("approvals_wanted", "0").says("approvals.0.lapses_at", "T")
}

func TestAPlanIsEditedAndNodesArePicked(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Listening().Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	scan := c.Scanned("prod")
	for body, words := range map[string]string{
		"": "changes nothing", `{"max_surge": "fast"}`: "use one like 3 or 25%", `{"max_surge": 0}`: "use one like", `{"max_surge": 1.5}`: "max_surge",
		`{"max_in_flight": 0}`: "max_in_flight", `{"leave_out": "node-1"}`: "leave_out", `{"max_surge": "100%"}`: "limit of 25%", `{"groups": []}`: "leaves no node",
	} {
		c.expect(422, "POST /rollouts/1/edit", body).says("detail", words)
	}
	for i, surge := range []string{"1", `"10%"`, `"1"`} {
		c.AnswerOnce("prod", scan, nil)
		c.expect(200, fmt.Sprintf("POST /rollouts/%d/edit", i+1), `{"leave_out": [`+strings.Repeat(`"node-1", `, 5000)+`"i-1"], "max_surge": `+surge+`}`).
			has("policy.max_surge", strconv.Quote(strings.Trim(surge, `"`))).has("nodes.#", "1").has("tailoring.revises", strconv.Itoa(i+1))
	}
	c.expect(200, "GET /rollouts/1", "").has("state", `"superseded"`).has("stop.successor", "2")

	c.expect(422, "POST /rollouts", `{"cluster": "prod", "nodes": []}`).says("detail", "no node is chosen")
	c.AnswerOnce("prod", scan, nil)
	picked := c.expect(200, "POST /rollouts", `{"cluster": "prod", "nodes": ["node-3"]}`).has("nodes.#", "1").has("nodes.0.chosen", "true")
	c.as(access.Approver).expect(403, "POST /rollouts/5/approve", fmt.Sprintf(`{"plan_digest": %q}`, picked.at("plan_digest"))).
		says("detail", "all of those count as one")
}

func TestAFreezeIsSetAndLifted(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(storetest.Rollout("prod", rollout.Running))
	c.expect(200, "POST /freeze", `{"all": true, "reason": "an incident"}`).has("items.0.reason", `"an incident"`)
	c.expect(200, "GET /rollouts/1", "").has("state", `"paused"`).has("stop.frozen", "true")
	for _, unclear := range []string{`{}`, `{"cluster": ""}`, `{"cluster": "prod", "all": true}`} {
		c.expect(422, "POST /unfreeze", unclear).says("detail", "either a cluster or")
	}
	c.as(access.Viewer).expect(200, "GET /freezes", "").has("items.#", "1")
	c.expect(200, "POST /unfreeze", `{"all": true}`).has("items", "[]")
	c.expect(200, "GET /rollouts/1", "").has("state", `"running"`)
}
