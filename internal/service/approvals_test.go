package service_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func approver(n int) access.Principal {
	p := person(access.Approver)
	p.ID, p.Name = fmt.Sprint("issuer#", n), fmt.Sprintf("approver-%d@example.com", n)
	return p
}

// needing returns a replica in which prod needs so many approvers, and a plan for it.
func needing(d *storetest.DB, approvers int) (*service.Service, *rollout.Rollout) {
	plan := storetest.Rollout("prod", rollout.AwaitingApproval).Plan
	plan.Policy.Approval.Approvers = approvers
	svc := service.New(d.Store, service.Settings{Clusters: []string{"prod", "staging"}, Policies: map[string]rollout.Policy{"prod": plan.Policy}})
	svc.SetPlanWait(0)
	return svc, new(rollout.New(plan, storetest.Epoch))
}

func approve(r *rollout.Rollout) service.Command {
	return service.Command{Verb: rollout.Approve, Digest: r.Digest}
}

// atOnce makes twenty calls, half on each of two replicas. Only a conflict may refuse one.
func atOnce(t *testing.T, replicas [2]*service.Service, call func(*service.Service, int) error) {
	var people sync.WaitGroup
	start := make(chan struct{})
	for i := range 20 {
		people.Go(func() {
			<-start
			if err := call(replicas[i%2], i); err != nil && !errors.Is(err, service.ErrConflict) {
				t.Error(err)
			}
		})
	}
	close(start)
	people.Wait()
}

func twoReplicas(t *testing.T, approvers int) (*storetest.DB, [2]*service.Service, *rollout.Rollout) {
	d := storetest.New(t)
	one, plan := needing(d, approvers)
	other, _ := needing(storetest.Open(t, d.URL), approvers)
	return d, [2]*service.Service{one, other}, d.Add(plan)
}

func TestTwentyApprovalsAtOnceCountEachPersonOnce(t *testing.T) {
	t.Parallel()
	for people, want := range map[int][]string{
		2:  {"approval.given", "approval.given"},
		20: {"approval.given", "approval.given", "rollout.approved"},
	} {
		d, replicas, r := twoReplicas(t, 3)
		atOnce(t, replicas, func(svc *service.Service, i int) error {
			_, err := svc.Do(t.Context(), approver(i/2%people), r.ID, approve(r))
			return err
		})
		same(t, storetest.Actions(d.History(r.ID)), want)
		same(t, len(d.Get(r.ID).Approvals), len(want))
	}
}

func TestTwentyApprovalsPausesAndAbortsAtOnceHaveOneResult(t *testing.T) {
	t.Parallel()
	stories := map[string]rollout.State{
		"approval.given approved":                         rollout.Approved,
		"approval.given approved aborting aborted":        rollout.Aborted,
		"approval.given approved running paused":          rollout.Paused,
		"approval.given approved running paused aborting": rollout.Aborting,
	}
	d, replicas, r := twoReplicas(t, 2)
	for round := range 8 {
		atOnce(t, replicas, func(svc *service.Service, i int) error {
			verb := []rollout.Verb{rollout.Approve, rollout.Pause, rollout.Abort}[(i+round)%3]
			_, err := svc.Do(t.Context(), approver(i), r.ID, service.Command{Verb: verb, Digest: r.Digest})
			return err
		})
		story := strings.ReplaceAll(strings.Join(storetest.Actions(storetest.Changes(d.History(r.ID))), " "), "rollout.", "")
		if got := d.Get(r.ID); stories[story] != got.State || len(got.Approvals) != 2 {
			t.Fatalf("the rollout is %s with %d approvals, after: %s", got.State, len(got.Approvals), story)
		}
		d.SQL("UPDATE rollouts SET state = 'aborted', ended_at = now() WHERE ended_at IS NULL")
		_, next := needing(d, 2)
		r = d.Add(next)
	}
}

