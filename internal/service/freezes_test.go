package service_test

import (
	"context"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestAFreezeOfAllAndOfOneAreLiftedApart(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	ctx, prod, staging := t.Context(), d.Add(storetest.Rollout("prod", rollout.Running)), d.Add(storetest.Rollout("staging", rollout.Approved))
	frozen := func(want ...bool) {
		t.Helper()
		same(t, []bool{d.Get(prod.ID).Frozen(), d.Get(staging.ID).Frozen()}, want)
	}
	for range 2 {
		ok(t, svc.Freeze(ctx, admin, "", "an incident"))
	}
	frozen(true, true)
	_, err := svc.Do(ctx, admin, prod.ID, service.Command{Verb: rollout.Resume})
	refused(t, err, service.ErrConflict, "admin@example.com has frozen all clusters (an incident)")
	refusals, _ := svc.Refusals(ctx, admin, d.Get(prod.ID))
	same(t, refusals[rollout.Resume], err.Error())

	local := person(access.Admin, "prod")
	refused(t, svc.Unfreeze(ctx, local, "prod", ""), service.ErrConflict, "frozen along with all the others")
	ok(t, svc.Freeze(ctx, local, "prod", "a sale"))
	ok(t, svc.Unfreeze(ctx, admin, "", "it is over"))
	frozen(true, false)
	for range 2 {
		ok(t, svc.Unfreeze(ctx, local, "prod", ""))
	}
	frozen(false, false)
	same(t, d.Get(prod.ID).State, rollout.Running)
	same(t, storetest.Actions(storetest.Changes(auditLog(t, svc, local))),
		[]string{"rollout.resumed", "freeze.lifted", "freeze.lifted", "freeze.set", "rollout.paused", "freeze.set"})
}

func TestOnlyAnAdminFreezesAndOnlyWhereTheyAreOne(t *testing.T) {
	t.Parallel()
	_, svc := setUp(t)
	ctx, local := t.Context(), person(access.Admin, "staging")
	for _, throw := range []func(context.Context, access.Principal, string, string) error{svc.Freeze, svc.Unfreeze} {
		refused(t, throw(ctx, person(access.Approver), "prod", "why"), service.ErrForbidden, "admin role in cluster prod")
		refused(t, throw(ctx, local, "", "why"), service.ErrForbidden, "admin role in all clusters")
		refused(t, throw(ctx, local, "prod", "why"), service.ErrNotFound, "there is no cluster")
		refused(t, throw(ctx, admin, "typo", "why"), service.ErrNotFound, "there is no cluster")
	}
	refused(t, svc.Freeze(ctx, admin, "prod", " \u200b"), service.ErrInvalid, "needs a reason")
	same(t, storetest.Changes(auditLog(t, svc, admin)), nil)

	ok(t, svc.Freeze(ctx, admin, "prod", "why"))
	for p, want := range map[*access.Principal]int{&admin: 1, &local: 0} {
		freezes, err := svc.Freezes(ctx, *p)
		ok(t, err)
		same(t, len(freezes), want)
	}
}

func TestAStuckClusterKeepsNoOtherFromFreezing(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	prod, staging := d.Add(storetest.Rollout("prod", rollout.Running)), d.Add(storetest.Rollout("staging", rollout.Running))
	done := make(chan error, 1)
	d.Change("prod", func(ctx context.Context, tx *store.Tx) error {
		go func() { done <- svc.Freeze(ctx, admin, "", "an incident") }()
		for !d.Get(staging.ID).Frozen() {
			// A query keeps Postgres from ending this transaction.
			if _, err := tx.Freeze(ctx); err != nil || len(done) > 0 {
				t.Fatalf("staging is not frozen: %v", err)
			}
			time.Sleep(10 * time.Millisecond)
		}
		same(t, len(done), 0)
		return nil
	})
	ok(t, storetest.Receive(t, done))
	same(t, d.Get(prod.ID).Frozen(), true)
}
