package service_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

var verbs = []rollout.Verb{rollout.Approve, rollout.Reject, rollout.Pause, rollout.Resume, rollout.Abort}

func TestEveryVerbInEveryState(t *testing.T) {
	t.Parallel()
	// A state that maps to itself is a harmless repeat; one left out is a conflict.
	outcomes := map[rollout.Verb]map[rollout.State]rollout.State{
		"approve": {"awaiting_approval": "approved", "approved": "approved", "running": "running"},
		"reject":  {"awaiting_approval": "rejected", "rejected": "rejected"},
		"pause":   {"approved": "paused", "running": "paused", "paused": "paused"},
		"resume":  {"paused": "running", "running": "running"},
		"abort":   {"approved": "aborted", "running": "aborting", "paused": "aborting", "aborting": "aborting", "aborted": "aborted"},
	}
	d := storetest.New(t)
	for _, verb := range verbs {
		for _, state := range rollout.States() {
			cluster := string(verb) + " " + string(state)
			svc, before := service.New(d.Store, service.Settings{Clusters: []string{cluster}}), d.Add(storetest.Rollout(cluster, state))
			refusals, err := svc.Refusals(t.Context(), admin, before)
			ok(t, err)
			got, err := svc.Do(t.Context(), admin, before.ID, service.Command{Verb: verb, Digest: before.Digest, Reason: "because"})
			want, legal := outcomes[verb][state]
			changes := legal && want != state
			if legal != (err == nil) || !legal && !errors.Is(err, service.ErrConflict) || changes != (refusals[verb] == "") {
				t.Fatalf("%s: error %v, refusal %q", cluster, err, refusals[verb])
			}
			if !changes {
				same(t, d.Get(before.ID), before)
				same(t, storetest.Changes(d.History(before.ID)), nil)
				continue
			}
			same(t, got.State, want)
			same(t, d.Get(before.ID), got)
			var attributed int
			for _, e := range d.History(before.ID) {
				if e.Actor == admin.Actor && e.Reason == "because" {
					attributed++
				}
			}
			same(t, attributed, 1)
		}
	}
}

func TestEachVerbNeedsItsRoleInThatCluster(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	fitting := map[rollout.Verb]rollout.State{
		"approve": "awaiting_approval", "reject": "awaiting_approval", "pause": "running", "resume": "paused", "abort": "running",
	}
	for role, allowed := range map[access.Role][]rollout.Verb{
		access.Viewer: nil, access.Operator: {"pause", "abort"}, access.Approver: verbs, access.Admin: verbs,
	} {
		for verb, state := range fitting {
			cluster := string(role) + " " + string(verb)
			svc, r := service.New(d.Store, service.Settings{Clusters: []string{cluster}}), d.Add(storetest.Rollout(cluster, state))
			command := service.Command{Verb: verb, Digest: r.Digest}
			_, err := svc.Do(t.Context(), person(access.Admin, "elsewhere"), r.ID, command)
			refused(t, err, service.ErrNotFound, "there is no rollout")

			p := person(role, cluster)
			p.Grants = append(p.Grants, access.Grant{Role: access.Admin, Clusters: []string{"elsewhere"}})
			refusals, err := svc.Refusals(t.Context(), p, r)
			ok(t, err)
			_, err = svc.Do(t.Context(), p, r.ID, command)
			if slices.Contains(allowed, verb) {
				ok(t, err)
				same(t, refusals[verb], "")
				continue
			}
			refused(t, err, service.ErrForbidden, refusals[verb])
			same(t, strings.HasPrefix(refusals[verb], "you need the "+string(access.RoleFor(verb))), true)
			same(t, d.Get(r.ID), r)
		}
	}
}

