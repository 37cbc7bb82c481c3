package service_test

import (
	"context"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestFleet(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	debtor := storetest.Rollout("prod", rollout.Aborted)
	debtor.Ledger = map[string]rollout.Account{"workers": {Surplus: 1}}
	want := service.Cluster{
		Name: "prod", Scan: &drift.Scan{Cluster: "prod", At: storetest.Epoch, Error: "AWS is away"}, Debtor: d.Add(debtor),
		Executing: d.Add(storetest.Rollout("prod", rollout.Running)), Open: d.Add(storetest.Rollout("prod", rollout.Approved)),
	}
	d.Change("prod", func(ctx context.Context, tx *store.Tx) error { return tx.SaveScan(ctx, *want.Scan) })
	d.Add(storetest.Rollout("staging", rollout.Succeeded))
	d.Add(storetest.Rollout("removed", rollout.Running))
	fleet, err := svc.Fleet(t.Context(), person(access.Viewer))
	ok(t, err)
	same(t, fleet, []service.Cluster{want, {Name: "staging"}})
}

func TestAClusterThatOneMayNotViewShowsNowhere(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	ctx, hidden := t.Context(), d.Add(storetest.Rollout("prod", rollout.Running))
	d.Log("prod", storetest.Event(hidden.ID, "hidden"))
	d.Log("", storetest.Event(0, "session.started"))
	same(t, len(auditLog(t, svc, person(access.Viewer))), 2)

	for _, p := range []access.Principal{person(access.Admin, "staging"), {Actor: admin.Actor}} {
		fleet, err := svc.Fleet(ctx, p)
		ok(t, err)
		same(t, fleet, []service.Cluster{{Name: "staging"}}[:len(p.Grants)])
		for _, cluster := range []string{"", "prod"} {
			rollouts, err := svc.Rollouts(ctx, p, service.RolloutQuery{Cluster: cluster})
			ok(t, err)
			same(t, rollouts.Items, nil)
			for _, id := range []int64{0, hidden.ID} {
				events, err := svc.Audit(ctx, p, service.AuditQuery{Cluster: cluster, RolloutID: id})
				ok(t, err)
				same(t, events.Items, nil)
			}
		}
		_, err = svc.Rollout(ctx, p, hidden.ID)
		refused(t, err, service.ErrNotFound, "there is no rollout 1")
		_, err = svc.Events(ctx, p, hidden.ID, 0)
		refused(t, err, service.ErrNotFound, "there is no rollout 1")
		_, err = svc.Scan(ctx, p, "prod")
		refused(t, err, service.ErrNotFound, "there is no cluster")
		_, err = svc.Plan(ctx, p, "prod", "")
		refused(t, err, service.ErrNotFound, "there is no cluster")
	}
}

func TestWatchWakesOnlyForWhatOneMayView(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	d.Listening()
	watch := func(p access.Principal, cluster string) <-chan struct{} {
		wake, cancel := svc.Watch(p, cluster)
		t.Cleanup(cancel)
		return wake
	}
	limited := person(access.Viewer, "staging")
	all, own, other, nobody := watch(admin, ""), watch(limited, ""), watch(limited, "prod"), watch(access.Principal{}, "")
	for range 2 {
		d.Log("prod", storetest.Event(0, "x"))
		storetest.Receive(t, all)
	}
	same(t, len(own)+len(other)+len(nobody), 0)
	d.Log("staging", storetest.Event(0, "x"))
	storetest.Receive(t, own)
}

func TestPagesHoldWhileRolloutsAreAdded(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	for _, cluster := range []string{"prod", "staging", "prod", "prod", "prod"} {
		d.Add(storetest.Rollout(cluster, rollout.Rejected))
	}
	d.Add(storetest.Rollout("prod", rollout.Running))
	q := service.RolloutQuery{Cluster: "prod", State: rollout.Rejected, Paging: service.Paging{Limit: 2}}
	for _, want := range [][]int64{{5, 4}, {3, 1}} {
		page, err := svc.Rollouts(t.Context(), admin, q)
		ok(t, err)
		var ids []int64
		for _, r := range page.Items {
			ids = append(ids, r.ID)
		}
		same(t, ids, want)
		q.Cursor = page.Next
		d.Add(storetest.Rollout("prod", rollout.Rejected))
	}
	same(t, q.Cursor, "")
}

func TestAuditFilters(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	id := d.Add(storetest.Rollout("prod", rollout.Running)).ID
	at := func(hours time.Duration) time.Time { return storetest.Epoch.Add(hours * time.Hour) }
	d.Log("prod",
		audit.Event{At: at(0), RolloutID: id, Actor: admin.Actor, Action: "rollout.approved"},
		audit.Event{At: at(1), RolloutID: id, Actor: audit.System(), Action: "pod.evict.done"})
	d.Log("staging", audit.Event{At: at(2), Actor: admin.Actor, Action: "scan.requested"})
	for _, c := range []struct {
		query service.AuditQuery
		want  []string
	}{
		{service.AuditQuery{}, []string{"scan.requested", "pod.evict.done", "rollout.approved"}},
		{service.AuditQuery{Cluster: "staging"}, []string{"scan.requested"}},
		{service.AuditQuery{RolloutID: id}, []string{"pod.evict.done", "rollout.approved"}},
		{service.AuditQuery{Actor: admin.ID}, []string{"scan.requested", "rollout.approved"}},
		{service.AuditQuery{Actor: admin.Name, Cluster: "prod"}, []string{"rollout.approved"}},
		{service.AuditQuery{Action: "pod.evict.done"}, []string{"pod.evict.done"}},
		{service.AuditQuery{Action: "pod"}, []string{"pod.evict.done"}},
		{service.AuditQuery{Action: "po"}, nil},
		{service.AuditQuery{Action: "%"}, nil},
		{service.AuditQuery{Since: at(1), Until: at(2)}, []string{"pod.evict.done"}},
		{service.AuditQuery{Paging: service.Paging{Cursor: "3", Limit: 1}}, []string{"pod.evict.done"}},
	} {
		page, err := svc.Audit(t.Context(), admin, c.query)
		ok(t, err)
		same(t, storetest.Actions(page.Items), c.want)
	}
}
