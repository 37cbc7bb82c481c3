package sim_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

var twoZones = []string{sim.ZoneA, sim.ZoneB}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, text string) {
	t.Helper()
	if !fleet.IsRefused(err) || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want a refusal that says %q", err, text)
	}
}

func texts[T fmt.Stringer](items []T) []string {
	var all []string
	for _, item := range items {
		all = append(all, item.String())
	}
	return all
}

func harmed(t *testing.T, c interface{ Harms() []sim.Harm }, want ...string) {
	t.Helper()
	equal(t, texts(c.Harms()), want)
}

// members checks each instance's number, zone, template version and state.
func members(t *testing.T, c *sim.Cloud, want ...string) {
	t.Helper()
	var got []string
	for _, i := range c.Instances() {
		got = append(got, fmt.Sprintf("%s%s v%d %s", strings.TrimPrefix(i.NodeName, "g-"), i.Zone[len(i.Zone)-1:], i.Launch.Version, i.Lifecycle))
	}
	equal(t, got, want)
}

// cloud has one group, g, whose instances are a version behind.
func cloud(g sim.Group) *sim.Cloud {
	c := sim.NewCloud(sim.Options{})
	g.Name = "g"
	c.AddGroup(g)
	c.Publish("g", sim.Image{})
	return c
}

func TestStandbyLaunchesIntoTheEmptiedZoneEvenAtMax(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Min: 2, Max: 2, Desired: 2, Zones: twoZones})
	old := c.Instance("g-2").ID
	ok(t, c.EnterStandby(t.Context(), "g", old))
	refused(t, c.EnterStandby(t.Context(), "g", old), "is not in InService")
	refused(t, c.Terminate(t.Context(), old, false), "ScalingActivityInProgress")
	members(t, c, "1a v1 InService", "2b v1 EnteringStandby")

	c.Advance(10 * time.Second)
	members(t, c, "1a v1 InService", "2b v1 Standby", "3b v2 Pending")
	c.Advance(30 * time.Second)
	equal(t, c.Instance("g-3").Joined, false)
	c.Advance(30 * time.Second)
	equal(t, c.Instance("g-3").Joined, true)

	ok(t, c.Terminate(t.Context(), old, false))
	c.Advance(time.Minute)
	members(t, c, "1a v1 InService", "3b v2 InService")
	refused(t, c.Terminate(t.Context(), old, false), "No managed instance found")
	equal(t, c.Group("g").Size, fleet.Size{Min: 2, Max: 2, Desired: 2})
	equal(t, c.LowestInService("g"), 1)
	harmed(t, c)
}

func TestExitStandbyRaisesDesiredAndNeedsRoomAndLaunch(t *testing.T) {
	t.Parallel()
	c, ctx := cloud(sim.Group{Max: 1, Desired: 1}), t.Context()
	old := c.Instance("g-1").ID
	ok(t, c.EnterStandby(ctx, "g", old))
	refused(t, c.ExitStandby(ctx, "g", old), "is not in Standby")
	c.Advance(time.Minute)
	refused(t, c.ExitStandby(ctx, "g", old), "max-size=1")
	ok(t, c.SetMax(ctx, "g", 2))
	ok(t, c.SuspendProcess(ctx, "g", fleet.ProcessLaunch))
	refused(t, c.ExitStandby(ctx, "g", old), "Launch process is suspended")
	ok(t, c.ResumeProcess(ctx, "g", fleet.ProcessLaunch))
	ok(t, c.ExitStandby(ctx, "g", old))
	c.Advance(time.Minute)
	members(t, c, "1a v1 InService", "2a v2 InService")
	equal(t, c.Group("g").Desired, 2)

	ok(t, c.SetMax(ctx, "g", 1))
	c.Advance(time.Minute)
	members(t, c, "2a v2 InService")
	harmed(t, c, "undrained instance ended by its group: g-1")
}

