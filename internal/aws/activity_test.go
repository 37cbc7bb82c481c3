package aws

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"
)

func TestOnlyTheLatestLaunchCounts(t *testing.T) {
	t.Parallel()
	activity := func(second int64, description string, status types.ScalingActivityStatusCode) types.Activity {
		return types.Activity{StartTime: new(time.Unix(second, 0)), Description: &description, StatusCode: status, StatusMessage: new("No\ncapacity.")}
	}
	activities := []types.Activity{
		activity(1, "Launching a new EC2 instance: i-1", "MidLifecycleAction"),
		activity(4, "Moving EC2 instance to Standby: i-0", "Successful"),
		activity(5, "Launching a new EC2 instance into warm pool: i-3", "Successful"),
		activity(2, "Launching a new EC2 instance.  Status Reason: No capacity.", "Failed"),
	}
	if got := failureAmong(activities); got == nil || got.Reason != "No capacity." || got.At.Unix() != 2 {
		t.Errorf("got %v, want the failure at second 2", got)
	}
	if got := failureAmong(append(activities, activity(3, "Launching a new EC2 instance from warm pool: i-2", "Successful"))); got != nil {
		t.Errorf("got %v after a launch that worked", got)
	}
}
