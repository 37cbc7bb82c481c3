package service_test

import (
	"context"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func pending(d *storetest.DB, cluster string) (request *store.Request) {
	d.Change(cluster, func(ctx context.Context, tx *store.Tx) (err error) { request, err = tx.Request(ctx); return err })
	return request
}

func TestScanCoversTheClustersThatOneOperates(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	p := person(access.Viewer)
	_, err := svc.Scan(t.Context(), p, "")
	refused(t, err, service.ErrForbidden, "operator")
	p.Grants = append(p.Grants, access.Grant{Role: access.Operator, Clusters: []string{"staging"}})
	_, err = svc.Scan(t.Context(), p, "prod")
	refused(t, err, service.ErrForbidden, "operator role in cluster prod")

	clusters, err := svc.Scan(t.Context(), p, "")
	ok(t, err)
	same(t, clusters, []string{"staging"})
	same(t, pending(d, "staging"), &store.Request{ID: 1})
	same(t, pending(d, "prod"), nil)
	same(t, storetest.Actions(auditLog(t, svc, admin)), []string{"scan.requested", "refused.scan", "refused.scan"})
}

func TestPlanReturnsTheWorkersPlan(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	want, p := storetest.Rollout("prod", rollout.AwaitingApproval), person(access.Operator, "prod")
	answered := d.Listening().AnswerOnce("prod", drift.Scan{}, want)
	got, err := svc.Plan(t.Context(), p, "", "patch day")
	ok(t, err)
	same(t, storetest.Receive(t, answered).Ask, &rollout.Ask{By: p.Actor, Reason: "patch day"})
	same(t, got, want)
	same(t, auditLog(t, svc, admin)[0].Reason, "patch day")

	_, err = svc.Plan(t.Context(), admin, "", "")
	refused(t, err, service.ErrInvalid, "name one of prod, staging")
}

func TestPlanSaysWhyThereIsNone(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	d.Listening()
	expect := func(why string, scan drift.Scan) {
		answered := d.AnswerOnce("prod", scan, nil)
		_, err := svc.Plan(t.Context(), admin, "prod", "")
		refused(t, err, service.ErrConflict, why)
		storetest.Receive(t, answered)
	}
	expect("no instance is outdated", drift.Scan{Groups: []drift.GroupReport{{Name: "workers", Current: 2}}})
	expect("AWS is away", drift.Scan{Error: "AWS is away"})
	expect("no group matches", drift.Scan{Notice: "no group matches"})
	expect("group a: it is managed by EKS; group b: its template is gone", drift.Scan{Groups: []drift.GroupReport{
		{Name: "a", Outdated: 1, NotPlanned: "it is managed by EKS"}, {Name: "b", TargetError: "its template is gone"},
	}})
	expect("1 instance cannot be compared", drift.Scan{Groups: []drift.GroupReport{{Name: "workers", Unknown: 1}}})
	d.Add(storetest.Rollout("prod", rollout.Running))
	expect("rollout 1 is running", drift.Scan{})
}

func TestPlanGivesUpOnAnAbsentWorkerAndKeepsTheRequest(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	svc.SetPlanWait(time.Millisecond)
	_, err := svc.Plan(t.Context(), admin, "prod", "")
	refused(t, err, service.ErrUnavailable, "the request is kept")
	same(t, pending(d, "prod"), &store.Request{ID: 1, Ask: &rollout.Ask{By: admin.Actor}})
}
