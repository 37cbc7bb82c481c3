package service_test

import (
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func (d door) approve(p access.Principal, r *rollout.Rollout) error {
	_, err := d.svc.Do(d.t.Context(), p, r.ID, service.Command{Verb: rollout.Approve, Digest: r.Digest})
	return err
}

func TestRevokingAPersonEndsAllThatTheyHave(t *testing.T) {
	d := newDoor(t)
	ctx, leaver := t.Context(), person(access.Approver)
	session, adminsSession := d.signIn(leaver), d.signIn(admin)
	_, token := d.mint(leaver, asking(access.Approver))
	theirs, others := d.db.Add(storetest.Rollout("prod", rollout.AwaitingApproval)), d.db.Add(storetest.Rollout("staging", rollout.AwaitingApproval))
	ok(t, d.approve(d.bearer(token), theirs))
	ok(t, d.approve(admin, others))

	for range 2 {
		revoked, err := d.RevokePerson(ctx, admin, 1, "left")
		ok(t, err)
		same(t, []string{revoked.Revoked.By, revoked.Revoked.Reason}, []string{admin.Name, "left"})
	}
	d.wantSignedOut(session)
	d.wantRefused(token, "revoked")
	same(t, []rollout.State{d.db.Get(theirs.ID).State, d.db.Get(others.ID).State}, []rollout.State{rollout.AwaitingApproval, rollout.Approved})
	_, err := d.Session(ctx, adminsSession)
	ok(t, err)
	_, err = d.SignIn(ctx, leaver)
	refused(t, err, service.ErrLockedOut, "revoked")
	same(t, len(d.events("refused.sign_in")), 1)

	_, err = d.RestorePerson(ctx, admin, 1, "came back")
	ok(t, err)
	d.signIn(leaver)
	d.wantSignedOut(session)
	d.wantRefused(token, "revoked")
	log := d.events("person")
	same(t, storetest.Actions(log), []string{"person.restored", "person.revoked"})
	same(t, log[1].Message, "Revoked approver@example.com, ending 1 session and 1 token")
}

func TestARequestThatWasLetInBeforeARevocationChangesNothing(t *testing.T) {
	d := newDoor(t)
	ctx, leaver := t.Context(), withGrants(person("leaver"), admin.Grants...)
	d.signIn(leaver)
	d.signIn(admin)
	_, err := d.RevokePerson(ctx, admin, 1, "")
	ok(t, err)

	plan := d.db.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	refused(t, d.approve(leaver, plan), service.ErrForbidden, "revoked")
	_, _, err = d.CreateToken(ctx, leaver, asking(access.Admin))
	refused(t, err, service.ErrForbidden, "revoked")
	_, err = d.RestorePerson(ctx, leaver, 1, "")
	refused(t, err, service.ErrForbidden, "revoked")
	_, err = d.RevokePerson(ctx, leaver, 2, "")
	refused(t, err, service.ErrForbidden, "revoked")

	d.db.Scanned("prod")
	d.svc.SetPlanWait(0)
	_, err = d.svc.Edit(ctx, leaver, plan.ID, withoutNode1, "")
	refused(t, err, service.ErrForbidden, "revoked")
	token, _ := d.mint(admin, asking(access.Viewer))
	_, err = d.RevokeToken(ctx, leaver, token.ID, "")
	refused(t, err, service.ErrForbidden, "revoked")
	ok(t, d.svc.Freeze(ctx, admin, "", "an incident"))
	refused(t, d.svc.Unfreeze(ctx, leaver, "", ""), service.ErrForbidden, "revoked")
}

func TestARevokedPersonsApprovalStartsNothing(t *testing.T) {
	d := newDoor(t)
	ctx, leaver := t.Context(), person(access.Approver)
	d.signIn(leaver)
	paused, waiting := d.db.Add(storetest.Rollout("prod", rollout.AwaitingApproval)), d.db.Add(storetest.Rollout("staging", rollout.AwaitingApproval))
	ok(t, d.approve(leaver, paused))
	ok(t, d.approve(leaver, waiting))
	_, err := d.svc.Do(ctx, leaver, paused.ID, service.Command{Verb: rollout.Pause})
	ok(t, err)

	// This replica does not reach staging, like one that dies half-way.
	_, err = service.New(d.db.Store, service.Settings{Clusters: []string{"prod"}}).Accounts("rules").RevokePerson(ctx, admin, 1, "a private matter")
	ok(t, err)
	_, err = d.svc.Do(ctx, admin, paused.ID, service.Command{Verb: rollout.Resume})
	refused(t, err, service.ErrConflict, "cannot resume")
	_, err = d.svc.Do(ctx, admin, waiting.ID, service.Command{Verb: rollout.Pause})
	refused(t, err, service.ErrConflict, "is awaiting approval")
	var reasons []string
	for _, e := range d.events("approval.withdrawn") {
		reasons = append(reasons, e.Reason)
	}
	same(t, reasons, []string{"admin@example.com revoked them"})
}

func TestOnlyAnAdminOfAllClustersRevokesAndNeverThemselves(t *testing.T) {
	d := newDoor(t)
	d.signIn(admin)
	_, token := d.mint(admin, asking(access.Admin))
	for _, self := range []access.Principal{admin, d.bearer(token)} {
		_, err := d.RevokePerson(t.Context(), self, 1, "")
		refused(t, err, service.ErrConflict, "cannot revoke yourself")
	}
	for _, lesser := range []access.Principal{person(access.Approver), person(access.Admin, "prod", "staging")} {
		_, err := d.RevokePerson(t.Context(), lesser, 1, "")
		refused(t, err, service.ErrForbidden, "in all clusters")
	}
	for _, number := range []int64{0, 2} {
		_, err := d.RevokePerson(t.Context(), admin, number, "")
		refused(t, err, service.ErrNotFound, "no person")
	}
	same(t, len(d.events("refused.revoke_person")), 6)
}
