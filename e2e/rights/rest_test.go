package rights

import "github.com/noderoll/noderoll/internal/rollout"

var (
	running = scene{state: rollout.Running}
	paused  = scene{state: rollout.Paused}
	skipped = scene{state: rollout.Running, skipped: true}
	frozen  = scene{frozen: true}
	inPlace = `{"cluster": "{cluster}", "reason": "why"}`
	allOfIt = `{"all": true, "reason": "why"}`
)

var restRoutes = []route{
	{pattern: "GET /api/v1/openapi.json", needs: anybody, shows: "3.1.0"},
	{pattern: "GET /api/v1/clusters", needs: signedIn, shows: cluster},
	{pattern: "GET /api/v1/clusters/{cluster}", needs: viewer, shows: "workers"},
	{pattern: "GET /api/v1/me", needs: signedIn, shows: cluster},
	{pattern: "GET /api/v1/groups", needs: signedIn, shows: "workers"},
	{pattern: "GET /api/v1/groups", path: "/api/v1/groups?cluster={cluster}", needs: signedIn, shows: "workers"},
	{pattern: "POST /api/v1/scans", body: `{"cluster": "{cluster}"}`, needs: operator, records: "scan.requested"},

	{pattern: "GET /api/v1/rollouts", needs: signedIn, shows: cluster},
	{pattern: "POST /api/v1/rollouts", body: inPlace, needs: operator, records: "plan.requested", scans: true},
	{pattern: "POST /api/v1/rollouts", body: `{"cluster": "{cluster}", "nodes": ["i-3"]}`, needs: operator, records: "rollout.", scans: true},
	{pattern: "GET /api/v1/rollouts/{id}", needs: viewer, shows: "node-1"},
	{pattern: "GET /api/v1/rollouts/{id}/nodes", needs: viewer, shows: "node-1"},
	{pattern: "GET /api/v1/rollouts/{id}/nodes/{instance_id}", needs: viewer, shows: "node-1"},
	{pattern: "GET /api/v1/approvals", needs: signedIn, shows: cluster},
	{pattern: "GET /api/v1/rollouts/{id}/events", needs: viewer, shows: "node-1"},
	{pattern: "POST /api/v1/rollouts/{id}/edit", body: `{"leave_out": ["i-2"]}`, needs: operator, records: "rollout.", scans: true},
	{pattern: "POST /api/v1/rollouts/{id}/approve", body: `{"plan_digest": "{digest}"}`, needs: approver, records: "rollout.approved"},
	{pattern: "POST /api/v1/approvals", body: `{"plans": [{"id": {id}, "plan_digest": "{digest}"}]}`, needs: approver, records: "rollout.approved", refusal: `"problem"`},
	{pattern: "POST /api/v1/rollouts/{id}/reject", needs: approver, records: "rollout.rejected"},
	{pattern: "POST /api/v1/rollouts/{id}/pause", in: running, needs: operator, records: "rollout.paused"},
	{pattern: "POST /api/v1/rollouts/{id}/resume", in: paused, needs: approver, records: "rollout.resumed"},
	{pattern: "POST /api/v1/rollouts/{id}/abort", in: running, needs: operator, records: "rollout.abort"},
	{pattern: "POST /api/v1/rollouts/{id}/nodes/{instance_id}/skip", in: running, needs: operator, records: "node.skip"},
	{pattern: "POST /api/v1/rollouts/{id}/nodes/{instance_id}/retry", in: skipped, needs: approver, records: "node.retr"},
	{
		pattern: "POST /api/v1/rollouts/{id}/nodes/{instance_id}/override", path: "/api/v1/rollouts/{id}/nodes/i-2/override",
		body: `{"code": "bare_pod", "subject": "debug", "reason": "why"}`, in: running, needs: approver, records: "node.overrid",
	},

	{pattern: "GET /api/v1/freezes", in: frozen, needs: signedIn, shows: "stocktaking-week"},
	{pattern: "POST /api/v1/freeze", body: inPlace, needs: admin, records: "freeze.set"},
	{pattern: "POST /api/v1/freeze", body: allOfIt, needs: adminOfAll, records: "freeze.set"},
	{pattern: "POST /api/v1/unfreeze", body: inPlace, in: frozen, needs: admin, records: "freeze.lifted"},
	{pattern: "POST /api/v1/unfreeze", body: allOfIt, in: scene{allFrozen: true}, needs: adminOfAll, records: "freeze.lifted"},

	{pattern: "GET /api/v1/audit", in: frozen, needs: signedIn, shows: "node-1"},
	{pattern: "GET /api/v1/audit", path: "/api/v1/audit?rollout={id}", needs: signedIn, shows: "node-1"},
	{pattern: "GET /api/v1/audit.csv", in: frozen, needs: signedIn, shows: "node-1"},
	{pattern: "GET /api/v1/audit.jsonl", in: frozen, needs: signedIn, shows: "node-1"},
	{pattern: "GET /api/v1/report", needs: signedIn, shows: "ami-old"},
	{pattern: "GET /api/v1/report.csv", needs: signedIn, shows: "ami-old"},

	{pattern: "GET /api/v1/tokens", needs: signedIn, shows: "colleague"},
	{pattern: "POST /api/v1/tokens", body: `{"name": "script", "role": "viewer"}`, needs: signedIn, records: "token.created"},
	{pattern: "POST /api/v1/tokens/{token}/revoke", needs: admin, records: "token.revoked"},
	{pattern: "GET /api/v1/slack/links", needs: signedIn, shows: "colleague"},
	{pattern: "POST /api/v1/slack/codes", needs: signedIn, records: "slack.code_created"},
	{pattern: "POST /api/v1/slack/links/{link}/remove", needs: adminOfAll, records: "slack.unlinked"},
	{pattern: "GET /api/v1/people", needs: adminOfAll, shows: "colleague"},
	{pattern: "POST /api/v1/people/{person}/revoke", needs: adminOfAll, records: "person.revoked"},
	{pattern: "POST /api/v1/people/{person}/restore", in: scene{revoked: true}, needs: adminOfAll, records: "person.restored"},

	{pattern: "GET /api/v1/destinations", needs: adminOfAll, shows: "webhook:pager"},
	{pattern: "GET /api/v1/deliveries", needs: adminOfAll, shows: cluster},
	{pattern: "POST /api/v1/deliveries/{delivery}/retry", needs: adminOfAll, records: "delivery.retried"},
	{pattern: "POST /api/v1/deliveries/retry", body: `{"destination": "webhook:pager"}`, needs: adminOfAll, records: "delivery.retried"},
	{pattern: "POST /api/v1/deliveries/discard", body: `{"destination": "webhook:pager"}`, needs: adminOfAll, records: "delivery.discarded"},
}