func TestSizesStayWithinBounds(t *testing.T) {
	t.Parallel()
	c, ctx := cloud(sim.Group{Min: 2, Max: 3, Desired: 2}), t.Context()
	refused(t, c.Terminate(ctx, c.Instance("g-1").ID, true), "desiredSize equals minSize")
	refused(t, c.SetDesired(ctx, "g", 4), "is above max value")
	refused(t, c.SetDesired(ctx, "g", 1), "is below min value")
	refused(t, c.SetMax(ctx, "g", 1), "min bound")
	refused(t, c.SetMax(ctx, "other", 3), "not found")
	refused(t, c.SuspendProcess(ctx, "g", "Rebalance"), "not a valid scaling process")
	c.Advance(time.Hour)
	members(t, c, "1a v1 InService", "2a v1 InService")
}

func TestARepeatedDecrementCostsAnotherInstance(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 3})
	ok(t, c.Terminate(t.Context(), c.Instance("g-3").ID, true))
	ok(t, c.Terminate(t.Context(), c.Instance("g-3").ID, true))
	c.Advance(time.Minute)
	members(t, c, "2a v1 InService")
	harmed(t, c, "undrained instance ended by its group: g-1")
}

func TestScaleInTakesTheFullestZoneBeforeTheOldestVersion(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 2, Zones: twoZones})
	c.Protect("g-1", true)
	c.Resize("g", 3)
	c.Advance(time.Hour)
	c.Resize("g", 2)
	members(t, c, "1a v1 InService", "2b v1 InService", "3a v2 Terminating")
}

func TestRebalanceLaunchesFirstAndDoesNotDrain(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{
		Desired: 4, Max: 4, Zones: twoZones, Suspended: []string{fleet.ProcessRebalance},
		NextZones: []string{sim.ZoneA, sim.ZoneA, sim.ZoneA, sim.ZoneB},
	})
	c.Advance(time.Hour)
	harmed(t, c)
	c.Resume("g", fleet.ProcessRebalance)
	members(t, c, "1a v1 InService", "2a v1 InService", "3a v1 InService", "4b v1 InService", "5b v2 Pending")
	c.Advance(time.Hour)
	members(t, c, "2a v1 InService", "3a v1 InService", "4b v1 InService", "5b v2 InService")
	harmed(t, c, "undrained instance ended by its group: g-1")
}

func TestSuspendedProcessesHoldTheGroupStill(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 2, Suspended: []string{fleet.ProcessLaunch, fleet.ProcessTerminate}})
	for _, desired := range []int{1, 3} {
		c.Resize("g", desired)
		c.Advance(time.Hour)
		members(t, c, "1a v1 InService", "2a v1 InService")
	}
	c.Resume("g", fleet.ProcessLaunch)
	members(t, c, "1a v1 InService", "2a v1 InService", "3a v2 Pending")
}

func TestTerminationHookWaitsAndMayRetain(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 1, TerminationHook: 10 * time.Minute, Retain: true})
	old := c.Instance("g-1").ID
	ok(t, c.Terminate(t.Context(), old, false))
	c.Advance(9 * time.Minute)
	members(t, c, "1a v1 Terminating:Wait", "2a v2 InService")
	c.Advance(time.Hour)
	members(t, c, "1a v1 Terminating:Retained", "2a v2 InService")

	c.Change("g", func(g *sim.Group) { g.Retain = false })
	refused(t, c.Terminate(t.Context(), old, true), "retained")
	ok(t, c.Terminate(t.Context(), old, false))
	c.Advance(11 * time.Minute)
	members(t, c, "2a v2 InService")
}

func TestFailedLaunchesAreReportedAndRetried(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 1})
	c.FailLaunches("g", "no capacity")
	c.Resize("g", 2)
	c.Advance(3 * time.Minute)
	equal(t, c.Group("g").LaunchFailure, &fleet.LaunchFailure{At: c.Now(), Reason: "no capacity"})
	c.FailLaunches("g", "")
	c.Advance(time.Minute)
	members(t, c, "1a v1 InService", "2a v2 Pending")
	equal(t, c.Group("g").LaunchFailure, nil)
}

