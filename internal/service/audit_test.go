package service_test

import (
	"context"
	"slices"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func manyEvents(n int) []audit.Event {
	return slices.Repeat([]audit.Event{storetest.Event(0, "pod.evict.done")}, n)
}

func TestAnExportHoldsNoConnectionWhileItsReaderDawdles(t *testing.T) {
	t.Parallel()
	d := storetest.Open(t, pgtest.URL(t)+"&pool_max_conns=1")
	svc := service.New(d.Store, service.Settings{})
	d.Log("prod", manyEvents(2000)...)
	exported := 0
	for entries, err := range svc.ExportAudit(t.Context(), admin, service.AuditQuery{}, func() (access.Principal, error) { return admin, nil }) {
		ok(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), storetest.Patience)
		ok(t, d.Ping(ctx))
		cancel()
		exported += len(entries)
	}
	same(t, exported, 2000)
}

func TestAnExportIsTheLogAsItStoodWhenItBegan(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	written, committed := make(chan struct{}), make(chan error, 1)
	released, release := context.WithCancel(t.Context())
	defer release()
	go func() {
		committed <- d.InCluster(t.Context(), "staging", func(tx *store.Tx) error {
			err := tx.Append(t.Context(), storetest.Event(0, "lowest.id"))
			close(written)
			<-released.Done()
			return err
		})
	}()
	storetest.Receive(t, written)
	d.Log("prod", manyEvents(1001)...)
	var positions []int64
	for entries, err := range svc.ExportAudit(t.Context(), admin, service.AuditQuery{}, func() (access.Principal, error) { return admin, nil }) {
		ok(t, err)
		if positions == nil {
			d.Log("prod", storetest.Event(0, "highest.id"))
			release()
			ok(t, storetest.Receive(t, committed))
		}
		for _, e := range entries {
			positions = append(positions, e.Link.Position)
		}
	}
	same(t, []int64{int64(len(positions)), slices.Min(positions), slices.Max(positions)}, []int64{1001, 1, 1001})
}

func TestAnExportEndsWhenItsReaderLosesARight(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	d.Log("prod", manyEvents(1001)...)
	for _, before := range []access.Principal{admin, person(access.Viewer, "prod", "staging")} {
		exported, failure := 0, error(nil)
		narrowed := func() (access.Principal, error) { return person(access.Admin, "staging"), nil }
		for entries, err := range svc.ExportAudit(t.Context(), before, service.AuditQuery{}, narrowed) {
			exported, failure = exported+len(entries), err
		}
		same(t, exported, 1000)
		refused(t, failure, service.ErrForbidden, "your rights changed")
	}
}

func TestARefusedOverrideNamesItsNode(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	r, operator := d.Add(storetest.Rollout("prod", rollout.Running)), person(access.Operator, "prod")
	for given, recorded := range map[string]string{"i-1": "i-1", "i-1\n=other text": ""} {
		_, err := svc.Do(t.Context(), operator, r.ID, service.Command{Verb: rollout.Override, InstanceID: given, Reason: "it is stuck"})
		refused(t, err, service.ErrForbidden, "approver role")
		e := auditLog(t, svc, admin)[0]
		same(t, e.Actor, operator.Actor)
		same(t, []string{e.Action, e.InstanceID, e.Reason}, []string{"refused.override", recorded, "it is stuck"})
	}
}
