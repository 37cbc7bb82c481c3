package service_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/report"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

const daySeconds = 24 * 60 * 60

func reportOn(t *testing.T, svc *service.Service, p access.Principal, since, until int) report.Report {
	t.Helper()
	r, err := svc.Report(t.Context(), p, service.ReportQuery{Since: storetest.Day(since), Until: storetest.Day(until)})
	ok(t, err)
	return r
}

func override(day int, instanceID string) audit.Event {
	return audit.Event{At: storetest.Day(day), Actor: admin.Actor, Action: "node.override", InstanceID: instanceID, Message: "Overrode", Reason: "it is stuck"}
}

func TestTheReportAnswersAnAuditor(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	day, old := storetest.Day, storetest.Old
	d.See("prod", storetest.Scan(day(0), old("i-1"), old("i-2"), old("i-3")))
	r := storetest.Rollout("prod", rollout.Running)
	r.Nodes[0].Step, r.Nodes[1].Step = rollout.Replaced, rollout.Terminating
	d.Add(r)
	d.Log("prod", override(1, "i-1"), override(1, "i-current"), override(4, "i-current"))
	d.See("prod", storetest.Scan(day(2), old("i-2"), old("i-3")))
	d.See("prod", storetest.Scan(day(4), old("i-3")))
	events := auditLog(t, svc, admin)

	want := report.Image{
		Cluster: "prod", Group: "workers", ID: "ami-old", Source: "lt-1 version 1", Target: "lt-1 version 2 (ami-new)",
		Status: report.Outdated, FirstSeen: day(0), Seconds: 5 * daySeconds, Fates: report.Fates{Nodes: 3, Replaced: 2},
		Rollouts:  []report.Replacement{{ID: r.ID, Replaced: 2, Approvals: []report.Consent{report.Consent(r.Approvals[0])}}},
		Overrides: events[2:], Outdated: []report.OutdatedNode{{InstanceID: "i-3", Name: "node-3", Since: day(0)}},
	}
	same(t, reportOn(t, svc, admin, 3, 5), report.Report{Since: day(3), Until: day(5), Final: true, Clusters: []string{"prod"}, Images: []report.Image{want}, OtherOverrides: events[:1]})

	d.See("prod", storetest.Scan(day(6)))
	want.Status, want.LastWent, want.Seconds, want.Left, want.Outdated = report.Gone, day(6), 6*daySeconds, 1, nil
	same(t, reportOn(t, svc, admin, 5, 9).Images, []report.Image{want})
	// What happens at the instant between two periods belongs to the later one.
	same(t, reportOn(t, svc, admin, 6, 9).Images, []report.Image{want})
	same(t, reportOn(t, svc, admin, 5, 6).Total().Remaining(), 1)
	same(t, reportOn(t, svc, admin, 4, 5).OtherOverrides, events[:1])
	same(t, reportOn(t, svc, admin, 3, 4).OtherOverrides, nil)
	same(t, reportOn(t, svc, admin, 7, 9).Images, nil)
	same(t, reportOn(t, svc, admin, -9, 0).Images, nil)

	d.Log("prod", storetest.Event(0, "config.added"), storetest.Event(0, "scan.failed"))
	same(t, reportOn(t, svc, person(access.Viewer, "staging"), 0, 9), report.Report{Since: day(0), Until: day(9), Final: true})
	same(t, reportOn(t, svc, person(access.Viewer, "prod"), 0, 9), reportOn(t, svc, admin, 0, 9))
}

func TestAReportOnAPastPeriodStaysTheSame(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	day, old := storetest.Day, storetest.Old
	unlisted := old("i-3")
	unlisted.Node, unlisted.Launch.Image = "", ""
	failure := storetest.Event(0, "scan.failed")
	failure.At = day(3)
	d.See("prod", storetest.Scan(day(0), old("i-1"), old("i-2"), unlisted, old("i-4")))
	d.See("prod", storetest.Scan(day(1), old("i-1"), old("i-2"), unlisted))
	d.Log("prod", failure)
	then := reportOn(t, svc, admin, 0, 5)
	same(t, []string{then.Images[0].ID, then.Images[1].ID}, []string{"ami-old", ""})
	same(t, then.Gaps, []report.Gap{{Cluster: "prod", Seconds: 2 * daySeconds, AtEnd: true}})

	r := storetest.Rollout("prod", rollout.Running)
	r.Nodes[0].Step = rollout.Replaced
	d.Add(r)
	recovery := storetest.Event(0, "scan.recovered")
	recovery.At = day(5)
	d.Log("prod", recovery, override(5, "i-2"))
	d.See("prod", storetest.Scan(day(5), storetest.Fresh("i-2"), old("i-3"), old("i-4"), old("i-5")))
	same(t, reportOn(t, svc, admin, 0, 5), then)

	later := reportOn(t, svc, admin, 4, 6)
	same(t, len(later.Images), 1)
	same(t, later.Total(), report.Fates{Nodes: 5, Replaced: 1, CurrentAgain: 1})
	same(t, later.Gaps, []report.Gap{{Cluster: "prod", Seconds: daySeconds}})
}

