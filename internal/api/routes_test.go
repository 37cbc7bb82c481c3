package api_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func approval(r *rollout.Rollout) string { return fmt.Sprintf(`{"plan_digest": %q}`, r.Digest) }

func TestGroupsShowEveryCluster(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	for cluster, scan := range map[string]drift.Scan{
		"prod":    {At: storetest.Epoch, Groups: []drift.GroupReport{{Name: "gpu"}, {Name: "workers", Outdated: 2, Current: 1}}},
		"staging": {At: storetest.Epoch, Error: "AWS is away"},
		"empty":   {At: storetest.Epoch, Notice: "no group matches"},
	} {
		c.Change(cluster, func(ctx context.Context, tx *store.Tx) error { return tx.SaveScan(ctx, scan) })
	}
	groups := c.expect(200, "GET /groups", "").has("items.#", "5").has("next", "null").
		has("items.1.cluster", `"prod"`).has("items.1.name", `"workers"`).has("items.1.outdated", "2").has("items.1.current", "1").
		has("items.1.scanned_at", `"2025-03-01T12:00:00Z"`).has("items.1.error", `"absent"`).
		has("items.2.cluster", `"staging"`).has("items.2.name", `""`).has("items.2.error", `"AWS is away"`).
		has("items.3.notice", `"no group matches"`).
		says("items.4.notice", "not been scanned").has("items.4.scanned_at", `"absent"`)
	if strings.Count(groups.text, "null") != 1 {
		t.Errorf("a null in %s", groups.text)
	}
	c.expect(200, "GET /groups?cluster=prod", "").has("items.#", "2")
	c.expect(200, "GET /groups?cluster=other", "").has("items", "[]")
}

func TestScanAndPlan(t *testing.T) {
	t.Parallel()
	c := setUp(t).as(access.Operator)
	c.Listening().AnswerOnce("prod", drift.Scan{}, storetest.Rollout("prod", rollout.AwaitingApproval))
	c.expect(200, "POST /rollouts", `{"cluster": "prod", "reason": "patch day"}`).has("state", `"awaiting_approval"`).has("nodes.#", "2")
	c.AnswerOnce("staging", drift.Scan{}, nil)
	c.expect(409, "POST /rollouts", `{"cluster": "staging"}`).says("detail", "no instance is outdated")

	c.expect(202, "POST /scans", "").has("clusters", `["prod", "staging", "empty", "new"]`)
	c.expect(202, "POST /scans", `{"cluster": "staging"}`).has("clusters", `["staging"]`)
	c.expect(200, "GET /audit?action=plan.requested&cluster=prod", "").has("items.#", "1").has("items.0.reason", `"patch day"`)
}

func TestARolloutFromApprovalToAbort(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	r := c.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	plan := c.expect(200, "GET /rollouts/1", "").has("id", "1").has("cluster", `"prod"`).has("plan_digest", strconv.Quote(r.Digest)).
		has("url", `"https://noderoll.example.com/rollouts/1"`).says("summary", "Awaiting approval to replace 2 nodes").
		has("nodes.1.instance_id", `"i-2"`).has("nodes.1.zone", `"eu-west-1b"`).has("nodes.1.step", `"queued"`).says("nodes.1.reason", "version 1").
		has("policy.max_surge", `"25%"`).has("groups.0.target.0.image", `"ami-new"`)
	for _, list := range []string{"blockers", "waiting_on", "approvals", "leftovers", "owed", "forecast.workloads", "forecast.warnings"} {
		plan.has(list, "[]")
	}

	c.expect(409, "POST /rollouts/1/approve", `{"plan_digest": "stale"}`).says("detail", "read the plan again")
	c.expect(409, "POST /rollouts/1/resume", "").says("detail", "awaiting approval")
	for _, step := range [][3]string{
		{"approve", approval(r), "approved"}, {"pause", `{"reason": "lunch"}`, "paused"}, {"resume", "", "running"}, {"abort", "{}", "aborting"},
	} {
		for range 2 {
			c.expect(200, "POST /rollouts/1/"+step[0], step[1]).has("state", strconv.Quote(step[2])).has("approvals.#", "1")
		}
	}
	c.expect(409, "POST /rollouts/1/approve", approval(r))
	c.expect(200, "GET /audit?rollout=1&actor=admin-bot&action=rollout", "").has("items.#", "4").has("items.2.reason", `"lunch"`).
		has("items.3.action", `"rollout.approved"`).has("items.3.actor", `{"id": "token:1", "name": "admin-bot", "channel": "api"}`)
}

