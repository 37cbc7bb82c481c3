package api_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// walk follows a list's cursors, and returns one field of each item. The list has a query.
func (c client) walk(list, field string) (values []string) {
	c.t.Helper()
	for cursor, more := "", true; more; {
		page := c.expect(200, "GET "+list+"&cursor="+cursor, "")
		items, _ := page.at("items").([]any)
		for _, item := range items {
			values = append(values, fmt.Sprint(item.(map[string]any)[field]))
		}
		cursor, more = page.at("next").(string)
	}
	return values
}

func (c client) lists(list, field string, want ...string) {
	c.t.Helper()
	if got := c.walk(list, field); !slices.Equal(got, want) {
		c.t.Errorf("%s has %.200v, want %.200v", list, got, want)
	}
}

func TestClustersAreTheOverview(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	found := time.Now().Add(-48 * time.Hour).Truncate(time.Second).UTC()
	c.See("prod", storetest.Scan(found, storetest.Old("i-1"), storetest.Fresh("i-3")))
	latest := storetest.Scan(time.Now(), storetest.Old("i-1"), storetest.Old("i-2"), storetest.Fresh("i-3"))
	latest.Groups[0].Outdated, latest.Groups[0].Current = 2, 1
	c.See("prod", latest)
	c.See("staging", drift.Scan{At: storetest.Epoch, Error: "AWS is away"})
	c.Add(storetest.Rollout("prod", rollout.Running))
	c.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	aborted := storetest.Rollout("staging", rollout.Aborted)
	aborted.Ledger = map[string]rollout.Account{"workers": {Surplus: 1}}
	c.Add(aborted)
	c.expect(200, "POST /freeze", `{"cluster": "staging", "reason": "upgrade"}`)

	prod := c.expect(200, "GET /clusters/prod", "").has("groups", "1").has("outdated", "2").has("current", "1").
		has("outdated_since", strconv.Quote(found.Format(time.RFC3339))).has("freeze", `"absent"`).
		has("running_rollout.id", "1").has("open_rollout.id", "2").has("open_rollout.group_names", `["workers"]`)
	if age, _ := prod.at("outdated_seconds").(float64); age < 48*3600 || age > 49*3600 {
		t.Errorf("outdated for %v seconds", age)
	}
	c.expect(200, "GET /clusters", "").has("items.1.error", `"AWS is away"`).has("items.1.freeze.reason", `"upgrade"`).
		has("items.1.owing_rollout.id", "3").has("items.1.outdated_seconds", `"absent"`).says("items.3.notice", "not been scanned")
	c.as(access.Viewer, "staging").expect(404, "GET /clusters/prod", "").says("detail", "no cluster")
	c.expect(404, "GET /clusters/a%2Fb", "").says("detail", `"a/b"`)
}

func TestListsThatAreHeldWholePageToo(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Change("prod", func(ctx context.Context, tx *store.Tx) error {
		return tx.SaveScan(ctx, drift.Scan{At: storetest.Epoch, Groups: []drift.GroupReport{{Name: "gpu"}, {Name: "wörkers & co"}}})
	})
	for _, scope := range []string{`"cluster": "staging"`, `"cluster": "prod"`, `"all": true`} {
		c.expect(200, "POST /freeze", `{"reason": "why", `+scope+`}`)
	}
	c.lists("/clusters?limit=1", "name", "prod", "staging", "empty", "new")
	c.lists("/groups?limit=2", "name", "gpu", "wörkers & co", "", "", "")
	c.lists("/groups?name=gpu", "cluster", "prod")
	c.lists("/freezes?limit=1", "cluster", "<nil>", "prod", "staging")
	for _, list := range []string{"/clusters", "/groups", "/freezes", "/approvals", "/destinations"} {
		c.expect(422, "GET "+list+"?cursor=abc", "").says("detail", "cursor is not valid")
		c.expect(422, "GET "+list+"?limit=501", "").says("detail", "1 to 500")
	}
}

func TestPlansThatAwaitTheCaller(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	first := c.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	c.Add(storetest.Rollout("staging", rollout.AwaitingApproval))
	c.Add(storetest.Rollout("empty", rollout.Approved))
	own := storetest.Rollout("new", rollout.AwaitingApproval)
	own.Plan.Policy.Approval.SelfApproval, own.Authors = false, []audit.Actor{{ID: "issuer#author", Name: "author", Channel: audit.Web}}
	c.Add(own)

	author := c.asPerson("author", access.Approver)
	author.lists("/approvals?limit=1", "id", "1", "2")
	author.expect(200, "GET /rollouts/4", "").has("commands.0.verb", `"approve"`).has("commands.0.allowed", "false").has("commands.1.allowed", "true")
	c.asPerson("colleague", access.Approver, "new", "empty").lists("/approvals?limit=1", "id", "4")
	c.as(access.Operator).lists("/approvals?limit=1", "id")

	// The item that a cursor came from may have left the list.
	next := author.expect(200, "GET /approvals?limit=1", "").at("next")
	author.expect(200, "POST /rollouts/1/approve", approval(first))
	author.expect(200, fmt.Sprint("GET /approvals?cursor=", next), "").has("items.#", "1").has("items.0.id", "2")
}

