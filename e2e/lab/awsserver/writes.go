package awsserver

import (
	"context"
	"maps"
	"slices"
	"strings"
)

// change carries out a write. It refuses any form of a call that the model would
// get wrong, rather than ignore a parameter.
func (s *Server) change(ctx context.Context, action string, q query) error {
	const (
		groupKey     = "AutoScalingGroupName"
		instanceKey  = "InstanceIds.member.1"
		processKey   = "ScalingProcesses.member.1"
		decrementKey = "ShouldDecrementDesiredCapacity"
	)
	group := q.Get(groupKey)
	switch {
	case action == "EnterStandby" && q.only(groupKey, instanceKey, decrementKey) && q.Get(decrementKey) == "false":
		return s.cloud.EnterStandby(ctx, group, q.Get(instanceKey))
	case action == "ExitStandby" && q.only(groupKey, instanceKey):
		return s.cloud.ExitStandby(ctx, group, q.Get(instanceKey))
	case action == "TerminateInstanceInAutoScalingGroup" && q.only("InstanceId", decrementKey):
		return s.cloud.Terminate(ctx, q.Get("InstanceId"), q.Get(decrementKey) == "true")
	case action == "SuspendProcesses" && q.only(groupKey, processKey):
		return s.cloud.SuspendProcess(ctx, group, q.Get(processKey))
	case action == "ResumeProcesses" && q.only(groupKey, processKey):
		return s.cloud.ResumeProcess(ctx, group, q.Get(processKey))
	case action == "UpdateAutoScalingGroup" && q.only(groupKey, "MaxSize"):
		return resize(ctx, q, "MaxSize", s.cloud.SetMax)
	case action == "SetDesiredCapacity" && q.only(groupKey, "DesiredCapacity", "HonorCooldown") && q.Get("HonorCooldown") == "false":
		return resize(ctx, q, "DesiredCapacity", s.cloud.SetDesired)
	case action == "PutWarmPool" && q.only(groupKey, "MinSize", "MaxGroupPreparedCapacity", "PoolState", reuseKey):
		return s.putWarmPool(ctx, q)
	}
	return refuse("InvalidAction", "%s with %s is not modelled", action, strings.Join(slices.Sorted(maps.Keys(q.Values)), ", "))
}

// only reports whether the call has just those parameters, besides Action and Version.
func (q query) only(keys ...string) bool {
	return len(q.Values) == len(keys)+2 && !slices.ContainsFunc(keys, func(key string) bool { return !q.Has(key) })
}

func resize(ctx context.Context, q query, key string, set func(context.Context, string, int) error) error {
	size, err := q.number(key)
	if err != nil {
		return err
	}
	return set(ctx, q.Get("AutoScalingGroupName"), size)
}