func TestSeveralPlansAreApprovedEachByItsOwnDigest(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	clusters := []string{"good", "stale", "viewed", "hidden", "also good"}
	svc, who := service.New(d.Store, service.Settings{Clusters: clusters}), person(access.Approver, "good", "stale", "also good")
	who.Grants = append(who.Grants, access.Grant{Role: access.Viewer, Clusters: []string{"viewed"}})
	var plans []service.PlanRef
	for _, cluster := range clusters {
		r := d.Add(storetest.Rollout(cluster, rollout.AwaitingApproval))
		plans = append(plans, service.PlanRef{ID: r.ID, Digest: r.Digest})
	}
	plans[1].Digest = plans[0].Digest

	_, err := svc.ApproveAll(t.Context(), who, slices.Repeat(plans, service.MaxPlans), "")
	refused(t, err, service.ErrInvalid, "choose from 1 to 200")
	_, err = svc.ApproveAll(t.Context(), who, plans, "a\x00")
	refused(t, err, service.ErrInvalid, "not plain text")

	verdicts, err := svc.ApproveAll(t.Context(), who, plans, "patch day")
	ok(t, err)
	for i, want := range []error{nil, service.ErrConflict, service.ErrForbidden, service.ErrNotFound, nil} {
		stored, event := d.Get(plans[i].ID), d.History(plans[i].ID)[0]
		same(t, errors.Is(verdicts[i].Err, want), true)
		same(t, stored.State == rollout.Approved, want == nil)
		same(t, event.Action == "refused.approve", want != nil)
		same(t, event.Reason, "patch day")
	}
}

func TestARefusalIsAuditedWhereItsActorMayNotLook(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	r, outsider := d.Add(storetest.Rollout("prod", rollout.Running)), person(access.Admin, "staging")
	outsider.Channel, outsider.Via = audit.API, "token 3"
	for _, id := range []int64{r.ID, 99} {
		_, err := svc.Do(t.Context(), outsider, id, service.Command{Verb: rollout.Abort, Reason: "trying"})
		refused(t, err, service.ErrNotFound, "there is no rollout")
	}
	_, err := svc.Do(t.Context(), admin, r.ID, service.Command{Verb: rollout.Abort, Reason: "a\x00"})
	refused(t, err, service.ErrInvalid, "not plain text")

	events := auditLog(t, svc, admin)
	for i := range events {
		events[i].ID, events[i].At = 0, storetest.Epoch
	}
	want := audit.Event{At: storetest.Epoch, Actor: outsider.Actor, Action: "refused.abort", Reason: "trying"}
	missing, hidden := want, want
	missing.Message = "Refused: there is no rollout 99"
	hidden.Message, hidden.Cluster, hidden.RolloutID = "Refused: there is no rollout 1", "prod", r.ID
	same(t, events, []audit.Event{missing, hidden})
	same(t, auditLog(t, svc, outsider), nil)
}

func TestAPlanMadeUnderOtherRulesCannotGoAhead(t *testing.T) {
	t.Parallel()
	for state, verb := range map[rollout.State]rollout.Verb{rollout.AwaitingApproval: rollout.Approve, rollout.Approved: rollout.Pause} {
		d := storetest.New(t)
		svc, _ := needing(d, 2)
		r := d.Add(storetest.Rollout("prod", state))
		_, err := svc.Do(t.Context(), admin, r.ID, service.Command{Verb: verb, Digest: r.Digest})
		refused(t, err, service.ErrConflict, "is superseded")
	}
}

func TestPostgresCountsApproversToo(t *testing.T) {
	t.Parallel()
	d, replicas, r := twoReplicas(t, 2)
	_, err := replicas[0].Do(t.Context(), approver(1), r.ID, approve(r))
	ok(t, err)
	err = d.Try("UPDATE rollouts SET state = 'approved', approvals = approvals || approvals")
	if err == nil || !strings.Contains(err.Error(), "too few approvers") {
		t.Errorf("got %v", err)
	}
}
