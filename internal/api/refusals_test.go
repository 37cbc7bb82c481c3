package api_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// routes lists what the router serves to a token, so that a new route is tested unasked.
func (c client) routes() (requests []string) {
	c.t.Helper()
	err := chi.Walk(c.server.Config.Handler.(chi.Routes), func(method, path string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if path != api.DocumentPath {
			requests = append(requests, method+" "+fillIn.Replace(path))
		}
		return nil
	})
	if err != nil || len(requests) == 0 {
		c.t.Fatal("no routes", err)
	}
	return requests
}

// changedNothing allows only refusals in a cluster's audit log.
func (c client) changedNothing(cluster string) {
	c.t.Helper()
	all, refusals := c.expect(200, "GET /audit?cluster="+cluster, ""), c.expect(200, "GET /audit?action=refused&cluster="+cluster, "")
	if all.text != refusals.text {
		c.t.Errorf("more than refusals: %s", all.text)
	}
}

func TestEveryRouteNeedsAToken(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	for _, request := range c.routes() {
		for _, header := range []string{"", "Bearer", "Bearer " + c.token + "x", "Basic " + c.token, c.token} {
			a := c.expect(401, request, "", "Authorization", header).says("detail", "noderoll token create")
			if !strings.HasPrefix(a.header.Get("WWW-Authenticate"), "Bearer") || strings.Contains(a.text, c.token) {
				t.Errorf("%s: %v %s", request, a.header, a.text)
			}
		}
	}
	c.expect(200, "GET /groups", "", "Authorization", "bearer  "+c.token)
}

func TestAViewerReadsAndChangesNothing(t *testing.T) {
	t.Parallel()
	c := setUp(t).as(access.Viewer)
	r := c.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	for _, request := range c.routes() {
		switch {
		case request == "POST /approvals":
			c.expect(207, request, `{"plans": [{"id": 1, "plan_digest": "`+r.Digest+`"}]}`).has("items.0.problem.status", "403")
		case strings.HasSuffix(request, "freeze"):
			c.expect(403, request, `{"all": true}`).says("detail", "you need the")
		case request == "POST /slack/codes":
			// Anyone may link their own account, once Slack is set up.
			c.expect(409, request, "").says("detail", "Slack is not set up")
		case request == "POST /deliveries/retry", request == "POST /deliveries/discard":
			c.expect(403, request, `{"destination": "webhook:pager"}`).says("detail", "you need the")
		case request == "POST /tokens/0/revoke":
			c.expect(404, "POST /tokens/1/revoke", "").says("detail", "among those that you manage")
		case strings.HasPrefix(request, http.MethodPost), slices.Contains([]string{"GET /people", "GET /deliveries", "GET /destinations"}, request):
			c.expect(403, request, "").says("detail", "you need the")
		case strings.HasSuffix(request, ".csv"):
			c.sheet(strings.TrimPrefix(request, "GET "))
		case strings.HasSuffix(request, ".jsonl"):
			c.download(strings.TrimPrefix(request, "GET "), "application/x-ndjson")
		case !strings.HasSuffix(request, "/events"):
			c.expect(200, request, "")
		}
	}
	c.as(access.Operator).expect(403, "POST /rollouts/1/approve", approval(r)).says("detail", "approver")
	c.changedNothing("prod")
}

func TestAnUnknownRolloutIsNotFound(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	for _, request := range c.routes() {
		if strings.Contains(request, "/1") {
			c.expect(404, request, "").has("detail", `"there is no rollout 1"`)
		}
	}
}

func TestBadInputIsNamedAndChangesNothing(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	reason := func(text string, times int) string { return `{"reason": "` + strings.Repeat(text, times) + `"}` }
	for _, bad := range []struct {
		status               int
		request, body, words string
	}{
		{404, "GET /nodes", "", "no such route"},
		{404, "POST /rollouts/1/restart", "", "no such route"},
		{405, "GET /rollouts/1/approve", "", "takes POST"},
		{405, "DELETE /rollouts", "", "takes GET or POST"},
		{422, "GET /rollouts/one", "", "path.id"},
		{422, "GET /rollouts/99999999999999999999", "", "path.id"},
		{422, "GET /rollouts?state=failed", "", "use one of awaiting_approval"},
		{422, "GET /rollouts?status=running", "", "query.status: unknown"},
		{422, "GET /rollouts?cursor=abc", "", "cursor is not valid"},
		{422, "GET /rollouts?limit=0", "", "query.limit"},
		{422, "GET /audit?limit=501", "", "1 to 500"},
		{422, "GET /audit?rollout=0", "", "query.rollout"},
		{422, "GET /audit?since=yesterday", "", "query.since"},
		{422, "GET /audit?until=2026-12-31", "", "RFC 3339 time, such as 2025-03-01T00:00:00Z"},
		{422, "GET /rollouts?state=aborted&state=partial", "", "query.state: given more than once"},
		{422, "GET /groups?cluster=prod&cluster=staging", "", "query.cluster: given more than once"},
		{422, "GET /audit?limit=1&limit=2", "", "query.limit: given more than once"},
		{422, "GET /audit?since=2025-03-02T00:00:00Z&until=2025-03-01T00:00:00Z", "", "ends before it begins"},
		{404, "POST /scans", `{"cluster": "other"}`, "no cluster"},
		{404, "POST /rollouts", `{"cluster": "other"}`, "no cluster"},
		{422, "POST /rollouts", "", "name one of prod, staging"},
		{422, "POST /rollouts/1/approve", "", "plan_digest"},
		{422, "POST /rollouts/1/approve", `{"plan_digest": 7}`, "body.plan_digest: expected string"},
		{422, "POST /rollouts/1/reject", `{"why": "typo"}`, "body.why: unexpected"},
		{422, "POST /rollouts/1/reject", `[]`, "expected object"},
		{400, "POST /rollouts/1/reject", `{"reason": `, "body: unexpected end"},
		{422, "POST /rollouts/1/reject", reason(`\u0000`, 1), "not plain text"},
		{422, "POST /rollouts/1/reject", reason("a", service.MaxReason+1), "shorten it to 1000"},
		{413, "POST /rollouts/1/reject", reason("a", 20_000), "16384"},
	} {
		c.expect(bad.status, bad.request, bad.body).says("detail", bad.words)
	}
	c.expect(422, "GET /rollouts/1/events", "", "Last-Event-ID", "latest").says("detail", "Last-Event-ID")
	if allow := c.expect(405, "PUT /scans", "").header.Get("Allow"); allow != http.MethodPost {
		t.Errorf("Allow: %q", allow)
	}
	c.expect(200, "GET /audit?cluster=prod", "").has("items", "[]")
	c.expect(200, "POST /rollouts/1/reject", reason(`\ud83d\ude80`, service.MaxReason))
}

func TestAFaultKeepsItsTextToTheLog(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.SQL("DROP TABLE scans")
	if a := c.expect(500, "GET /groups", "").says("detail", "noderoll's log"); strings.Contains(a.text, "scans") {
		t.Error(a.text)
	}
	c.Close()
	c.expect(500, "GET /rollouts", "")
}
