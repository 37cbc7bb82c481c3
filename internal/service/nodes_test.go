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

var (
	nodeVerbs = []rollout.Verb{rollout.Skip, rollout.Retry, rollout.Override}
	barePod   = rollout.Obstacle{
		Code: "bare_pod", Subject: "pod shop/debug", Cause: "it has no controller",
		Override: rollout.Offer{Lift: rollout.LiftCompletion, PodUID: "uid-1", Effect: "Its work is lost."},
	}
	refresh = rollout.Obstacle{Code: "instance_refresh", Subject: "group workers", Cause: "a refresh is running", Remedy: "Let it finish."}
)

// withHeldNode is a rollout in which every node verb fits i-1, if the state allows.
func withHeldNode(cluster string, state rollout.State) *rollout.Rollout {
	r := storetest.Rollout(cluster, state)
	r.Nodes[0].Step, r.Nodes[0].Blockers = rollout.Held, []rollout.Blocker{{Obstacle: barePod}, {Obstacle: refresh}}
	return r
}

func onNode(verb rollout.Verb) service.Command {
	return service.Command{Verb: verb, InstanceID: "i-1", Code: barePod.Code, Subject: barePod.Subject, Reason: "because"}
}

func TestEveryNodeVerbInEveryState(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	for verb, step := range map[rollout.Verb]rollout.Step{"skip": "skipped", "retry": "queued", "override": "queued"} {
		for _, state := range rollout.States() {
			cluster := string(verb) + " " + string(state)
			svc, before := service.New(d.Store, service.Settings{Clusters: []string{cluster}}), d.Add(withHeldNode(cluster, state))
			got, err := svc.Do(t.Context(), admin, before.ID, onNode(verb))
			if !slices.Contains([]rollout.State{"approved", "running", "paused"}, state) {
				refused(t, err, service.ErrConflict, string(verb))
				same(t, d.Get(before.ID), before)
				same(t, storetest.Changes(d.History(before.ID)), nil)
				continue
			}
			ok(t, err)
			same(t, got.Nodes[0].Step, step)
			_, err = svc.Do(t.Context(), person(access.Approver), before.ID, onNode(verb))
			ok(t, err)
			same(t, d.Get(before.ID), got)
			history := d.History(before.ID)
			same(t, storetest.Actions(history), []string{"node." + string(verb)})
			same(t, []string{history[0].Actor.Name, history[0].Subject, history[0].Reason}, []string{admin.Name, "node-1", "because"})
		}
	}
}

func TestEachNodeVerbNeedsItsRoleInThatCluster(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	for role, allowed := range map[access.Role][]rollout.Verb{access.Viewer: nil, access.Operator: {"skip"}, access.Approver: nodeVerbs} {
		for _, verb := range nodeVerbs {
			cluster := string(role) + " " + string(verb)
			svc, r := service.New(d.Store, service.Settings{Clusters: []string{cluster}}), d.Add(withHeldNode(cluster, rollout.Running))
			p := person(access.Admin, "elsewhere")
			_, err := svc.Do(t.Context(), p, r.ID, onNode(verb))
			refused(t, err, service.ErrNotFound, "there is no rollout")

			p.Grants = append(p.Grants, access.Grant{Role: role, Clusters: []string{cluster}})
			refusals, err := svc.Refusals(t.Context(), p, r)
			ok(t, err)
			_, err = svc.Do(t.Context(), p, r.ID, onNode(verb))
			if slices.Contains(allowed, verb) {
				ok(t, err)
				same(t, refusals[verb], "")
				continue
			}
			refused(t, err, service.ErrForbidden, "you need the "+string(access.RoleFor(verb)))
			same(t, refusals[verb], err.Error())
			same(t, d.Get(r.ID), r)
		}
	}
}

