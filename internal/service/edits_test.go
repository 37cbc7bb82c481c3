package service_test

import (
	"slices"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

var withoutNode1 = rollout.Edit{LeaveOut: []string{" node-1\r", ""}}

func TestAnEditSupersedesThePlanAndVoidsItsApprovals(t *testing.T) {
	t.Parallel()
	d, replicas, r := twoReplicas(t, 2)
	svc, editor := replicas[0], approver(2)
	d.Scanned("prod")
	_, err := svc.Do(t.Context(), approver(1), r.ID, approve(r))
	ok(t, err)

	next, err := svc.Edit(t.Context(), editor, r.ID, withoutNode1, "it runs a migration")
	ok(t, err)
	same(t, []string{next.Nodes[0].Name}, []string{"node-2"})
	same(t, len(next.Nodes)+len(next.Approvals), 1)
	same(t, next.Authors, []audit.Actor{editor.Actor})
	same(t, next.Plan.Digest(), next.Digest)
	same(t, d.Get(r.ID).Stop.Successor, next.ID)
	same(t, d.History(r.ID)[1].Message, "Superseded the plan by editing it, which voids 1 approval")
	same(t, storetest.Actions(d.History(next.ID)), []string{"rollout.planned", "rollout.edited"})
	same(t, d.History(next.ID)[1].Reason, "it runs a migration")
	same(t, pending(d, "prod") != nil, true)

	_, err = svc.Do(t.Context(), approver(3), r.ID, approve(r))
	refused(t, err, service.ErrConflict, "is superseded")
	_, err = svc.Do(t.Context(), approver(3), next.ID, approve(r))
	refused(t, err, service.ErrConflict, "read the plan again")
	refusals, err := svc.Refusals(t.Context(), editor, next)
	ok(t, err)
	_, err = svc.Do(t.Context(), editor, next.ID, approve(next))
	refused(t, err, service.ErrForbidden, "requested or edited by you")
	same(t, refusals[rollout.Approve], err.Error())
}

func TestTwentyEditsAndApprovalsAtOnceLeaveOneUnapprovedPlan(t *testing.T) {
	t.Parallel()
	d, replicas, r := twoReplicas(t, 1)
	d.Scanned("prod")
	atOnce(t, replicas, func(svc *service.Service, i int) (err error) {
		if i%4 < 2 {
			_, err = svc.Edit(t.Context(), approver(i), r.ID, withoutNode1, "")
		} else {
			_, err = svc.Do(t.Context(), approver(i), r.ID, approve(r))
		}
		return err
	})
	page, err := replicas[0].Rollouts(t.Context(), admin, service.RolloutQuery{})
	ok(t, err)
	var states []rollout.State
	for _, listed := range page.Items {
		states = append(states, listed.State)
	}
	same(t, states, []rollout.State{rollout.AwaitingApproval, rollout.Superseded})
}

func TestARefusedEditLeavesThePlanAsItWas(t *testing.T) {
	t.Parallel()
	d, replicas, r := twoReplicas(t, 1)
	edit := func(p access.Principal, id int64, e rollout.Edit) error {
		_, err := replicas[0].Edit(t.Context(), p, id, e, "")
		return err
	}
	refused(t, edit(admin, r.ID, withoutNode1), service.ErrConflict, "has not been scanned yet")
	d.Scanned("prod")
	running := d.Add(storetest.Rollout("prod", rollout.Running))
	refused(t, edit(admin, running.ID, withoutNode1), service.ErrConflict, "is running, so there is nothing to edit")
	refused(t, edit(person(access.Viewer), r.ID, withoutNode1), service.ErrForbidden, "operator role in cluster prod to edit")
	refused(t, edit(person(access.Admin, "staging"), r.ID, withoutNode1), service.ErrNotFound, "there is no rollout")
	refused(t, edit(admin, r.ID, rollout.Edit{Add: []string{"node-9"}}), service.ErrInvalid, `no instance or node "node-9"`)
	refused(t, edit(admin, r.ID, rollout.Edit{Groups: []string{" "}}), service.ErrInvalid, "leaves no node")
	refused(t, edit(admin, r.ID, rollout.Edit{Add: slices.Repeat([]string{"i-3"}, service.MaxNames+1)}), service.ErrInvalid, "more than the 10000")
	same(t, d.Get(r.ID), r)
}

func TestChosenNodesTakeThePlaceOfTheOpenPlan(t *testing.T) {
	t.Parallel()
	d, replicas, r := twoReplicas(t, 1)
	d.Scanned("prod")
	_, err := replicas[0].PlanNodes(t.Context(), person(access.Viewer), "prod", []string{"node-3"}, "")
	refused(t, err, service.ErrForbidden, "operator role")
	_, err = replicas[0].PlanNodes(t.Context(), admin, "prod", []string{""}, "")
	refused(t, err, service.ErrInvalid, "no node is chosen")

	next, err := replicas[0].PlanNodes(t.Context(), person(access.Operator, "prod"), "", []string{"node-3"}, "a bad disk")
	ok(t, err)
	same(t, len(next.Nodes), 1)
	same(t, next.Plan.Groups[0].Nodes[0].Chosen, true)
	same(t, d.Get(r.ID).State, rollout.Superseded)
}