func TestRejectTakesABodyAsPeopleSendIt(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	c.expect(200, "POST /rollouts/1/reject", "\uFEFF{\r\n\"reason\": \"not\\n<b>now</b>\"}\r\n", "Content-Type", "application/x-www-form-urlencoded").
		has("state", `"rejected"`).has("stop.by.name", `"admin-bot"`).has("stop.reason", `"not\n<b>now</b>"`).
		has("summary", `"Rejected by admin-bot: not <b>now</b>"`)
}

func TestARolloutExplainsItself(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	obstacle := rollout.Obstacle{Code: "tight_budget", Subject: "pod shop/cart", Cause: "its budget allows 0", Remedy: "Relax it."}
	running := storetest.Rollout("prod", rollout.Running)
	running.Impact.Pods = 12
	running.Waits = []rollout.Wait{{Obstacle: obstacle, Since: storetest.Epoch}}
	running.Nodes[1].Blockers = []rollout.Blocker{{Obstacle: obstacle, Place: rollout.Place{InstanceID: "i-2"}}}
	c.Add(running)
	c.expect(200, "GET /rollouts/1", "").has("forecast.pods", "12").has("tally.blocked", "1").
		has("blockers.0.message", strconv.Quote(running.Blockers()[0].Sentence())).has("blockers.0.instance_id", `"i-2"`).
		says("waiting_on.0.message", "for pod shop/cart: its budget allows 0. Relax it.").has("waiting_on.0.code", `"tight_budget"`)

	aborted := storetest.Rollout("prod", rollout.Aborted)
	aborted.Leftovers, aborted.Ledger = []string{"i-9"}, map[string]rollout.Account{"workers": {Surplus: 1}}
	c.Add(aborted)
	c.expect(200, "GET /rollouts/2", "").has("leftovers", `["i-9"]`).says("owed.0", "workers").has("stop.reason", `"not today"`)
}

func TestListsFilterAndPage(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.expect(200, "GET /rollouts", "").has("items", "[]").has("next", "null")
	for _, cluster := range []string{"prod", "staging", "empty"} {
		r := c.Add(storetest.Rollout(cluster, rollout.Rejected))
		c.Log(cluster, audit.Event{At: storetest.Epoch.AddDate(0, 0, int(r.ID)), RolloutID: r.ID, Actor: audit.System(), Action: "rollout.rejected"})
	}
	for list, id := range map[string]string{"/rollouts?state=rejected": "id", "/audit?action=rollout": "rollout_id"} {
		first := c.expect(200, "GET "+list+"&limit=2", "").has("items.#", "2").has("items.0."+id, "3")
		c.expect(200, fmt.Sprintf("GET %s&limit=2&cursor=%s", list, first.at("next")), "").has("items.#", "1").has("items.0."+id, "1").has("next", "null")
		c.expect(200, "GET "+list+"&cluster=staging", "").has("items.#", "1").has("items.0."+id, "2")
		c.expect(200, "GET "+list+"&cluster=%00%ff'", "").has("items", "[]")
	}
	c.expect(200, "GET /rollouts?state=&cluster=", "").has("items.#", "3")
	c.expect(200, "GET /rollouts?state=running", "").has("items", "[]")
	c.expect(200, "GET /audit?since=2025-03-03T13:00:00%2B01:00&until=2025-03-04T12:00:00Z", "").has("items.#", "1").has("items.0.rollout_id", "2")
}
