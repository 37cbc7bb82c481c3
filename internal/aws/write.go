package aws

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/smithy-go"

	"github.com/noderoll/noderoll/internal/fleet"
)

// EnterStandby sets an instance aside, for the group to launch another.
func (c *Groups) EnterStandby(ctx context.Context, group, instanceID string) error {
	if err := c.confirmCalm(ctx, group, ""); err != nil {
		return err
	}
	return once(ctx, c.scaling.EnterStandby, &autoscaling.EnterStandbyInput{
		AutoScalingGroupName: &group, InstanceIds: []string{instanceID}, ShouldDecrementDesiredCapacity: new(false),
	})
}

// ExitStandby puts it back in service, which raises desired capacity by one.
func (c *Groups) ExitStandby(ctx context.Context, group, instanceID string) error {
	return once(ctx, c.scaling.ExitStandby, &autoscaling.ExitStandbyInput{AutoScalingGroupName: &group, InstanceIds: []string{instanceID}})
}

// Terminate ends an instance through its group, so that lifecycle hooks run.
func (c *Groups) Terminate(ctx context.Context, instanceID string, decrement bool) error {
	if err := c.confirmCalm(ctx, "", instanceID); err != nil {
		return err
	}
	return once(ctx, c.scaling.TerminateInstanceInAutoScalingGroup, &autoscaling.TerminateInstanceInAutoScalingGroupInput{
		InstanceId: &instanceID, ShouldDecrementDesiredCapacity: &decrement,
	})
}

// SuspendProcess suspends one scaling process.
func (c *Groups) SuspendProcess(ctx context.Context, group, process string) error {
	return once(ctx, c.scaling.SuspendProcesses, &autoscaling.SuspendProcessesInput{AutoScalingGroupName: &group, ScalingProcesses: []string{process}})
}

// ResumeProcess resumes one scaling process.
func (c *Groups) ResumeProcess(ctx context.Context, group, process string) error {
	return once(ctx, c.scaling.ResumeProcesses, &autoscaling.ResumeProcessesInput{AutoScalingGroupName: &group, ScalingProcesses: []string{process}})
}

// SetMax sets the maximum size and nothing else.
func (c *Groups) SetMax(ctx context.Context, group string, size int) error {
	return once(ctx, c.scaling.UpdateAutoScalingGroup, &autoscaling.UpdateAutoScalingGroupInput{AutoScalingGroupName: &group, MaxSize: new(int32(size))})
}

// SetDesired sets desired capacity, with no regard for cooldowns.
func (c *Groups) SetDesired(ctx context.Context, group string, size int) error {
	if err := c.confirmCalm(ctx, group, ""); err != nil {
		return err
	}
	return once(ctx, c.scaling.SetDesiredCapacity, &autoscaling.SetDesiredCapacityInput{
		AutoScalingGroupName: &group, DesiredCapacity: new(int32(size)), HonorCooldown: new(false),
	})
}

// once sends a write with no retry. The SDK would repeat it after a lost reply,
// and a second decrement makes the group end an undrained node.
func once[In, Out any](ctx context.Context, call func(context.Context, In, ...func(*autoscaling.Options)) (Out, error), input In) error {
	var sent delivery
	_, err := call(ctx, input, func(o *autoscaling.Options) {
		sent.client = o.HTTPClient
		o.Retryer, o.HTTPClient = sdk.NopRetryer{}, &sent
	})
	if err != nil && sent.hadNoEffect(err) {
		return fleet.Refused(explain(err))
	}
	return explain(err)
}

// delivery watches how far one request gets.
type delivery struct {
	client    autoscaling.HTTPClient
	connected atomic.Bool
	status    int
}

func (d *delivery) Do(r *http.Request) (*http.Response, error) {
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { d.connected.Store(true) }}
	response, err := d.client.Do(r.WithContext(httptrace.WithClientTrace(r.Context(), trace)))
	if err == nil {
		d.status = response.StatusCode
	}
	return response, err
}

// hadNoEffect holds if the request never left, or AWS itself turned it down. A
// 5xx proves nothing, and nor does a 4xx with no code, which may be a proxy's.
func (d *delivery) hadNoEffect(err error) bool {
	answer, answered := errors.AsType[smithy.APIError](err)
	return !d.connected.Load() || answered && d.status/100 == 4 && answer.ErrorCode() != "UnknownError"
}
