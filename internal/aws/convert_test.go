package aws

import (
	"maps"
	"testing"

	scaling "github.com/aws/aws-sdk-go-v2/service/autoscaling/types"
	classictypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancing/types"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
)

// These are answers that the model never gives.

func TestTargetStatesAndPorts(t *testing.T) {
	t.Parallel()
	var described []types.TargetHealthDescription
	for id, ports := range map[string][]types.TargetHealthStateEnum{
		"unused": {"unused"}, "unavailable": {"unavailable"}, "grace": {"unhealthy.draining"}, "new state": {"dozing"},
		"one port fails": {"healthy", "unhealthy"}, "one port drains": {"healthy", "draining"}, "both drain": {"draining", "draining"},
	} {
		for _, state := range ports {
			described = append(described, types.TargetHealthDescription{Target: &types.TargetDescription{Id: &id}, TargetHealth: &types.TargetHealth{State: state}})
		}
	}
	want := targets{
		"unavailable": notHealthy, "grace": notHealthy, "new state": notHealthy,
		"one port fails": notHealthy, "one port drains": healthy, "both drain": draining,
	}
	if got := toTargets(described); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAClassicLoadBalancerMayListWhatItHasLetGo(t *testing.T) {
	t.Parallel()
	got := toClassicTargets([]classictypes.InstanceState{
		{InstanceId: new("gone"), State: new("OutOfService"), Description: new("Instance is not currently registered with the LoadBalancer.")},
		{InstanceId: new("unknown"), State: new("Unknown"), Description: new("A transient error occurred. Please try again later.")},
	})
	if want := (targets{"unknown": notHealthy}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPoolThatIsBeingDeletedIsNone(t *testing.T) {
	t.Parallel()
	if got := toPool(&scaling.WarmPoolConfiguration{Status: scaling.WarmPoolStatusPendingDelete}); got != nil {
		t.Errorf("got %v", got)
	}
}

func TestAnUnknownStackOperationCountsAsBusy(t *testing.T) {
	t.Parallel()
	if !changesResources("REFACTOR_IN_PROGRESS") {
		t.Error("it does not")
	}
}
