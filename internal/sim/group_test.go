package sim_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/noderoll/noderoll/internal/contract"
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

func TestCloudContract(t *testing.T) {
	t.Parallel()
	contract.Cloud(t, func(_ *testing.T, c *sim.Cloud) contract.CloudAdapter { return c })
}

func TestAGroupCannotLaunchAVersionThatIsGone(t *testing.T) {
	t.Parallel()
	c := cloud(sim.Group{Desired: 1})
	c.Change("g", func(g *sim.Group) { g.Version, g.Desired = "7", 2 })
	equal(t, c.Group("g").LaunchFailure.Reason, "launch template g has no version 7")
	members(t, c, "1a v1 InService")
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
