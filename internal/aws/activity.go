package aws

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

// refreshing needs only the first page, which has the newest.
func (c *Groups) refreshing(ctx context.Context, group string) (bool, error) {
	answer, err := c.scaling.DescribeInstanceRefreshes(ctx, &autoscaling.DescribeInstanceRefreshesInput{
		AutoScalingGroupName: &group, MaxRecords: new(int32(5)),
	})
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(answer.InstanceRefreshes, active), nil
}

// active lists the ends, so that a status that AWS adds later counts as active.
func active(r types.InstanceRefresh) bool {
	return !slices.Contains([]types.InstanceRefreshStatus{
		types.InstanceRefreshStatusSuccessful, types.InstanceRefreshStatusFailed, types.InstanceRefreshStatusCancelled,
		types.InstanceRefreshStatusRollbackSuccessful, types.InstanceRefreshStatusRollbackFailed,
	}, r.Status)
}

func (c *Groups) launchFailure(ctx context.Context, group string) (*fleet.LaunchFailure, error) {
	answer, err := c.scaling.DescribeScalingActivities(ctx, &autoscaling.DescribeScalingActivitiesInput{AutoScalingGroupName: &group})
	if err != nil {
		return nil, err
	}
	return failureAmong(answer.Activities), nil
}

// failureAmong goes by time, since AWS lists activities in progress first. Only
// its description tells a launch from any other activity.
func failureAmong(activities []types.Activity) *fleet.LaunchFailure {
	var latest types.Activity
	for _, a := range activities {
		if launchesMember(value(a.Description)) && value(a.StartTime).After(value(latest.StartTime)) {
			latest = a
		}
	}
	if latest.StatusCode != types.ScalingActivityStatusCodeFailed && latest.StatusCode != types.ScalingActivityStatusCodeCancelled {
		return nil
	}
	return &fleet.LaunchFailure{At: value(latest.StartTime), Reason: strings.Join(strings.Fields(value(latest.StatusMessage)), " ")}
}

func launchesMember(description string) bool {
	return strings.HasPrefix(description, "Launching") && !strings.Contains(description, "into warm pool")
}
