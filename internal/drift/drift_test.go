package drift_test

import (
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/fleet"
)

func TestVerdicts(t *testing.T) {
	t.Parallel()
	launch := func(instanceType, template string, version int64, image string) fleet.Launch {
		return fleet.Launch{InstanceType: instanceType, TemplateID: template, Version: version, Image: image}
	}
	plain := fleet.Target{launch("", "lt-1", 2, "ami-2")}
	mixed := fleet.Target{launch("m6i", "lt-1", 2, "ami-2"), launch("m7g", "lt-arm", 5, "ami-5")}
	floating := fleet.Target{{TemplateID: "lt-1", Version: 2, Image: "ami-2", ImageFloats: true}}
	for name, c := range map[string]struct {
		target fleet.Target
		has    fleet.Launch
		status drift.Status
		reason string
	}{
		"the same version":        {plain, launch("m6i", "lt-1", 2, "ami-2"), drift.Current, ""},
		"an older version":        {plain, launch("m6i", "lt-1", 1, "ami-1"), drift.Outdated, "from version 1"},
		"a newer version":         {plain, launch("m6i", "lt-1", 3, "ami-3"), drift.Outdated, "from version 3"},
		"another template":        {plain, launch("m6i", "lt-0", 2, "ami-2"), drift.Outdated, "lt-0"},
		"a launch configuration":  {plain, fleet.Launch{Configuration: "old"}, drift.Outdated, "launch configuration old"},
		"no version number":       {plain, launch("m6i", "lt-1", 0, "ami-1"), drift.Unknown, "no version number"},
		"an override's template":  {mixed, launch("m7g", "lt-arm", 5, "ami-5"), drift.Current, ""},
		"behind its override":     {mixed, launch("m7g", "lt-arm", 4, "ami-4"), drift.Outdated, "lt-arm version 5"},
		"a dropped type":          {mixed, launch("m5", "lt-1", 2, "ami-2"), drift.Outdated, "m5 is no longer"},
		"a parameter has moved":   {floating, launch("m6i", "lt-1", 2, "ami-1"), drift.Outdated, "ami-1; the group now launches ami-2"},
		"its image is not listed": {floating, launch("m6i", "lt-1", 2, ""), drift.Unknown, "cannot be compared"},
		"no target":               {nil, launch("m6i", "lt-1", 1, "ami-1"), drift.Unknown, "names no launch template"},
	} {
		if got := drift.Against(c.target, &fleet.Instance{Launch: c.has}); got.Status != c.status || !strings.Contains(got.Reason, c.reason) {
			t.Errorf("%s: got %+v, want %s with %q", name, got, c.status, c.reason)
		}
	}
}
