package aws_test

import (
	"testing"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/contract"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestCloudContract(t *testing.T) {
	t.Parallel()
	contract.Cloud(t, func(t *testing.T, c *sim.Cloud) contract.CloudAdapter { return serve(t, c).adapter })
}

func TestEKSManagedGroupsHaveAnOperator(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	tags := map[string]string{"eks:nodegroup-name": "default"}
	a.AddGroup(sim.Group{Name: "g", Desired: 1, Tags: tags})
	equal(t, a.read(t, fleet.GroupSelector{Tags: tags})[0].Operator, "eks.amazonaws.com")
}

func TestAnEmptySelectorAsksForNothing(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	_, err := a.adapter.ReadGroups(t.Context(), fleet.GroupSelector{})
	fails(t, err, "no group is selected")
	equal(t, a.calls(), nil)
}

func TestAFailedReadOfActivityOrOfAPoolIsAnError(t *testing.T) {
	t.Parallel()
	for _, action := range []string{"DescribeInstanceRefreshes", "DescribeScalingActivities", "DescribeWarmPool"} {
		a := newAccount(t)
		a.AddGroup(sim.Group{Name: "g", Desired: 1, WarmPool: true, LaunchError: "no capacity"})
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