func TestLaunchesFollowTheGroupsVersion(t *testing.T) {
	t.Parallel()
	for version, want := range map[string]int64{sim.Latest: 3, sim.Default: 2, sim.NoVersion: 2, "1": 1} {
		c := cloud(sim.Group{Desired: 1, Version: version})
		c.Publish("g", sim.Image{})
		c.Publish("g", sim.Image{})
		c.Revert("g")
		c.SetDefault("g", 2)
		c.Resize("g", 2)
		equal(t, c.Group("g").Target[0].Version, want)
		equal(t, c.Instance("g-2").Launch.Version, want)
	}
	c := cloud(sim.Group{Desired: 1})
	c.Change("g", func(g *sim.Group) { g.Version, g.Desired = "7", 2 })
	equal(t, c.Group("g").TargetError, "launch template g has no version 7")
	members(t, c, "1a v1 InService")
}

func TestAnSSMImageIsResolvedAtEachLaunch(t *testing.T) {
	t.Parallel()
	c := sim.NewCloud(sim.Options{})
	c.SetParameter("/ami", sim.Image{ID: "ami-old"})
	c.Publish("g", sim.Image{Parameter: "/ami"})
	c.AddGroup(sim.Group{Name: "g", Desired: 1})
	c.SetParameter("/ami", sim.Image{ID: "ami-new"})
	c.Resize("g", 2)
	members(t, c, "1a v1 InService", "2a v1 Pending")
	equal(t, []string{c.Instance("g-1").Launch.Image, c.Instance("g-2").Launch.Image}, []string{"ami-old", "ami-new"})
}

func TestFaults(t *testing.T) {
	t.Parallel()
	c, ctx := cloud(sim.Group{Desired: 2, Max: 9}), t.Context()
	c.Inject(sim.Fault{Call: sim.SetDesired, Times: 2, Code: "ScalingActivityInProgress"})
	c.Inject(sim.Fault{Call: sim.SetDesired, Times: 1, Mishap: sim.LoseRequest})
	c.Inject(sim.Fault{Call: sim.SetDesired, Times: 1, Mishap: sim.LoseReply})
	refused(t, c.SetDesired(ctx, "g", 3), "ScalingActivityInProgress")
	refused(t, c.SetDesired(ctx, "g", 3), "ScalingActivityInProgress")
	for _, desired := range []int{2, 3} {
		if err := c.SetDesired(ctx, "g", 3); !errors.Is(err, sim.ErrNoReply) || fleet.IsRefused(err) {
			t.Fatalf("got %v, want an unknown outcome", err)
		}
		equal(t, c.Group("g").Desired, desired)
	}
	ok(t, c.SetDesired(ctx, "g", 4))
	var applied []bool
	for _, w := range c.Writes() {
		applied = append(applied, w.Applied)
	}
	equal(t, applied, []bool{false, false, false, true, true})

	c.Inject(sim.Fault{Call: sim.ReadGroup, After: 1, Every: 2})
	for _, fails := range []bool{false, false, true, false, true, false} {
		_, err := c.ReadGroup(ctx, "g")
		equal(t, err != nil, fails)
	}
	c.Heal()
	_, err := c.ReadGroup(ctx, "g")
	ok(t, err)
}

func TestGroupReadsCanLag(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 2})
	c.LagGroups(10 * time.Second)
	ok(t, c.SetDesired(t.Context(), "g", 3))
	for _, desired := range []int{2, 3} {
		c.Advance(9 * time.Second)
		groups, err := c.ReadGroups(t.Context(), fleet.AutoscalerTags(sim.Cluster))
		ok(t, err)
		equal(t, groups[0].Desired, desired)
	}
}
