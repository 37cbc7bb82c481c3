package metrics_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/outside"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func minute(n int) time.Time { return storetest.Epoch.Add(time.Duration(n) * time.Minute) }

func unix(at time.Time) float64 { return float64(at.Unix()) }

func blocker(code, subject string, since time.Time) rollout.Blocker {
	return rollout.Blocker{Obstacle: rollout.Obstacle{Code: code, Subject: subject}, Since: since}
}

func budgetWait(pod string, since time.Time) rollout.Wait {
	return rollout.Wait{Obstacle: rollout.Obstacle{Code: "budget", Subject: pod}, Place: rollout.Place{Group: "workers", InstanceID: "i-1"}, Since: since}
}

// makeBusy gives every metric a series. The rollout in prod started at minute 1.
func (r replica) makeBusy() (id int64) {
	r.Scanned("prod")
	r.Add(storetest.Rollout("prod", rollout.Succeeded))
	r.Add(storetest.Rollout("prod", rollout.Succeeded))
	r.Add(storetest.Rollout("unconfigured", rollout.Running))
	id = r.Add(storetest.Rollout("prod", rollout.Running)).ID
	r.edit(id, func(r *rollout.Rollout) {
		r.Nodes[0].Step, r.Nodes[0].Since, r.Waits = rollout.Draining, minute(2), []rollout.Wait{budgetWait("a", minute(2)), budgetWait("b", minute(5))}
		r.Nodes[1].Blockers = []rollout.Blocker{blocker("bare_pod", "a", minute(0)), blocker("bare_pod", "b", minute(3))}
	})
	r.Change("staging", func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.AddFreeze(ctx, audit.System(), "a sale")
		return err
	})
	r.Meter("prod")(outside.Call{API: outside.AWS, Operation: "autoscaling:EnterStandby", Outcome: outside.Throttled, Took: 2 * time.Second})
	r.Meter("prod")(outside.Call{API: outside.Kubernetes, Operation: "list nodes", Outcome: outside.OK})
	return id
}

func TestGaugesAreTheSameOnEveryReplicaAndCountersAreNot(t *testing.T) {
	t.Parallel()
	worker := newReplica(t, storetest.New(t))
	other := newReplica(t, storetest.Open(t, worker.URL))
	id := worker.makeBusy()
	for _, r := range []replica{worker, other} {
		r.want(scrape{
			`noderoll_database_up`: 1,
			`noderoll_nodes{cluster="prod",group="workers",state="outdated"}`:           2,
			`noderoll_nodes{cluster="prod",group="workers",state="current"}`:            1,
			`noderoll_outdated_since_timestamp_seconds{cluster="prod",group="workers"}`: unix(minute(0)),
			`noderoll_scan_timestamp_seconds{cluster="prod"}`:                           unix(minute(0)),
			`noderoll_scan_failing{cluster="prod"}`:                                     0,
			`noderoll_frozen{cluster="prod"}`:                                           0,
			`noderoll_frozen{cluster="staging"}`:                                        1,
			`noderoll_rollouts{cluster="prod",state="succeeded"}`:                       2,
			`noderoll_rollouts{cluster="prod",state="running"}`:                         1,
			`noderoll_rollouts{cluster="staging",state="running"}`:                      0,
			`noderoll_rollout_needs_attention{cluster="prod"}`:                          1,
			`noderoll_rollout_needs_attention{cluster="staging"}`:                       0,
			`noderoll_rollout_nodes{cluster="prod",step="draining"}`:                    1,
			`noderoll_blocked_nodes{cluster="prod",code="bare_pod"}`:                    1,
			`noderoll_blocked_since_timestamp_seconds{cluster="prod",code="bare_pod"}`:  unix(minute(1)),
			`noderoll_deliveries{destination="hook",state="pending"}`:                   3,
			`noderoll_deliveries{destination="hook",state="failing"}`:                   2,
			`noderoll_deliveries{destination="hook",state="given_up"}`:                  1,
		})
		r.wantNone(`noderoll_scan_timestamp_seconds{cluster="staging"`, `noderoll_rollouts{cluster="unconfigured"`, `noderoll_blocked_nodes{cluster="prod",code="budget"`)
	}
	const standby = `api="aws",cluster="prod",operation="autoscaling:EnterStandby"`
	worker.want(scrape{
		`noderoll_scans_total{cluster="prod",outcome="ok"}`: 1, `noderoll_call_duration_seconds_sum{` + standby + `}`: 2,
		`noderoll_calls_total{` + standby + `,outcome="throttled"}`: 1, `noderoll_calls_total{` + standby + `,outcome="denied"}`: 0,
	})
	other.want(scrape{`noderoll_scans_total{cluster="prod",outcome="ok"}`: 0})

	// The other takes over, and the first says what has become of the cluster.
	other.edit(id, func(r *rollout.Rollout) {
		r.State, r.EndedAt, r.Ledger = rollout.Partial, minute(9), map[string]rollout.Account{"workers": {Surplus: 1}}
	})
	other.Change("prod", func(ctx context.Context, tx *store.Tx) error {
		return tx.SaveScan(ctx, drift.Scan{At: minute(9), Error: "no answer"})
	})
	worker.want(scrape{
		`noderoll_rollouts{cluster="prod",state="running"}`: 0, `noderoll_rollout_needs_attention{cluster="prod"}`: 0, `noderoll_owed_changes{cluster="prod"}`: 1,
		`noderoll_rollout_nodes{cluster="prod",step="draining"}`: 0, `noderoll_scan_failing{cluster="prod"}`: 1,
	})
	worker.wantNone("noderoll_blocked_nodes", "noderoll_blocked_since")
	other.want(scrape{`noderoll_scans_total{cluster="prod",outcome="failed"}`: 1})
}

