package aws

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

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
