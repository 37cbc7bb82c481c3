package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/live/livetest"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// largeSite stores a rollout with its scan and a made-up forecast. The site's own store
// is not its server's, so whatever is stored through it is news to the server.
func largeSite(b *testing.B, nodes int, shape ...func(*rollout.Rollout)) (*site, *rollout.Rollout, string) {
	s := newSite(b, 2*time.Second, "prod")
	scan, r := storetest.Large(nodes)
	for _, change := range shape {
		change(r)
	}
	s.saveScan("prod", scan)
	path := s.insert(r)
	s.db.Foresee(r, storetest.Forecast(r))
	return s, r, path
}

// timePage reports the first request, for which the server has to read everything, and
// the median of the next. before runs ahead of each of those.
func timePage(b *testing.B, v visitor, path, want string, before func()) {
	took := make([]float64, 10)
	var page answer
	for i := range took {
		if i > 0 {
			before()
		}
		began := time.Now()
		page = v.get(path)
		took[i] = time.Since(began).Seconds() * 1000
		page.want(http.StatusOK, want)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[0], "first-ms")
	b.ReportMetric(slices.Sorted(slices.Values(took[1:]))[4], "median-ms")
	b.ReportMetric(float64(len(page.markup))/1000, "kB")
}

// BenchmarkRolloutPage changes the rollout on another replica before each request.
func BenchmarkRolloutPage(b *testing.B) {
	for _, c := range []struct {
		name  string
		nodes int
		shape []func(*rollout.Rollout)
	}{
		{"plan", 500, nil},
		{"plan", 5000, nil},
		{"blocked", 5000, []func(*rollout.Rollout){storetest.Block}},
		{"running", 5000, []func(*rollout.Rollout){storetest.Block, storetest.Halfway}},
	} {
		b.Run(fmt.Sprint(c.name, "/nodes=", c.nodes), func(b *testing.B) {
			s, r, path := largeSite(b, c.nodes, c.shape...)
			timePage(b, s.newcomer(), path, fmt.Sprintf("of %d nodes", c.nodes), func() { r.Nodes[0].Pods++; s.save(r) })
		})
	}
}

// BenchmarkPlanPages times the other pages of an edited plan of 5,000 nodes.
func BenchmarkPlanPages(b *testing.B) {
	s, r, path := largeSite(b, 5000, storetest.Block, func(r *rollout.Rollout) { r.Plan.Tailoring = &rollout.Tailoring{} })
	v, change := s.newcomer(), func() { r.Nodes[0].Pods++; s.save(r) }
	for _, c := range []struct{ name, path, want string }{
		{"edited", path, "of 5000 nodes"},
		{"editor", path + "/edit", "of 5000 nodes"},
		{"story", path + "/nodes/" + r.Nodes[0].InstanceID, "Why it is planned"},
		{"review", "/review", "up to 5000"},
	} {
		b.Run(c.name, func(b *testing.B) { timePage(b, v, c.path, c.want, change) })
	}
}

// BenchmarkOverview has 50 earlier plans of 5,000 nodes, and one under way.
func BenchmarkOverview(b *testing.B) {
	s, r, _ := largeSite(b, 5000, storetest.Block, storetest.Halfway)
	earlier := s.insert(end(wide(200), rollout.Superseded, ""))
	s.db.SQL(`INSERT INTO rollouts (cluster, state, plan, plan_digest, group_names, approvals, standing, ledger, created_at, ended_at, synopsis)
		SELECT cluster, state, plan, plan_digest, group_names, approvals, standing, ledger, created_at, ended_at, synopsis
		FROM rollouts, generate_series(1, 49) WHERE id = ` + strings.TrimPrefix(earlier, "/rollouts/"))
	v, change := s.newcomer(), func() { r.Nodes[0].Pods++; s.save(r) }
	b.Run("list", func(b *testing.B) { timePage(b, v, "/rollouts", "Superseded", change) })
	b.Run("fleet", func(b *testing.B) { timePage(b, v, "/", "5000 outdated", change) })
}

// newcomer signs in without opening a page, which would have the server read ahead.
func (s *site) newcomer() visitor { return s.memberAt(approvers, "/audit") }