func TestTimeIsCountedOnceAndOnlyIfItsChangeCommits(t *testing.T) {
	t.Parallel()
	r := newReplica(t, storetest.New(t))
	id := r.makeBusy()
	const waited, drained = `noderoll_waited_seconds_total{cluster="prod",code="budget"}`, `noderoll_step_duration_seconds_sum{cluster="prod",step="draining"}`
	replace := func(r *rollout.Rollout) { r.Nodes[0].Step, r.Nodes[0].Since = rollout.Replaced, minute(12) }

	undone := r.Get(id)
	replace(undone)
	errUndo := errors.New("undo it")
	if err := r.InCluster(t.Context(), "prod", func(tx *store.Tx) error { return errors.Join(tx.Save(t.Context(), undone), errUndo) }); !errors.Is(err, errUndo) {
		t.Fatal(err)
	}
	r.want(scrape{waited: 0, drained: 0})

	r.edit(id, func(r *rollout.Rollout) { r.Waits = r.Waits[1:] })
	r.want(scrape{waited: 180, drained: 0})
	r.edit(id, replace)
	r.want(scrape{waited: 180, drained: 600, `noderoll_nodes_finished_total{cluster="prod",step="replaced"}`: 1})

	// A blocker ends by the database's clock, which is this machine's.
	least := time.Since(minute(1)).Seconds() - 1
	r.edit(id, func(r *rollout.Rollout) { r.Nodes[1].Blockers = nil })
	if got := r.scrape()[`noderoll_blocked_seconds_total{cluster="prod",code="bare_pod"}`]; got < least || got > time.Since(minute(1)).Seconds()+1 {
		t.Errorf("the node was blocked for %v seconds, want about %v", got, least)
	}
	r.want(scrape{drained: 600, `noderoll_nodes_finished_total{cluster="prod",step="replaced"}`: 1})
}

func (r replica) token(role access.Role, clusters ...string) string {
	r.t.Helper()
	admin := access.Principal{Actor: audit.Actor{ID: audit.LocalID, Name: "admin", Channel: audit.CLI}, Grants: []access.Grant{{Role: access.Admin}}}
	_, token, err := r.service().Accounts("").CreateToken(r.t.Context(), admin, service.TokenRequest{Name: "scraper-" + string(role), Role: role, Clusters: clusters})
	return must(token, err)
}

