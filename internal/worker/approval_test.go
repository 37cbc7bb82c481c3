package worker_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store"
)

func operator() access.Principal {
	p := admin
	p.ID, p.Name = "operator", "operator"
	return p
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func TestAnEditedPlanIsAssessedAndRolledAndTheRestPlannedNext(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.start(often)
	first := s.latestIs(rollout.AwaitingApproval)
	edited, err := s.service().Edit(s.t.Context(), operator(), first.ID, rollout.Edit{LeaveOut: []string{"workers-1", "workers-3"}}, "")
	s.must(err)
	if edited.Unassessed || edited.Impact.Pods != 2 {
		t.Errorf("the edit came back with the impact %+v", edited.Impact)
	}
	s.nextScan(sim.Cluster)
	s.say(rollout.Approve)
	s.eventually("the next plan", func() bool { return len(s.rollouts()) == 3 })
	all := s.rollouts()
	if all[1].State != rollout.Succeeded || len(s.Writes(sim.Terminate)) != 1 || len(all[0].Nodes) != 2 || all[0].Authors != nil {
		t.Errorf("%s; then %s, by %v", all[1].Summary(), all[0].Summary(), all[0].Authors)
	}
}

func TestWhoeverAsksForThePlanCannotApproveIt(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.start(often)
	s.latestIs(rollout.AwaitingApproval)
	r, err := s.service().Plan(t.Context(), admin, sim.Cluster, "")
	s.must(err)
	if _, err = s.service().Do(t.Context(), admin, r.ID, service.Command{Verb: rollout.Approve, Digest: r.Digest}); !errors.Is(err, service.ErrForbidden) {
		t.Errorf("got %v", err)
	}
}

// The replica that took the order may die before it has reached every cluster.
func TestAWorkerHeedsAFreezeThatWasOnlyStored(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	reached, release := s.holdFirstEviction()
	s.start(often)
	s.approve()
	<-reached
	s.store.Change("", func(ctx context.Context, tx *store.Tx) error {
		_, err := tx.AddFreeze(ctx, admin.Actor, "an incident")
		return err
	})
	release()
	for range 5 {
		s.nextScan(sim.Cluster)
	}
	if r := s.rollouts()[0]; !r.Frozen() || len(s.Writes(sim.Evict)) != 1 {
		t.Fatalf("%s, after %v", r.Summary(), s.Writes(sim.Evict))
	}
	s.store.SQL("DELETE FROM freezes")
	s.expectCleanRoll()
}

func TestAnApprovalLapsesDuringAFreezeEvenIfTheClusterCannotBeRead(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.start(often)
	s.must(s.service().Freeze(t.Context(), admin, sim.Cluster, "a sale"))
	s.approve()
	s.nextScan(sim.Cluster)
	s.latestIs(rollout.Approved)
	s.Inject(sim.Fault{Call: sim.ReadGroups, Message: "no route to host"})
	s.store.SQL(`UPDATE rollouts SET approvals = jsonb_set(approvals, '{0,at}', '"` + time.Now().Add(-25*time.Hour).Format(time.RFC3339) + `"')`)
	s.latestIs(rollout.AwaitingApproval)
	s.Heal()
	s.must(s.service().Unfreeze(t.Context(), admin, sim.Cluster, ""))
	s.nextScan(sim.Cluster)
	if len(s.Writes()) > 0 || len(s.events("approval.lapsed")) != 1 {
		t.Fatalf("writes: %v; events: %v", s.Writes(), s.events("approval"))
	}
	s.approve()
	s.expectCleanRoll()
}

func TestAChosenNodeOfACurrentGroupIsBlockedByAnInstanceRefresh(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Revert("workers")
	s.Change("workers", func(g *sim.Group) { g.Refreshing = true })
	s.start(often)
	s.nextScan(sim.Cluster)
	r, err := s.service().PlanNodes(t.Context(), operator(), sim.Cluster, []string{"workers-1"}, "")
	s.must(err)
	blocked := func(r *rollout.Rollout) bool {
		return len(r.Blockers()) == 1 && r.Blockers()[0].Code == "instance_refresh"
	}
	if !r.Nodes[0].Chosen || !blocked(r) {
		t.Fatalf("the plan is of %+v", r.Nodes)
	}
	s.say(rollout.Approve)
	s.latestIs(rollout.Running)
	s.nextScan(sim.Cluster)
	if r = s.latestIs(rollout.Running); !blocked(r) || len(s.Writes(sim.EnterStandby)) > 0 {
		t.Fatalf("it did not wait: %s", r.Summary())
	}
	s.Change("workers", func(g *sim.Group) { g.Refreshing = false })
	s.latestIs(rollout.Succeeded)
}
