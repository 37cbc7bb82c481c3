package aws_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func behind(node, template string) string {
	return node + " launched from version 1; the group now uses " + template + " version 2 ($Latest)"
}

func TestCaseSimilarNames(t *testing.T) {
	t.Parallel()
	const exact, similar = "nodes.a.k8s.local", "zk-nodes.a.k8s.local"
	selecting := func(selector fleet.GroupSelector) func(*cluster) {
		return func(c *cluster) {
			elsewhere := newAccount(c.t)
			for _, a := range []*account{c.account, elsewhere} {
				a.AddGroup(sim.Group{Name: exact, Template: "shared", Desired: 1, Tags: fleet.AutoscalerTags("prod").Tags})
				a.AddGroup(sim.Group{Name: similar, Template: "shared", Desired: 1, Tags: fleet.AutoscalerTags("prod2").Tags})
				a.Publish("shared", sim.Image{})
			}
			before, node := c.Group(similar), c.world.Node(similar+"-1")
			c.selector = selector
			c.roll(c.plans(behind(exact+"-1", "shared")))
			c.allCurrent()
			equal(c.t, c.Group(similar), before)
			for _, w := range c.Writes() {
				equal(c.t, w.Subject == similar || w.Subject == node.Name || w.Subject == node.InstanceID, false)
			}
			equal(c.t, elsewhere.calls(), nil)
		}
	}
	scenes(t, map[string]func(*cluster){
		"by name":    selecting(fleet.GroupSelector{Names: []string{exact}}),
		"by cluster": selecting(fleet.AutoscalerTags("prod")),
		"part of a name": func(c *cluster) {
			c.AddGroup(sim.Group{Name: exact, Desired: 1})
			c.Publish(exact, sim.Image{})
			c.selector = fleet.GroupSelector{Names: []string{"nodes", "nodes*"}}
			c.plans()
			c.says(c.survey().Notice, "no Auto Scaling group is named nodes or nodes*")
		},
	})
}

func TestCaseThirdPage(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	var names, want []string
	for n := range 205 {
		names = append(names, fmt.Sprintf("g%03d", n))
		c.AddGroup(sim.Group{Name: names[n], Desired: 6, Template: fmt.Sprint("template-", n/204)})
	}
	c.Publish("template-1", sim.Image{})
	for n := range 6 {
		want = append(want, behind(fmt.Sprint("g204-", n+1), "template-1"))
	}

	c.plans(want...)
	// 1,230 instances cost nine calls.
	equal(t, c.calls(), map[string]int{"DescribeAutoScalingGroups": 3, "DescribeLaunchTemplateVersions": 2, "DescribeInstances": 3, "DescribeInstanceRefreshes": 1})
	for _, g := range c.read(t, ours) {
		for _, i := range g.Instances {
			equal(t, i.LaunchedAt.IsZero(), false)
		}
	}
	c.selector = fleet.GroupSelector{Names: names[85:]}
	c.plans(want...)
	equal(t, len(c.survey().Groups), 120)

	for _, scan := range []struct {
		action   string
		selector fleet.GroupSelector
	}{{"DescribeAutoScalingGroups", ours}, {"DescribeAutoScalingGroups", c.selector}, {"DescribeInstances", ours}} {
		c.server.Heal()
		c.Advance(10 * time.Minute) // The instances are read anew.
		c.server.Fail(awsserver.Failure{Action: scan.action, After: 1, Times: 1, Code: "InvalidNextToken"})
		groups, err := c.adapter.ReadGroups(t.Context(), scan.selector)
		fails(t, err, scan.action+" failed")
		equal(t, groups, nil)
	}
}

func TestCaseThrottledLookup(t *testing.T) {
	t.Parallel()
	// lookUpsOfG makes two outdated groups, and returns a failure for the first's template.
	lookUpsOfG := func(c *cluster) awsserver.Failure {
		for _, name := range []string{"g", "h"} {
			c.AddGroup(sim.Group{Name: name, Desired: 1})
			c.Publish(name, sim.Image{})
		}
		return awsserver.Failure{Action: "DescribeLaunchTemplateVersions", Value: c.Group("g").Target[0].TemplateID}
	}
	unknown := func(code, says string) func(*cluster) {
		return func(c *cluster) {
			failure := lookUpsOfG(c)
			failure.Code = code
			c.server.Fail(failure)
			c.plans(behind("h-1", "h"))
			report := c.survey().Groups[0]
			equal(c.t, []int{report.Unknown, report.Outdated}, []int{1, 0})
			c.says(report.Instances[0].Reason, says)
		}
	}
	scenes(t, map[string]func(*cluster){
		"throttled": unknown("", "cannot look up launch template g, version $Latest: ec2:DescribeLaunchTemplateVersions failed: RequestLimitExceeded"),
		"denied":    unknown("UnauthorizedOperation", "allow ec2:DescribeLaunchTemplateVersions"),
		"deleted":   unknown("InvalidLaunchTemplateId.NotFound", "NotFound"),
		"throttled once": func(c *cluster) {
			failure := lookUpsOfG(c)
			failure.Times = 1
			c.server.Fail(failure)
			c.plans(behind("g-1", "g"), behind("h-1", "h"))
		},
		"after approval": func(c *cluster) {
			failure := lookUpsOfG(c)
			r := c.plans(behind("g-1", "g"), behind("h-1", "h"))
			c.approve(r)
			failure.Code = "UnauthorizedOperation" // The SDK would sleep before it retries a throttle.
			c.server.Fail(failure)
			end := c.Now().Add(3 * time.Minute)
			c.until(r, func() bool { return c.Now().After(end) })
			equal(c.t, c.Instance("g-1").Lifecycle, fleet.InService)
			c.server.Heal()
			c.until(r, func() bool { return r.State == rollout.Succeeded })
			c.allCurrent()
		},
	})
}