func TestAnImageIsReportedAfreshEachTimeItIsOutdated(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	day, old := storetest.Day, storetest.Old
	settingsOnly := storetest.Scan(day(0), old("i-1"))
	settingsOnly.Groups[0].Target[0].Image = "ami-old"
	d.See("prod", settingsOnly)
	d.See("prod", storetest.Scan(day(1), storetest.Fresh("i-1")))
	d.See("prod", storetest.Scan(day(30), old("i-1")))
	d.See("prod", storetest.Scan(day(32)))
	type row struct {
		Status    report.Status
		SameImage bool
		Days      int64
	}
	var rows []row
	for _, image := range reportOn(t, svc, admin, 0, 40).Images {
		rows = append(rows, row{image.Status, image.SameImage, image.Seconds / daySeconds})
	}
	same(t, rows, []row{{report.Reverted, true, 1}, {report.Gone, false, 2}})
}

func TestAReportCoversOnlyTheClustersThatWereWatched(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	on := func(day int, action string) audit.Event {
		e := storetest.Event(0, action)
		e.At = storetest.Day(day)
		return e
	}
	d.Log("", on(0, "config.added"))
	d.Log("prod", on(0, "config.added"), on(1, "config.changed"))
	d.Log("staging", on(2, "config.added"), on(4, "config.removed"), on(8, "config.added"))
	both := []string{"prod", "staging"}
	for days, want := range map[[2]int][]string{{-2, 0}: nil, {0, 2}: {"prod"}, {1, 3}: both, {3, 5}: both, {5, 8}: {"prod"}, {9, 10}: both} {
		same(t, reportOn(t, svc, admin, days[0], days[1]).Clusters, want)
	}
	same(t, reportOn(t, svc, person(access.Viewer, "staging"), 0, 9).Clusters, []string{"staging"})
	misspelt, err := svc.Report(t.Context(), admin, service.ReportQuery{Cluster: "prdo"})
	ok(t, err)
	same(t, misspelt.Clusters, nil)
}

func TestAReportsPeriod(t *testing.T) {
	t.Parallel()
	d, clock := storetest.NewWithClock(t)
	clock.StopAt(storetest.Epoch)
	svc := service.New(d.Store, service.Settings{})
	for _, q := range []service.ReportQuery{{}, {Until: storetest.Day(9)}} {
		r, err := svc.Report(t.Context(), admin, q)
		ok(t, err)
		same(t, r, report.Report{Since: time.Date(2025, 1, 31, 0, 0, 0, 0, time.UTC), Until: storetest.Epoch})
	}
	_, err := svc.Report(t.Context(), admin, service.ReportQuery{Since: storetest.Day(1)})
	refused(t, err, service.ErrInvalid, "has not begun")
	_, err = svc.Report(t.Context(), admin, service.ReportQuery{Since: storetest.Day(-1), Until: storetest.Day(-2)})
	refused(t, err, service.ErrInvalid, "ends before it begins")
}

// BenchmarkReport has a year in which 5,000 nodes in 200 groups were replaced every week.
func BenchmarkReport(b *testing.B) {
	d := storetest.New(b)
	d.Add(storetest.Rollout("prod", rollout.Succeeded))
	d.SQL(`INSERT INTO sightings (cluster, group_name, instance_id, source, target, node, image, same_image, opened_at, first_seen, wave, ended_at, ending, rollout_id)
		SELECT 'prod', 'group-' || n % 200, 'i-' || week || '-' || n, 'version ' || week, 'version ' || week + 1, 'node-' || n, 'ami-' || week, false,
			at, at, at, at + interval '1 day', 'replaced', 1
		FROM generate_series(0, 51) AS week, generate_series(1, 5000) AS n, LATERAL (SELECT '2025-03-01 12:00Z'::timestamptz + week * interval '7 days' AS at) AS t;
		ANALYZE sightings`)
	svc := service.New(d.Store, service.Settings{})
	for unit, weeks := range map[string]int{"month-ms": 4, "year-ms": 52} {
		began := time.Now()
		r, err := svc.Report(b.Context(), admin, service.ReportQuery{Since: storetest.Day(7 * (52 - weeks)), Until: storetest.Day(7 * 52)})
		if err != nil || r.Total().Replaced != 5000*weeks {
			b.Fatal(r.Total(), err)
		}
		b.ReportMetric(time.Since(began).Seconds()*1000, unit)
	}
	b.ReportMetric(0, "ns/op")
}
