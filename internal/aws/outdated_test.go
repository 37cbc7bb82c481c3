package aws_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/sim"
)

// twoVersions leaves group g with one instance on version 1 and one on version 2.
func twoVersions(a *account, version string) {
	a.AddGroup(sim.Group{Name: "g", Desired: 1})
	a.Publish("g", sim.Image{})
	a.Resize("g", 2)
	a.Change("g", func(g *sim.Group) { g.Version = version })
}

func ssmGroup(a *account) {
	a.SetParameter("/eks/ami", sim.Image{ID: "ami-old"})
	a.Publish("g", sim.Image{Parameter: "/eks/ami"})
	a.AddGroup(sim.Group{Name: "g", Desired: 1})
}

func twoArchitectures(a *account) {
	a.Publish("arm", sim.Image{})
	a.Publish("arm", sim.Image{})
	a.AddGroup(sim.Group{Name: "g", Desired: 2, Overrides: []sim.Override{{Type: "m6i.large"}, {Type: "m7g.large", Template: "arm"}}})
}

func TestWhatIsOutdated(t *testing.T) {
	t.Parallel()
	const current = "current"
	for name, c := range map[string]struct {
		scene func(*account)
		want  []string
	}{
		"alias/latest": {
			func(a *account) { twoVersions(a, sim.Latest) },
			[]string{"outdated launched from version 1; the group now uses g version 2 ($Latest)", current},
		},
		"alias/default": {
			func(a *account) { twoVersions(a, sim.Default); a.Publish("g", sim.Image{}); a.SetDefault("g", 2) },
			[]string{"outdated launched from version 1; the group now uses g version 2 ($Default)", current},
		},
		"alias/missing version": {
			func(a *account) { twoVersions(a, sim.NoVersion) },
			[]string{current, "outdated launched from version 2; the group now uses g version 1 ($Default)"},
		},
		"alias/default moved backwards": {
			func(a *account) { twoVersions(a, sim.Default); a.SetDefault("g", 2); a.SetDefault("g", 1) },
			[]string{current, "outdated launched from version 2; the group now uses g version 1 ($Default)"},
		},
		"alias/pinned": {
			func(a *account) { twoVersions(a, "2"); a.Publish("g", sim.Image{}) },
			[]string{"outdated launched from version 1; the group now uses g version 2", current},
		},
		"override-template": {twoArchitectures, []string{current, current}},
		"override-template/reversed": {
			func(a *account) {
				twoArchitectures(a)
				a.Change("g", func(g *sim.Group) { slices.Reverse(g.Overrides) })
			},
			[]string{current, current},
		},
		"override-template/one moves": {
			func(a *account) { twoArchitectures(a); a.Publish("arm", sim.Image{}) },
			[]string{current, "outdated launched from version 2; the group now uses arm version 3 ($Latest)"},
		},
		"override-image": {
			func(a *account) {
				twoArchitectures(a)
				a.Change("g", func(g *sim.Group) { g.Overrides[0].Image = "ami-own" })
			},
			[]string{"outdated runs image ami-g-1; the group now launches ami-own", current},
		},
		"dropped-type": {
			func(a *account) {
				twoArchitectures(a)
				a.Change("g", func(g *sim.Group) { g.Overrides[0].Type = "m7i.large" })
			},
			[]string{"outdated its type m6i.large is no longer among the group's overrides", current},
		},
		"attribute-types": {
			func(a *account) {
				twoArchitectures(a)
				a.Change("g", func(g *sim.Group) { g.Overrides[0].Type, g.Overrides[1].Type = "", "" })
			},
			[]string{current, current},
		},
		"launch-configuration/renamed": {
			func(a *account) {
				a.AddGroup(sim.Group{Name: "g", Desired: 1, Configuration: "old"})
				a.Change("g", func(g *sim.Group) { g.Configuration, g.Desired = "new", 2 })
			},
			[]string{"outdated launched from launch configuration old; the group now uses launch configuration new", current},
		},
		"launch-configuration/deleted": {
			func(a *account) {
				a.AddGroup(sim.Group{Name: "g", Desired: 1, Configuration: "old"})
				a.Change("g", func(g *sim.Group) { g.Configuration = "new" })
				a.DeleteConfiguration("old")
			},
			[]string{"outdated launched from no launch template or configuration; the group now uses launch configuration new"},
		},
		"launch-configuration/moved to a template": {
			func(a *account) {
				a.AddGroup(sim.Group{Name: "g", Desired: 1, Configuration: "old"})
				a.Change("g", func(g *sim.Group) { g.Configuration, g.Desired = "", 2 })
			},
			[]string{"outdated launched from launch configuration old; the group now uses g version 1 ($Latest)", current},
		},
		"ssm-image": {
			func(a *account) { ssmGroup(a); a.SetParameter("/eks/ami", sim.Image{ID: "ami-new"}); a.Resize("g", 2) },
			[]string{"outdated runs image ami-old; the group now launches ami-new", current},
		},
		"ssm-image/unresolved": {
			func(a *account) { ssmGroup(a); a.SetParameter("/eks/ami", sim.Image{}) },
			[]string{"unknown cannot look up launch template g, version $Latest: EC2 gave no image for resolve:ssm:/eks/ami; check the parameter, and allow ssm:GetParameters in noderoll's IAM policy"},
		},
		"throttled-lookup": {
			func(a *account) {
				for _, name := range []string{"g", "h"} {
					a.AddGroup(sim.Group{Name: name, Desired: 1})
					a.Publish(name, sim.Image{})
				}
				a.server.Fail(awsserver.Failure{Action: "DescribeLaunchTemplateVersions", Value: a.Group("g").Target[0].TemplateID})
			},
			[]string{
				"unknown cannot look up launch template g, version $Latest: ec2:DescribeLaunchTemplateVersions failed: RequestLimitExceeded: Request limit exceeded",
				"outdated launched from version 1; the group now uses h version 2 ($Latest)",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := newAccount(t)
			c.scene(a)
			var got []string
			for _, g := range a.read(t, ours) {
				for _, i := range g.Instances {
					verdict := drift.Check(&g, &i)
					got = append(got, strings.TrimSpace(string(verdict.Status)+" "+verdict.Reason))
				}
			}
			equal(t, got, c.want)
		})
	}
}
