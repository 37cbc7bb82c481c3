package demo

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func named(name string) cluster {
	all := clusters(time.Time{})
	return all[slices.IndexFunc(all, func(c cluster) bool { return c.name == name })]
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// roll approves a plan, gives any commands, and carries it out on the virtual clock,
// which must take less than the two minutes that a newcomer is promised.
func roll(t *testing.T, c cluster, r *rollout.Rollout, commands ...rollout.Command) {
	t.Helper()
	began, before := c.Now(), c.Snapshot().Groups[0]
	for _, command := range append([]rollout.Command{{Verb: rollout.Approve, By: audit.System(), Digest: r.Digest}}, commands...) {
		if _, err := r.Apply(command, rollout.Cluster{}, began); err != nil {
			t.Fatal(err)
		}
	}
	for !r.State.Ended() {
		if c.Now().Sub(began) > 2*time.Minute {
			t.Fatalf("after two minutes: %s; waiting on %+v", r.Summary(), r.Waits)
		}
		decision := rollout.Decide(fleet.NewIndex(c.Snapshot()), r, c.Now())
		*r = decision.Rollout
		for _, action := range decision.Actions {
			r.Record(action, act.Perform(t.Context(), c, c, action), c.Now())
		}
		c.Advance(Interval / 4)
	}
	t.Logf("%s, after %s", r.Summary(), c.Now().Sub(began))

	c.Advance(time.Hour)
	after := c.Snapshot()
	equal(t, c.Harms(), []sim.Harm(nil))
	equal(t, after.Groups[0].Size, before.Size)
	equal(t, len(after.Groups[0].Suspended), 0)
	for _, n := range after.Nodes {
		equal(t, n.Marks, 0)
	}
	for _, p := range after.Pods {
		equal(t, p.Ready, true)
	}
}

func TestStorefrontRollsCleanly(t *testing.T) {
	t.Parallel()
	c := named("storefront")
	r := rollout.Draft(c.Snapshot(), policy(), c.Now())
	equal(t, r.Tally(), rollout.Tally{Total: 6})
	roll(t, c, r)
	equal(t, r.State, rollout.Succeeded)
	equal(t, r.Tally(), rollout.Tally{Total: 6, Removed: 6})
	equal(t, c.LowestHealthy("storefront-general"), 6)
}

func TestAnalyticsHasABlockerAndEndsAsPartial(t *testing.T) {
	t.Parallel()
	c := named("analytics")
	r := rollout.Draft(c.Snapshot(), policy(), c.Now())
	var blockers []string
	for _, n := range r.Nodes {
		for _, b := range n.Blockers {
			blockers = append(blockers, b.Code)
		}
	}
	equal(t, blockers, []string{"tight_budget"})
	for _, code := range []string{"data_loss", "warm_pool"} {
		equal(t, slices.ContainsFunc(r.Impact.Warnings, func(w rollout.Warning) bool { return w.Code == code }), true)
	}
	equal(t, slices.ContainsFunc(r.Impact.Workloads, func(w rollout.WorkloadImpact) bool { return w.Name == "grafana" && w.Downtime }), true)

	roll(t, c, r)
	equal(t, r.State, rollout.Partial)
	equal(t, r.Tally(), rollout.Tally{Total: 4, Removed: 3, Blocked: 1})
	equal(t, c.Evictions("data/scheduler"), 0)
}

func TestAnalyticsSucceedsOnceItsBlockerIsOverridden(t *testing.T) {
	t.Parallel()
	c := named("analytics")
	r := rollout.Draft(c.Snapshot(), policy(), c.Now())
	b := r.Blockers()[0]
	roll(t, c, r, rollout.Command{Verb: rollout.Override, InstanceID: b.InstanceID, Code: b.Code, Subject: b.Subject, Reason: "it is a demo"})
	equal(t, r.State, rollout.Succeeded)
	equal(t, len(c.Writes(sim.DeletePod)), 1)
}

func TestTheOthersHaveNoPlan(t *testing.T) {
	t.Parallel()
	for name, outdated := range map[string]int{"staging": 0, "tools": 2} {
		c := named(name)
		group := rollout.Survey(c.Snapshot(), c.selector(), c.Now()).Groups[0]
		equal(t, group.Outdated, outdated)
		equal(t, group.NotPlanned != "", outdated > 0)
		equal(t, rollout.Draft(c.Snapshot(), policy(), c.Now()), nil)
	}
}

func TestStartFollowsTheWallClock(t *testing.T) {
	t.Parallel()
	for _, target := range Start(t.Context()) {
		groups, err := target.Cloud.ReadGroups(t.Context(), target.Selector)
		if err != nil || len(groups) != 1 {
			t.Fatalf("%s has %d groups: %v", target.Name, len(groups), err)
		}
		if err := target.Cloud.SetDesired(t.Context(), groups[0].Name, groups[0].Desired+1); err != nil {
			t.Fatal(err)
		}
		for len(target.Cloud.(*sim.World).Instances()) == groups[0].Desired {
			<-target.Cluster.Changed()
		}
	}
}
