package store_test

import (
	"context"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func outdatedSince(t *testing.T, d *storetest.DB) map[string]time.Time {
	t.Helper()
	since := map[string]time.Time{}
	for _, g := range must(d.Scans(t.Context(), []string{"prod"}))["prod"].Groups {
		since[g.Name] = g.OutdatedSince
		for _, instance := range g.Instances {
			since[instance.ID] = instance.OutdatedSince
		}
	}
	return since
}

func endings(d *storetest.DB) (all []string) {
	d.SQL("SELECT array_agg(concat_ws(' ', instance_id, ending, rollout_id) ORDER BY instance_id, id) FROM sightings", &all)
	return all
}

func TestAnInstanceIsOutdatedSinceItsFirstSighting(t *testing.T) {
	t.Parallel()
	d, day := storetest.New(t), storetest.Day
	d.See("prod", storetest.Scan(day(1), storetest.Old("i-1"), storetest.Fresh("i-2")))
	same(t, outdatedSince(t, d), map[string]time.Time{"workers": day(1), "i-1": day(1), "i-2": {}})

	doubtful := func(id string) drift.InstanceReport {
		return drift.InstanceReport{ID: id, Verdict: drift.Verdict{Status: drift.Unknown}}
	}
	d.See("prod", storetest.Scan(day(2), doubtful("i-1"), doubtful("i-2")))
	same(t, outdatedSince(t, d), map[string]time.Time{"workers": day(1), "i-1": day(1), "i-2": {}})

	failed := storetest.Scan(day(3), storetest.Old("i-2"))
	failed.Error = "Kubernetes is away"
	d.See("prod", failed)
	same(t, endings(d), []string{"i-1"})

	both := storetest.Scan(day(4), storetest.Old("i-1"), storetest.Old("i-2"))
	storetest.Open(t, d.URL).See("prod", both)
	same(t, outdatedSince(t, d), map[string]time.Time{"workers": day(1), "i-1": day(1), "i-2": day(4)})
	same(t, both, storetest.Scan(day(4), storetest.Old("i-1"), storetest.Old("i-2")))

	d.See("prod", storetest.Scan(day(5), storetest.Fresh("i-1"), storetest.Old("i-2")))
	same(t, outdatedSince(t, d), map[string]time.Time{"workers": day(4), "i-1": {}, "i-2": day(4)})
	d.See("prod", storetest.Scan(day(6), storetest.Old("i-1")))
	d.See("prod", storetest.Scan(day(7), storetest.Old("i-1"), storetest.Old("i-2")))
	// A revert starts the count afresh. Dropping out of one read does not.
	same(t, outdatedSince(t, d), map[string]time.Time{"workers": day(4), "i-1": day(6), "i-2": day(4)})
}

func TestASightingSaysHowItEnded(t *testing.T) {
	t.Parallel()
	d, day := storetest.New(t), storetest.Day
	first := storetest.Scan(day(0), storetest.Old("i-1"), storetest.Old("i-2"), storetest.Old("i-3"), storetest.Old("i-4"))
	first.Groups = append(first.Groups, drift.GroupReport{Name: "dropped", Instances: []drift.InstanceReport{storetest.Old("i-5")}})
	d.See("prod", first)
	r := storetest.Rollout("prod", rollout.Succeeded)
	r.Nodes[0].Step, r.Nodes[1].Step = rollout.Replaced, rollout.Gone
	d.Add(r)
	d.Add(storetest.Rollout("prod", rollout.Running))
	d.See("prod", storetest.Scan(day(1), storetest.Fresh("i-3"), storetest.Old("i-4")))
	same(t, endings(d), []string{"i-1 replaced 1", "i-2 left", "i-3 current", "i-4", "i-5 unwatched"})
}

func TestAScanWritesOnlyTheSightingsThatChanged(t *testing.T) {
	t.Parallel()
	d, day := storetest.New(t), storetest.Day
	written := func(scan drift.Scan) (ids []string) {
		d.See("prod", scan)
		d.SQL("SELECT array_agg(instance_id) FROM sightings WHERE xmin = (SELECT xmin FROM scans)", &ids)
		return ids
	}
	same(t, len(written(storetest.Scan(day(1), storetest.Old("i-1"), storetest.Old("i-2")))), 2)
	same(t, len(written(storetest.Scan(day(2), storetest.Old("i-1"), storetest.Old("i-2")))), 0)
	same(t, written(storetest.Scan(day(3), storetest.Old("i-1"))), []string{"i-2"})
}

// BenchmarkSaveScan has 5,000 outdated nodes: all new, then unchanged, then 50 gone each time.
func BenchmarkSaveScan(b *testing.B) {
	d := storetest.New(b)
	scan, r := storetest.Large(5000)
	storetest.Halfway(r)
	d.Add(r)
	report := func(unit string, rounds int, change func()) {
		began := time.Now()
		for range rounds {
			change()
			scan.At = scan.At.Add(time.Second)
			d.Change("prod", func(ctx context.Context, tx *store.Tx) error { return tx.SaveScan(ctx, scan) })
		}
		b.ReportMetric(time.Since(began).Seconds()*1000/float64(rounds), unit)
	}
	report("first-ms", 1, func() {})
	report("unchanged-ms", 10, func() {})
	next := 0
	report("rolling-ms", 10, func() { scan.Groups[next].Instances, scan.Groups[next+1].Instances, next = nil, nil, next+2 })
	b.ReportMetric(0, "ns/op")
}
