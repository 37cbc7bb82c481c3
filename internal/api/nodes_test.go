package api_test

import (
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

const overrideBarePod = `{"code": "bare_pod", "subject": "pod shop/debug", "reason": "it is mine"}`

func withBarePod(state rollout.State) *rollout.Rollout {
	r := storetest.Rollout("prod", state)
	r.Nodes[0].Blockers = []rollout.Blocker{{
		Obstacle: rollout.Obstacle{
			Code: "bare_pod", Subject: "pod shop/debug", Cause: "it has no controller",
			Override: rollout.Offer{Lift: rollout.LiftCompletion, PodUID: "uid-1", Effect: "Its work is lost."},
		},
		Place: rollout.Place{InstanceID: "i-1"}, Since: storetest.Epoch, Deadline: storetest.Epoch.Add(time.Hour),
	}}
	return r
}

func TestOverrideSkipAndRetry(t *testing.T) {
	t.Parallel()
	c := setUp(t).as(access.Approver)
	operator := c.as(access.Operator)
	c.Add(withBarePod(rollout.Running))
	c.expect(200, "GET /rollouts", "").has("items.0.needs_attention", "true")
	c.expect(200, "GET /rollouts/1", "").has("nodes.0.overrides", "[]").has("nodes.0.skip", `"absent"`).
		has("blockers.0.override", `{"lift": "completion", "pod_uid": "uid-1", "effect": "Its work is lost."}`).
		has("blockers.0.deadline", `"2025-03-01T13:00:00Z"`).has("blockers.0.overdue", "true")

	operator.expect(403, "POST /rollouts/1/nodes/i-1/override", overrideBarePod).says("detail", "approver")
	for range 2 {
		c.expect(200, "POST /rollouts/1/nodes/i-1/override", overrideBarePod).has("blockers", "[]").has("needs_attention", "false").
			has("nodes.0.overrides.#", "1").has("nodes.0.overrides.0.by.name", `"approver-bot"`).says("nodes.0.overrides.0.at", "Z").
			has("nodes.0.overrides.0.reason", `"it is mine"`).has("nodes.0.overrides.0.subject", `"pod shop/debug"`)
	}
	for range 2 {
		operator.expect(200, "POST /rollouts/1/nodes/i-2/skip", `{"reason": "in use"}`).has("nodes.1.step", `"skipped"`).has("tally.skipped", "1").
			has("nodes.1.skip.by.name", `"operator-bot"`).has("nodes.1.skip.reason", `"in use"`).says("nodes.1.skip.at", "Z")
	}
	operator.expect(403, "POST /rollouts/1/nodes/i-2/retry", "").says("detail", "approver")
	for range 2 {
		c.expect(200, "POST /rollouts/1/nodes/i-2/retry", "").has("nodes.1.step", `"queued"`).has("nodes.1.skip", `"absent"`)
	}
	c.expect(200, "GET /audit?action=node", "").has("items.#", "3").has("items.2.action", `"node.override"`).has("items.2.reason", `"it is mine"`)
}

func TestAnOverrideCanBeBoundToTheOfferRead(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(withBarePod(rollout.Running))
	body := func(lift, uid string) string {
		return strings.TrimSuffix(overrideBarePod, "}") + `, "override": {"lift": "` + lift + `", "pod_uid": "` + uid + `", "effect": "Its work is lost."}}`
	}
	c.expect(409, "POST /rollouts/1/nodes/i-1/override", body("completion", "uid-0")).says("detail", "has changed since")
	c.expect(409, "POST /rollouts/1/nodes/i-1/override", body("", "uid-1")).says("detail", "has changed since")
	for range 2 {
		c.expect(200, "POST /rollouts/1/nodes/i-1/override", body("completion", "uid-1")).has("nodes.0.overrides.#", "1")
	}
}

func TestASkippedNodeAsksForNobody(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(withBarePod(rollout.Running))
	c.expect(200, "POST /rollouts/1/nodes/i-1/skip", "").has("blockers", "[]").has("needs_attention", "false")
	c.expect(409, "POST /rollouts/1/nodes/i-1/override", overrideBarePod).says("detail", "retry it first")
}

func TestOnlyAnOverdueWaitNeedsAttention(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	for _, cluster := range []string{"prod", "staging"} {
		r := storetest.Rollout(cluster, rollout.Running)
		r.Waits = []rollout.Wait{{Obstacle: rollout.Obstacle{Code: "unreachable"}, Deadline: storetest.Epoch, Overdue: cluster == "prod"}}
		c.Add(r)
	}
	c.expect(200, "GET /rollouts/1", "").has("needs_attention", "true").has("waiting_on.0.overdue", "true").has("waiting_on.0.override", `"absent"`)
	c.expect(200, "GET /rollouts/2", "").has("needs_attention", "false").has("waiting_on.0.overdue", "false")
}

func TestABadNodeCommandIsNamedAndChangesNothing(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(withBarePod(rollout.Running))
	c.Add(withBarePod(rollout.AwaitingApproval))
	for _, bad := range []struct {
		status            int
		path, body, words string
	}{
		{422, "1/nodes/i-1/override", "", "give the code and subject"},
		{422, "1/nodes/i-1/override", `{"code": "bare_pod", "subject": "pod shop/debug"}`, "needs a reason"},
		{422, "1/nodes/i-1/override", `{"code": 7}`, "body.code: expected string"},
		{422, "1/nodes/i-1/skip", overrideBarePod, "unexpected"},
		{413, "1/nodes/i-1/override", `{"subject": "` + strings.Repeat("a", 20_000) + `"}`, "16384"},
		{404, "1/nodes/i-9/override", overrideBarePod, `does not plan to replace the instance "i-9"`},
		{404, "1/nodes/%00%ff/skip", "", "does not plan to replace"},
		{404, "1/nodes/" + strings.Repeat("i", 5000) + "/retry", "", "does not plan to replace"},
		{404, "1/nodes/i-1/pause", "", "no such route"},
		{404, "1/skip", "", "no such route"},
		{409, "1/nodes/i-2/override", overrideBarePod, "read its blockers and waits again"},
		{409, "1/nodes/i-2/retry", "", "neither held nor skipped"},
		{409, "2/nodes/i-1/override", overrideBarePod, "approve it, and then override"},
	} {
		c.expect(bad.status, "POST /rollouts/"+bad.path, bad.body).says("detail", bad.words)
	}
	c.expect(405, "GET /rollouts/1/nodes/i-1/skip", "").says("detail", "takes POST")
	c.changedNothing("prod")
}
