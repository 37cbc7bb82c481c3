package worker_test

import (
	"testing"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/report"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store"
)

func TestThePatchReportAgreesWithTheLogOfARollout(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	image := func() report.Image {
		t.Helper()
		r, err := s.service().Report(t.Context(), admin, service.ReportQuery{})
		if err != nil || len(r.Images) != 1 {
			t.Fatalf("want one image; got %+v, %v", r, err)
		}
		return r.Images[0]
	}
	s.start(often)
	s.nextScan(sim.Cluster)
	planned := s.events("rollout")[0]
	if before := image(); before.Status != report.Outdated || len(before.Outdated) != 3 || !before.FirstSeen.Equal(planned.At) {
		t.Errorf("the plan was made at %s, and the report has %+v", planned.At, before)
	}

	s.approve()
	s.expectCleanRoll()
	scanned := s.nextScan(sim.Cluster).At
	after, approved, lastOrder := image(), s.events("rollout.approved")[0], s.events("instance.terminate.intent")[0]
	if after.Status != report.Gone || after.Fates != (report.Fates{Nodes: 3, Replaced: 3}) || !after.FirstSeen.Equal(planned.At) || len(after.Rollouts) != 1 {
		t.Fatalf("the report has %+v", after)
	}
	if after.LastWent.Before(lastOrder.At) || after.LastWent.After(scanned) {
		t.Errorf("the last node went at %s, which is not between %s and %s", after.LastWent, lastOrder.At, scanned)
	}
	if r := after.Rollouts[0]; r.ID != approved.RolloutID || len(r.Approvals) != 1 || r.Approvals[0].By != approved.Actor || !r.Approvals[0].At.Equal(approved.At) {
		t.Errorf("the log has %+v, and the report %+v", approved, r)
	}
	if v, err := store.Verify(t.Context(), s.store.URL, audit.Hash{}); err != nil || v.Break != nil || v.Head.Position != int64(len(s.events(""))) {
		t.Errorf("the log verifies as %+v, %v", v, err)
	}
}
