package aws

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancing"
	classictypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancing/types"
	elbv2 "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
)

// standing is how a load balancer regards an instance. The zero value is unlisted.
type standing int

// Of an instance's standings on several ports, the highest counts.
const (
	draining standing = iota + 1
	healthy
	notHealthy
)

// targets are the instances that one load balancer lists, by id.
type targets map[string]standing

func (t targets) add(id string, s standing) {
	if s > t[id] {
		t[id] = s
	}
}

func (t targets) includeAny(ids map[string]bool) bool {
	for id := range t {
		if ids[id] {
			return true
		}
	}
	return false
}

// readable tells classic load balancers and their successors' target groups from
// other traffic sources.
func readable(source string) bool {
	parsed, err := arn.Parse(source)
	return err != nil || parsed.Service == "elasticloadbalancing"
}

// readTargets takes one call. A load balancer that is gone lists nothing.
func (c *Groups) readTargets(ctx context.Context, balancer string) (targets, error) {
	read := c.classicTargets
	if arn.IsARN(balancer) {
		read = c.groupTargets
	}
	found, err := read(ctx, balancer)
	if code := codeOf(err); code == "TargetGroupNotFound" || code == "LoadBalancerNotFound" {
		return targets{}, nil
	}
	return found, err
}

func (c *Groups) groupTargets(ctx context.Context, targetGroup string) (targets, error) {
	answer, err := c.targetGroups.DescribeTargetHealth(ctx, &elbv2.DescribeTargetHealthInput{TargetGroupArn: &targetGroup})
	if err != nil {
		return nil, err
	}
	return toTargets(answer.TargetHealthDescriptions), nil
}

func toTargets(described []types.TargetHealthDescription) targets {
	found := targets{}
	for _, d := range described {
		id := value(value(d.Target).Id)
		switch value(d.TargetHealth).State {
		case types.TargetHealthStateEnumUnused: // No traffic can reach it.
		case types.TargetHealthStateEnumDraining:
			found.add(id, draining)
		case types.TargetHealthStateEnumHealthy:
			found.add(id, healthy)
		default: // That includes unhealthy.draining, which is still registered.
			found.add(id, notHealthy)
		}
	}
	return found
}

func (c *Groups) classicTargets(ctx context.Context, name string) (targets, error) {
	answer, err := c.classic.DescribeInstanceHealth(ctx, &elb.DescribeInstanceHealthInput{LoadBalancerName: &name})
	if err != nil {
		return nil, err
	}
	return toClassicTargets(answer.InstanceStates), nil
}

// toClassicTargets reads descriptions, because a draining instance stays InService.
func toClassicTargets(described []classictypes.InstanceState) targets {
	found := targets{}
	for _, d := range described {
		switch id, description := value(d.InstanceId), value(d.Description); {
		case strings.Contains(description, "deregistration currently in progress"):
			found.add(id, draining)
		case strings.Contains(description, "not currently registered"):
		case value(d.State) == "InService":
			found.add(id, healthy)
		default:
			found.add(id, notHealthy)
		}
	}
	return found
}