func TestABadOverrideChangesNothing(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	r := d.Add(withHeldNode("prod", rollout.Running))
	for _, bad := range []struct {
		spoil func(*service.Command)
		kind  error
		words string
	}{
		{func(c *service.Command) { c.Reason = "" }, service.ErrInvalid, "needs a reason"},
		{func(c *service.Command) { c.Reason = " \r\n\u00a0\u200b\ufeff" }, service.ErrInvalid, "needs a reason"},
		{func(c *service.Command) { c.Reason = strings.Repeat("x", service.MaxReason+1) }, service.ErrInvalid, "shorten it"},
		{func(c *service.Command) { c.Code = " " }, service.ErrInvalid, "give the code and subject"},
		{func(c *service.Command) { c.Subject = "" }, service.ErrInvalid, "give the code and subject"},
		{func(c *service.Command) { c.InstanceID = "node-1" }, service.ErrNotFound, "give the instance_id"},
		{func(c *service.Command) { c.InstanceID = "i-2" }, service.ErrConflict, "read its blockers and waits again"},
		{func(c *service.Command) { c.Subject = "pod shop/other\x00" }, service.ErrConflict, "read its blockers and waits again"},
		{func(c *service.Command) { c.Code, c.Subject = refresh.Code, refresh.Subject }, service.ErrConflict, "offers no override of instance_refresh. Let it finish."},
		{func(c *service.Command) { c.Shown = rollout.Offer{Lift: rollout.LiftCompletion, PodUID: "a namesake"} }, service.ErrConflict, "has changed since"},
		{func(c *service.Command) { c.Shown = rollout.Offer{Lift: rollout.LiftScratch, PodUID: "uid-1"} }, service.ErrConflict, "has changed since"},
	} {
		command := onNode(rollout.Override)
		bad.spoil(&command)
		_, err := svc.Do(t.Context(), admin, r.ID, command)
		refused(t, err, bad.kind, bad.words)
	}
	same(t, d.Get(r.ID), r)
	same(t, storetest.Changes(d.History(r.ID)), nil)

	command := onNode(rollout.Override)
	command.Shown, command.Subject = barePod.Override, barePod.Subject+"\r\n"
	_, err := svc.Do(t.Context(), admin, r.ID, command)
	ok(t, err)
	same(t, d.Get(r.ID).Nodes[0].Lifted(rollout.LiftCompletion, "uid-1"), true)
}

func TestARemovedClustersNodeCanOnlyBeSkipped(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	r := d.Add(withHeldNode("removed", rollout.Running))
	for _, verb := range []rollout.Verb{rollout.Retry, rollout.Override} {
		_, err := svc.Do(t.Context(), admin, r.ID, onNode(verb))
		refused(t, err, service.ErrConflict, "no longer configured")
	}
	_, err := svc.Do(t.Context(), admin, r.ID, onNode(rollout.Skip))
	ok(t, err)
}

func TestSimultaneousNodeCommandsHaveOneOrder(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	replicas := []*service.Service{svc, service.New(storetest.Open(t, d.URL).Store, service.Settings{Clusters: []string{"prod", "staging"}})}
	race := func(r *rollout.Rollout, commands ...service.Command) []string {
		var people sync.WaitGroup
		for i := range 20 {
			people.Go(func() {
				_, err := replicas[i/10].Do(t.Context(), admin, r.ID, commands[i%len(commands)])
				if err != nil && (len(commands) == 1 || !errors.Is(err, service.ErrConflict)) {
					t.Error(err)
				}
			})
		}
		people.Wait()
		return storetest.Actions(storetest.Changes(d.History(r.ID)))
	}

	r := d.Add(withHeldNode("prod", rollout.Running))
	same(t, race(r, onNode(rollout.Override)), []string{"node.override"})
	same(t, len(d.Get(r.ID).Nodes[0].Overrides), 1)

	r = d.Add(storetest.Rollout("staging", rollout.Running))
	history := race(r, onNode(rollout.Skip), onNode(rollout.Retry))
	for i, action := range history {
		same(t, action, []string{"node.skip", "node.retry"}[i%2])
	}
	same(t, len(history) > 0, true)
	same(t, d.Get(r.ID).Nodes[0].Step, []rollout.Step{rollout.Queued, rollout.Skipped}[len(history)%2])
}