// A year of events, a hundred rollouts in turn. One person and one kind of event are
// rare, and one of each was common only at first.
const millionEvents = `SET session_replication_role = replica;
INSERT INTO audit_events
SELECT n, '2025-01-01Z'::timestamptz + n * interval '31 seconds', 'cluster-' || (n - 1) / 10000 % 4, (n - 1) / 10000 + 1,
	CASE WHEN n % 100000 = 0 THEN 'rare' WHEN n <= 100000 THEN 'former' ELSE 'noderoll' END,
	CASE WHEN n % 100000 = 0 THEN 'rare@example.com' WHEN n <= 100000 THEN 'former@example.com' ELSE 'noderoll' END, 'worker',
	CASE WHEN n % 10000 = 0 THEN 'rollout.approved' WHEN n <= 100000 THEN 'pod.delete.done' WHEN n % 2 = 0 THEN 'pod.evict.intent' ELSE 'pod.evict.done' END,
	'shop/web-' || n, 'Evicted pod shop/web-' || n || ' from node ip-10-0-12-34.eu-west-1.compute.internal', 'its node is being drained',
	'', 'i-' || n / 200
FROM generate_series(1, 1000000) AS n;
ANALYZE audit_events`

func BenchmarkAuditPage(b *testing.B) {
	url := pgtest.URL(b)
	s := startSite(b, url, func(s *site) http.Handler { return s.replica(url, never, "prod").routes() })
	s.db.SQL(millionEvents)
	s.db.SQL("SELECT setval('audit_event_ids', 1000000)")
	v, some, none := s.newcomer(), "Evicted pod", "No event matches"
	for _, c := range []struct{ name, query, want string }{
		{"newest", "", some},
		{"deep", "cursor=1000", "shop/web-999 "},
		{"cluster", "cluster=cluster-0", some},
		{"rollout", "rollout=2", some},
		{"instance", "instance=i-12", some},
		{"actor", "actor=noderoll", some},
		{"rare-actor", "actor=rare@example.com", some},
		{"former-actor", "actor=former", some},
		{"unknown-actor", "actor=nobody", none},
		{"action", "action=pod", some},
		{"rare-action", "action=rollout", some},
		{"former-action", "action=pod.delete", some},
		{"unknown-action", "action=pod.ev", none},
		{"since", "from=2025-06-01", some},
		{"until", "to=2025-02-01", some},
		{"day", "from=2025-03-01&to=2025-03-01", some},
		{"every-filter", "cluster=cluster-1&rollout=22&actor=noderoll&action=pod.evict&from=2025-01-01&to=2025-06-01&cursor=215000", some},
		{"disjoint-filters", "actor=noderoll&action=pod.delete", none},
	} {
		b.Run(c.name, func(b *testing.B) { timePage(b, v, "/audit?"+c.query, c.want, func() {}) })
	}
	b.Run("whole", func(b *testing.B) { timeWholeLog(b, v) })
}

// timeWholeLog chains the million events, as the upgrade does, and then verifies and exports them.
func timeWholeLog(b *testing.B, v visitor) {
	took := func(unit string, work func()) {
		began := time.Now()
		work()
		b.ReportMetric(time.Since(began).Seconds(), unit)
	}
	took("chain-s", func() {
		v.db.SQL("SET session_replication_role = replica; SELECT chain_audit_events(n, n + 9999) FROM generate_series(1, 1000000, 10000) AS n; ANALYZE audit_chain")
	})
	took("verify-s", func() {
		if found := must(store.Verify(b.Context(), v.db.URL, audit.Hash{})); found.Break != nil || found.Head.Position < 1000000 {
			b.Fatal(found.Break, found.Head)
		}
	})
	for _, format := range []string{"csv", "jsonl"} {
		took(format+"-s", func() {
			response := v.open(http.MethodGet, "/audit."+format, nil, http.Header{})
			defer func() { _ = response.Body.Close() }()
			if size := must(io.Copy(io.Discard, response.Body)); size < 100e6 {
				b.Fatalf("the export has only %d bytes", size)
			}
		})
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkStreams has 1,000 browsers, of 100 people in three roles, follow a rollout of
// 5,000 nodes that another replica works. Ten more have stalled. The clients run in this
// process, and so share its cores.
func BenchmarkStreams(b *testing.B) {
	s, r, path := largeSite(b, 5000, storetest.Block, storetest.Halfway)
	var streams []io.ReadCloser
	for person := range 100 {
		v := s.memberAt([]string{viewers, operators, approvers}[person%3], "/audit")
		for range 10 {
			response := v.open(http.MethodGet, streamPrefix+path, nil, http.Header{"Accept": {eventStream}})
			b.Cleanup(func() { _ = response.Body.Close() })
			streams = append(streams, response.Body)
		}
		if person < 10 {
			v.stall(path)
		}
	}
	draining := slices.IndexFunc(r.Nodes, func(n rollout.Node) bool { return n.Step == rollout.Draining })
	livetest.Time(b, streams, func(mark string) (at time.Time) {
		s.db.Change("prod", func(ctx context.Context, tx *store.Tx) error {
			defer func() { at = time.Now() }()
			r := must(tx.Executing(ctx))
			r.Nodes[draining].PodsLeft++
			return errors.Join(tx.Save(ctx, r), tx.Append(ctx, storetest.Event(r.ID, mark)))
		})
		return at
	})
}
