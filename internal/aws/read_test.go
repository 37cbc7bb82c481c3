package aws_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func names(groups []fleet.Group) []string {
	var all []string
	for _, g := range groups {
		all = append(all, g.Name)
	}
	return all
}

// Scenario tests read the model directly, so they are worth something only if
// that gives what the adapter would.
func TestTheAdapterSeesWhatTheModelShows(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	ssmGroup(a)
	for _, g := range []sim.Group{
		{Name: "h-busy", Min: 1, Zones: []string{sim.ZoneA, sim.ZoneB}, Suspended: []string{fleet.ProcessRebalance}, Refreshing: true},
		{Name: "i-balanced", LoadBalancers: []string{"arn:aws:elasticloadbalancing:::targetgroup/a", "arn:aws:vpc-lattice:::targetgroup/b", "classic"}},
		{Name: "j-weighted", Overrides: []sim.Override{{Type: "m6i.large", Weight: 1}, {Type: "m6i.2xlarge", Weight: 4}}},
		{Name: "k-vcpu", CapacityType: "vcpu", Overrides: []sim.Override{{}}},
		{Name: "l-units", CapacityType: "units", Overrides: []sim.Override{{Type: "m6i.large", Weight: 1, Image: "ami-own"}}},
		{Name: "m-others", WarmPool: true, Deleting: true, Operator: "ecs.amazonaws.com"},
		{Name: `n-\*<&>`, Configuration: "old"},
	} {
		g.Desired = 2
		a.AddGroup(g)
	}
	a.Publish("h-busy", sim.Image{})
	a.Protect("h-busy-1", true)
	a.FailLaunches("h-busy", "We currently do not have sufficient m6i.xlarge capacity.")
	ok(t, a.EnterStandby(t.Context(), "h-busy", a.Instance("h-busy-2").ID))
	a.Advance(5 * time.Minute)

	want, err := a.ReadGroups(t.Context(), ours)
	ok(t, err)
	equal(t, len(want), 8)
	equal(t, a.read(t, ours), want)
}

func TestEKSManagedGroupsHaveAnOperator(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	tags := map[string]string{"eks:nodegroup-name": "default"}
	a.AddGroup(sim.Group{Name: "g", Desired: 1, Tags: tags})
	equal(t, a.read(t, fleet.GroupSelector{Tags: tags})[0].Operator, "eks.amazonaws.com")
}

func TestSimilarNames(t *testing.T) {
	t.Parallel()
	a, elsewhere := newAccount(t), newAccount(t)
	a.AddGroup(sim.Group{Name: "nodes.a.k8s.local", Desired: 1, Tags: fleet.AutoscalerTags("prod").Tags})
	a.AddGroup(sim.Group{Name: "zk-nodes.a.k8s.local", Desired: 1, Tags: fleet.AutoscalerTags("prod2").Tags})
	a.AddGroup(sim.Group{Name: "half", Tags: map[string]string{"k8s.io/cluster-autoscaler/prod": "owned", "roll": ""}})
	a.AddGroup(sim.Group{Name: "valued", Tags: map[string]string{"roll": "no"}})
	elsewhere.AddGroup(sim.Group{Name: "nodes.a.k8s.local", Desired: 1})

	exact := []string{"nodes.a.k8s.local"}
	equal(t, names(a.read(t, fleet.GroupSelector{Names: []string{exact[0], exact[0], "nodes"}})), exact)
	equal(t, names(a.read(t, fleet.AutoscalerTags("prod"))), exact)
	equal(t, names(a.read(t, fleet.AutoscalerTags("Prod"))), nil)
	equal(t, names(a.read(t, fleet.GroupSelector{Tags: map[string]string{"roll": ""}})), []string{"half"})

	ok(t, a.adapter.SetMax(t.Context(), exact[0], 5))
	equal(t, []int{a.Group(exact[0]).Max, a.Group("zk-nodes.a.k8s.local").Max, elsewhere.Group(exact[0]).Max}, []int{5, 2, 2})
}

func TestAnEmptySelectorAsksForNothing(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	_, err := a.adapter.ReadGroups(t.Context(), fleet.GroupSelector{})
	fails(t, err, "no group is selected")
	equal(t, a.calls(), nil)
}

func TestThirdPage(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	var all []string
	for n := range 205 {
		all = append(all, fmt.Sprintf("g%03d", n))
		a.AddGroup(sim.Group{Name: all[n], Desired: 6, Template: fmt.Sprint("template-", n/204)})
	}
	a.Publish("template-1", sim.Image{})

	groups := a.read(t, ours)
	equal(t, names(groups), all)
	for _, g := range groups {
		for _, i := range g.Instances {
			equal(t, drift.Check(&g, &i).Status == drift.Outdated, g.Name == "g204")
			equal(t, i.LaunchedAt.IsZero(), false)
		}
	}
	// 1,230 instances cost nine calls.
	equal(t, a.calls(), map[string]int{"DescribeAutoScalingGroups": 3, "DescribeLaunchTemplateVersions": 2, "DescribeInstances": 3, "DescribeInstanceRefreshes": 1})
	equal(t, names(a.read(t, fleet.GroupSelector{Names: all[85:]})), all[85:])

	for _, action := range []string{"DescribeAutoScalingGroups", "DescribeInstances"} {
		a.server.Heal()
		a.server.Fail(awsserver.Failure{Action: action, After: 1, Code: "InvalidNextToken"})
		groups, err := a.adapter.ReadGroups(t.Context(), ours)
		fails(t, err, action+" failed")
		equal(t, groups, nil)
	}
}

func TestAFailedReadOfActivityIsAnError(t *testing.T) {
	t.Parallel()
	for _, action := range []string{"DescribeInstanceRefreshes", "DescribeScalingActivities"} {
		a := newAccount(t)
		a.AddGroup(sim.Group{Name: "g", Desired: 1, LaunchError: "no capacity"})
		a.Publish("g", sim.Image{})
		a.Resize("g", 2)
		a.server.Fail(awsserver.Failure{Action: action, Code: "AccessDenied", Message: "Not authorized."})
		_, err := a.adapter.ReadGroups(t.Context(), ours)
		fails(t, err, "AccessDenied: Not authorized; allow autoscaling:"+action+" in noderoll's IAM policy")
	}
}

func TestReadGroupIsOneCallAndIsRetried(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.AddGroup(sim.Group{Name: "g", Min: 1, Desired: 2})
	a.server.Fail(awsserver.Failure{Times: 1})
	g, err := a.adapter.ReadGroup(t.Context(), "g")
	ok(t, err)
	equal(t, g.Size, fleet.Size{Min: 1, Max: 4, Desired: 2})
	equal(t, g.Active(), 2)
	equal(t, a.calls(), map[string]int{"DescribeAutoScalingGroups": 2})

	_, err = a.adapter.ReadGroup(t.Context(), "gone")
	fails(t, err, "no Auto Scaling group is named gone")
}

func TestRateExceededIsRetriedOnlyForReads(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	a.AddGroup(sim.Group{Name: "g", Desired: 1})
	for _, action := range []string{"DescribeAutoScalingGroups", "UpdateAutoScalingGroup"} {
		a.server.Fail(awsserver.Failure{Action: action, Code: "RateExceeded", Message: "Slow down.", Times: 1})
	}
	_, err := a.adapter.ReadGroup(t.Context(), "g")
	ok(t, err)
	fails(t, a.adapter.SetMax(t.Context(), "g", 3), "RateExceeded")
	equal(t, a.calls(), map[string]int{"DescribeAutoScalingGroups": 2, "UpdateAutoScalingGroup": 1})
}