func TestCommandsSayWhatTheCallerMayDo(t *testing.T) {
	t.Parallel()
	c := setUp(t).as(access.Operator)
	c.Add(storetest.Rollout("prod", rollout.Running))
	c.expect(200, "GET /rollouts/1", "").has("commands.3", `{"verb": "pause", "allowed": true}`).says("commands.4.why_not", "is running")
	c.expect(200, "POST /rollouts/1/pause", "").has("commands.3.allowed", "false").
		has("commands.4.verb", `"resume"`).says("commands.4.why_not", "you need the approver role").has("commands.5", `{"verb": "abort", "allowed": true}`)
	c.expect(200, "GET /rollouts/1/nodes/i-1", "").has("commands.0", `{"verb": "skip", "allowed": true}`).
		says("commands.1.why_not", "neither held nor skipped").says("commands.2.why_not", "offers an override")
	c.expect(200, "POST /rollouts/1/nodes/i-1/skip", "")
	c.expect(200, "GET /rollouts/1/nodes/i-1", "").says("commands.0.why_not", "retry it first").says("commands.1.why_not", "you need the approver role")
	c.as(access.Approver).expect(200, "GET /rollouts/1/nodes/i-1", "").has("commands.1", `{"verb": "retry", "allowed": true}`)
}

func TestANodeTellsItsStory(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	r := storetest.Rollout("prod", rollout.Running)
	r.Nodes[1].Step = rollout.Draining
	r.Waits = []rollout.Wait{{
		Obstacle: rollout.Obstacle{Code: "budget", Subject: "pod shop/cart", Override: rollout.Offer{Lift: rollout.LiftBudget}}, Place: rollout.Place{InstanceID: "i-2"},
	}}
	c.Foresee(c.Add(r), storetest.Forecast(r))
	for _, e := range [][2]string{{"i-2", "node.draining"}, {"i-1", "node.queued"}, {"i-2", "pod.evict.refused"}} {
		c.Log("prod", audit.Event{At: storetest.Epoch, RolloutID: r.ID, Actor: audit.System(), InstanceID: e[0], Action: e[1]})
	}
	c.expect(200, "GET /rollouts/1/nodes/i-2", "").has("step", `"draining"`).has("url", `"https://noderoll.example.com/rollouts/1/nodes/i-2"`).
		has("events.#", "2").has("events.0.action", `"pod.evict.refused"`).has("events_cut", "false").
		has("waiting_on.0.subject", `"pod shop/cart"`).has("commands.2.allowed", "true").has("expected.instance_id", `"i-2"`)
	c.expect(200, "GET /rollouts/1/nodes/i-1", "").has("waiting_on", "[]")
	c.expect(404, "GET /rollouts/1/nodes/i-9", "").says("detail", "does not plan")

	for query, want := range map[string][]string{
		"group=workers": {"i-1", "i-2"}, "group=other": nil, "step=queued": {"i-1"}, "only=in_flight": {"i-2"}, "only=blocked": nil,
		"search=NODE-2": {"i-2"}, "search=west-1a": {"i-1"}, "search=i-1&step=draining": nil,
	} {
		c.lists("/rollouts/1/nodes?limit=1&"+query, "instance_id", want...)
	}
	c.expect(422, "GET /rollouts/1/nodes?step=done", "").says("detail", "use one of queued")
	c.expect(422, "GET /rollouts/1/nodes?only=some", "").says("detail", "in_flight")
	c.expect(422, "GET /rollouts/1?view=short", "").says("detail", "brief")
}

func TestALargeRolloutIsReadInSmallParts(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	_, r := storetest.Large(5000)
	storetest.Block(r)
	storetest.Halfway(r)
	c.Foresee(c.Add(r), storetest.Forecast(r))
	var all, inFlight, blocked []string
	for _, n := range r.Nodes {
		if all = append(all, n.InstanceID); n.Step.InFlight() {
			inFlight = append(inFlight, n.InstanceID)
		}
		if len(n.Blockers) > 0 {
			blocked = append(blocked, n.InstanceID)
		}
	}
	for _, request := range []string{"GET /rollouts/1?view=brief", "POST /rollouts/1/pause?view=brief"} {
		brief := c.expect(200, request, "").has("tally.total", "5000").has("nodes.#", strconv.Itoa(len(inFlight))).
			has("blockers.#", "100").has("blockers_total", strconv.Itoa(len(r.Blockers()))).has("forecast.rehearsal.timeline", "[]")
		if t.Logf("%s: %d bytes", request, len(brief.text)); len(brief.text) > 200<<10 {
			t.Error("that is not brief")
		}
	}
	// The brief view has cut nothing from what the server keeps for everyone.
	full := c.expect(200, "GET /rollouts/1", "").has("nodes.#", "5000").has("forecast.rehearsal.timeline.#", strconv.Itoa(len(storetest.Forecast(r).Timeline)))
	t.Logf("in full: %d bytes", len(full.text))
	c.lists("/rollouts/1/nodes?limit=500", "instance_id", all...)
	c.lists("/rollouts/1/nodes?limit=500&only=blocked", "instance_id", blocked...)
}

func TestASummaryIsOneLineWhateverItQuotes(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	r := storetest.Rollout("prod", rollout.Paused)
	r.Stop.Reason = "a\r\nb\u2028c\u2029d\u0085e\vf\x1cg\x1b[2Jh\u202ei\u2066j"
	c.Add(r)
	c.expect(200, "GET /rollouts/1", "").says("summary", "a b c d e f g [2Jh i j")
	c.expect(200, "GET /rollouts", "").says("items.0.summary", "a b c d e f g [2Jh i j")
}