func (r replica) service() *service.Service {
	return service.New(r.Store, service.Settings{Clusters: []string{"prod", "staging"}})
}

func (r replica) wantAnswer(host, authorization string, status int, text string) {
	r.t.Helper()
	door := auth.New(r.service(), auth.Settings{PublicURL: "http://localhost", ListensOnLoopback: true}, unheard)
	request, answer := httptest.NewRequest(http.MethodGet, "http://"+host+"/metrics", nil), httptest.NewRecorder()
	request.Header.Set("Authorization", authorization)
	r.Guarded(door, unheard).ServeHTTP(answer, request)
	if body := answer.Body.String(); answer.Code != status || !strings.Contains(body, text) || status != http.StatusOK && strings.Contains(body, "prod") {
		r.t.Errorf("want %d with %q, got %d: %.300s", status, text, answer.Code, body)
	}
}

func TestTheMainPortWantsAViewerOfAllClusters(t *testing.T) {
	t.Parallel()
	r := newReplica(t, storetest.New(t))
	viewer := r.token(access.Viewer)
	r.wantAnswer("localhost", "Bearer "+viewer, http.StatusOK, `noderoll_frozen{cluster="prod"} 0`)
	r.wantAnswer("localhost", "Bearer "+r.token(access.Admin, "prod", "staging"), http.StatusForbidden, "viewer role in all")
	r.wantAnswer("localhost", "", http.StatusUnauthorized, "noderoll token create")
	r.wantAnswer("localhost", "Basic "+viewer, http.StatusUnauthorized, "Bearer TOKEN")
	r.wantAnswer("localhost", "Bearer "+viewer+"X", http.StatusUnauthorized, "token")
	r.wantAnswer("example.com", "Bearer "+viewer, http.StatusForbidden, "answers only to localhost")
}

func TestASilentDatabaseIsReportedAndNotTakenForZeros(t *testing.T) {
	t.Parallel()
	link := pgtest.NewLink(t, pgtest.URL(t))
	r := newReplica(t, storetest.Open(t, link.URL))
	r.makeBusy()
	token := r.token(access.Viewer)

	link.Cut()
	for series, value := range r.scrape() {
		name, _, _ := strings.Cut(series, "{")
		counts := strings.HasSuffix(name, "_total") || strings.Contains(name, "_duration_")
		if strings.HasPrefix(name, "noderoll_") && !counts && (name != "noderoll_database_up" || value != 0) {
			t.Errorf("with the database away, %s is %v", series, value)
		}
	}
	r.want(scrape{"noderoll_database_up": 0, `noderoll_scans_total{cluster="prod",outcome="ok"}`: 1})
	r.wantAnswer("localhost", "Bearer "+token, http.StatusServiceUnavailable, "check that Postgres is up")

	link.Mend()
	for deadline := time.Now().Add(storetest.Patience); r.scrape()["noderoll_database_up"] != 1; {
		if time.Now().After(deadline) {
			t.Fatal("the gauges do not come back with the database")
		}
	}
}

// BenchmarkScrape reads 5,000 nodes on a replica that has not written them, and of which
// one has changed since the scrape before.
func BenchmarkScrape(b *testing.B) {
	worker := newReplica(b, storetest.New(b))
	other := newReplica(b, storetest.Open(b, worker.URL))
	scan, plan := storetest.Large(5000)
	storetest.Block(plan)
	storetest.Halfway(plan)
	worker.Add(plan)
	series := len(other.scrape())
	for b.Loop() {
		b.StopTimer()
		scan.At = scan.At.Add(time.Second)
		worker.Change("prod", func(ctx context.Context, tx *store.Tx) error { return tx.SaveScan(ctx, scan) })
		worker.edit(plan.ID, func(r *rollout.Rollout) { r.Nodes[0].PodsLeft++ })
		b.StartTimer()
		series = len(other.scrape())
	}
	b.ReportMetric(float64(series), "series")
}