func TestABadCommandChangesNothing(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	r := d.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	for _, c := range []struct {
		command service.Command
		kind    error
		words   string
	}{
		{service.Command{Verb: "approve", Digest: "stale"}, service.ErrConflict, "read the plan again"},
		{service.Command{Verb: "approve"}, service.ErrInvalid, "plan_digest"},
		{service.Command{Verb: "restart"}, service.ErrInvalid, "not a command"},
		{service.Command{Verb: "reject", Reason: strings.Repeat("é", service.MaxReason+1)}, service.ErrInvalid, "shorten it to 1000"},
		{service.Command{Verb: "reject", Reason: "a\x00b"}, service.ErrInvalid, "not plain text"},
		{service.Command{Verb: "reject", Reason: "a\x1b[2Kb"}, service.ErrInvalid, "no control characters"},
		{service.Command{Verb: "reject", Reason: "a\u202eb"}, service.ErrInvalid, "no control characters"},
		{service.Command{Verb: "reject", Reason: "a\xffb"}, service.ErrInvalid, "not plain text"},
	} {
		_, err := svc.Do(t.Context(), admin, r.ID, c.command)
		refused(t, err, c.kind, c.words)
	}
	same(t, d.Get(r.ID), r)
	same(t, storetest.Changes(d.History(r.ID)), nil)

	longest := strings.Repeat("é", service.MaxReason-2)
	_, err := svc.Do(t.Context(), admin, r.ID, service.Command{Verb: "approve", Digest: r.Digest + "\r\n", Reason: " a\r\n" + longest + "\r\n"})
	ok(t, err)
	same(t, d.Get(r.ID).Approvals[0].Reason, "a\n"+longest)
}

func TestACommandThatCannotBeAuditedDoesNotHappen(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	r := d.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	d.SQL("ALTER TABLE audit_events ADD CHECK (false)")
	if _, err := svc.Do(t.Context(), admin, r.ID, service.Command{Verb: "approve", Digest: r.Digest}); err == nil {
		t.Error("no error")
	}
	same(t, d.Get(r.ID), r)
}

func TestARemovedClustersRolloutCanOnlyBeStopped(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	open, paused := d.Add(storetest.Rollout("removed", rollout.AwaitingApproval)), d.Add(storetest.Rollout("removed", rollout.Paused))
	_, err := svc.Do(t.Context(), admin, open.ID, service.Command{Verb: "approve", Digest: open.Digest})
	refused(t, err, service.ErrConflict, "no longer configured")
	_, err = svc.Do(t.Context(), admin, paused.ID, service.Command{Verb: "resume"})
	refused(t, err, service.ErrConflict, "no longer configured")
	_, err = svc.Do(t.Context(), admin, open.ID, service.Command{Verb: "reject"})
	ok(t, err)
}

func TestApprovingASuccessorAbortsOnlyAVoidRollout(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	for cluster, want := range map[string]rollout.State{"prod": rollout.Aborting, "staging": rollout.Paused} {
		earlier := storetest.Rollout(cluster, rollout.Paused)
		earlier.Stop.TargetMoved = want == rollout.Aborting
		d.Add(earlier)
		next := d.Add(storetest.Rollout(cluster, rollout.AwaitingApproval))
		next, err := svc.Do(t.Context(), admin, next.ID, service.Command{Verb: "approve", Digest: next.Digest})
		ok(t, err)
		same(t, d.Get(earlier.ID).State, want)
		same(t, len(d.History(earlier.ID)) == 1, want == rollout.Aborting)

		refusals, err := svc.Refusals(t.Context(), admin, next)
		ok(t, err)
		_, err = svc.Do(t.Context(), admin, next.ID, service.Command{Verb: "pause"})
		refused(t, err, service.ErrConflict, "waits for rollout")
		same(t, refusals["pause"], err.Error())
	}
}

func TestSimultaneousCommandsHaveOneResult(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	replicas := []*service.Service{svc, service.New(storetest.Open(t, d.URL).Store, service.Settings{Clusters: []string{"prod", "staging"}})}
	race := func(r *rollout.Rollout, verbs ...rollout.Verb) []string {
		var people sync.WaitGroup
		for i := range 20 {
			people.Go(func() {
				_, err := replicas[i/10].Do(t.Context(), admin, r.ID, service.Command{Verb: verbs[i%len(verbs)], Digest: r.Digest})
				if err != nil && !errors.Is(err, service.ErrConflict) {
					t.Error(err)
				}
			})
		}
		people.Wait()
		return storetest.Actions(storetest.Changes(d.History(r.ID)))
	}

	plan := d.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	history := race(plan, "approve", "reject")
	same(t, history, []string{"rollout." + string(d.Get(plan.ID).State)})

	running := d.Add(storetest.Rollout("staging", rollout.Running))
	history = race(running, "pause", "resume", "pause", "resume", "abort")
	same(t, d.Get(running.ID).State, rollout.Aborting)
	for i, action := range history {
		want := []string{"rollout.paused", "rollout.resumed"}[i%2]
		if i == len(history)-1 {
			want = "rollout.aborting"
		}
		same(t, action, want)
	}
}
