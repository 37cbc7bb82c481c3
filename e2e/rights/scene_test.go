package rights

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// scene is how things must stand for a request to succeed. In each, the cluster has been
// scanned and has one rollout, and a colleague has a token for it. The delivery of the plan
// to a webhook was given up.
type scene struct {
	// state is the rollout's; by default it awaits approval.
	state rollout.State
	// skipped is about node-1. Node-2 always has a blocker that can be overridden.
	skipped bool
	// frozen is about the cluster, and allFrozen about all of them.
	frozen, allFrozen bool
	// revoked is about the colleague.
	revoked bool
}

// private are words that only the cluster's data has.
var private = []string{cluster, "workers", "node-1", "node-2", "ami-old", "ami-new", "colleague", "stocktaking-week"}

// wipe leaves the callers signed in, and the audit log, which nobody can wipe.
const wipe = `SET session_replication_role = replica; -- Lifts the foreign keys.
DO 'DECLARE name text; BEGIN FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = ''public''
	AND tablename NOT IN (''goose_db_version'', ''audit_events'', ''audit_chain'', ''people'', ''sessions'', ''api_tokens'', ''destinations'')
LOOP EXECUTE format(''DELETE FROM %I'', name); END LOOP; END'`

const giveUp = `UPDATE river_job SET state = 'cancelled', finalized_at = now(), errors = ARRAY[jsonb_build_object('at', now(), 'error', 'no answer')] RETURNING id`

// set replaces the scene, and returns what fills in a request's placeholders.
func (w *world) set(t *testing.T, s scene) *strings.Replacer {
	t.Helper()
	ctx, accounts := t.Context(), w.auth.Accounts()
	w.db.SQL(wipe)
	w.scan = w.db.Scanned(cluster)
	r := storetest.Rollout(cluster, cmp.Or(s.state, rollout.AwaitingApproval))
	r.Nodes[1].Blockers = []rollout.Blocker{{Since: time.Now(), Obstacle: rollout.Obstacle{
		Code: "bare_pod", Subject: "debug", Cause: "it has no controller", Override: rollout.Offer{Lift: rollout.LiftCompletion, PodUID: "uid-1"},
	}}}
	if s.skipped {
		r.Nodes[0].Step, r.Nodes[0].Skip = rollout.Skipped, &rollout.Choice{By: auditor.Actor, At: time.Now()}
	}
	w.db.Add(r)
	w.db.Foresee(r, storetest.Forecast(r))
	w.db.Log(cluster, audit.Event{At: time.Now(), RolloutID: r.ID, Actor: audit.System(), Action: "rollout.planned", Message: "Planned node-1 and node-2"})
	var delivery int64
	w.db.SQL(giveUp, &delivery)

	colleague := access.Principal{
		Actor:  audit.Actor{ID: rand.Text(), Name: "colleague@example.com", Channel: audit.Web},
		Grants: []access.Grant{{Role: access.Viewer, Clusters: []string{cluster}}},
	}
	must(accounts.SignIn(ctx, colleague))
	token := w.newToken(t, colleague)
	must(accounts.LinkSlack(ctx, service.SlackUser{TeamID: "T1", UserID: "U1", Name: "colleague"}, must(accounts.NewSlackCode(ctx, colleague)).Secret))
	link := must(accounts.SlackLinks(ctx, colleague, service.Paging{})).Items[0]
	number := must(accounts.People(ctx, auditor, service.PersonQuery{Search: colleague.ID})).Items[0].Number
	if s.revoked {
		must(accounts.RevokePerson(ctx, auditor, number, ""))
	}
	for scope, frozen := range map[string]bool{cluster: s.frozen, "": s.allFrozen} {
		if reason := map[string]string{cluster: "stocktaking-week", "": "holidays"}[scope]; frozen {
			if err := w.svc.Freeze(ctx, auditor, scope, reason); err != nil {
				t.Fatal(err)
			}
		}
	}
	return strings.NewReplacer(
		"{cluster}", cluster, "{group}", "workers", "{id}", fmt.Sprint(r.ID), "{digest}", r.Digest, "{instance}", "i-1", "{instance_id}", "i-1",
		"{link}", fmt.Sprint(link.ID), "{token}", fmt.Sprint(token.id), "{person}", fmt.Sprint(number), "{delivery}", fmt.Sprint(delivery),
	)
}
