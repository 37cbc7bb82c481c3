package fleet_test

import (
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/fleet"
)

const allMarks = fleet.KeepFromScaleDown | fleet.Steer | fleet.Cordon | fleet.LeaveLoadBalancers

func TestRemovingMarksLeavesExactlyTheForeignOnes(t *testing.T) {
	t.Parallel()
	for foreign := range allMarks + 1 {
		for want := range allMarks + 1 {
			present, own := fleet.Remark(foreign, 0, want)
			var stored fleet.Marks
			if err := stored.UnmarshalText([]byte(own.String())); err != nil {
				t.Fatal(err)
			}
			if after, ownAfter := fleet.Remark(present, stored, 0); !present.Has(want) || after != foreign || ownAfter != 0 {
				t.Errorf("%q, marked %q, became %q and then %q", foreign, want, present, after)
			}
		}
	}
}

func TestSelectorsMatchExactly(t *testing.T) {
	t.Parallel()
	prod, byName := fleet.AutoscalerTags("prod"), fleet.GroupSelector{Names: []string{"nodes.a"}}
	if !prod.Matches("any", prod.Tags) || !byName.Matches("nodes.a", nil) {
		t.Error("a selector misses its own group")
	}
	if prod.Matches("any", fleet.AutoscalerTags("prod2").Tags) || byName.Matches("zk-nodes.a", nil) || (fleet.GroupSelector{}).Matches("any", prod.Tags) {
		t.Error("a selector matches another's group")
	}
}

func TestASelectorSaysWhatItDidNotFind(t *testing.T) {
	t.Parallel()
	found := []fleet.Group{{Name: "a"}}
	if got := (fleet.GroupSelector{Names: []string{"a", "b"}}).Unmatched(found); !strings.Contains(got, "named b;") {
		t.Errorf("by name: %q", got)
	}
	if got := fleet.AutoscalerTags("prod").Unmatched(nil); !strings.Contains(got, "k8s.io/cluster-autoscaler/prod=owned") {
		t.Errorf("by tags: %q", got)
	}
	if got := fleet.AutoscalerTags("prod").Unmatched(found); got != "" {
		t.Errorf("with a match: %q", got)
	}
}

func TestBalanceCountsActiveMembersInEveryZone(t *testing.T) {
	t.Parallel()
	for zones, want := range map[string]bool{"": true, "a": true, "aab": true, "aa": false, "aaab": false, "abc": false} {
		g := fleet.Group{Zones: []string{"a", "b"}, Instances: []fleet.Instance{{Zone: "b", Lifecycle: fleet.Standby}}}
		for _, zone := range zones {
			g.Instances = append(g.Instances, fleet.Instance{Zone: string(zone), Lifecycle: fleet.InService})
		}
		if g.Balanced() != want {
			t.Errorf("%q: balanced is %t", zones, !want)
		}
	}
}

func TestAnInstancesLiveNodeCounts(t *testing.T) {
	t.Parallel()
	for _, dead := range []string{"a", "z"} {
		x := fleet.NewIndex(&fleet.Snapshot{Kube: fleet.Kube{Nodes: []*fleet.Node{
			{NodeRef: fleet.NodeRef{Name: dead}, InstanceID: "i-1"},
			{NodeRef: fleet.NodeRef{Name: "live"}, InstanceID: "i-1", Ready: true},
		}}})
		if got := x.NodeOf("i-1").Name; got != "live" {
			t.Errorf("got node %s", got)
		}
	}
}
