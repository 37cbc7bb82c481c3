package aws

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"golang.org/x/sync/errgroup"

	"github.com/noderoll/noderoll/internal/fleet"
)

// reference is a template version as a group spells it.
type reference struct{ id, name, version string }

// choice is one thing that a group may launch, before any look-up.
type choice struct {
	reference
	instanceType, image string
}

func choicesOf(d *types.AutoScalingGroup) []choice {
	mixed := mixedTemplate(d)
	overrides := mixed.Overrides
	if len(overrides) == 0 {
		overrides = []types.LaunchTemplateOverrides{{}}
	}
	var choices []choice
	for _, o := range overrides {
		if spec := cmp.Or(o.LaunchTemplateSpecification, mixed.LaunchTemplateSpecification, d.LaunchTemplate); spec != nil {
			ref := reference{value(spec.LaunchTemplateId), value(spec.LaunchTemplateName), cmp.Or(value(spec.Version), "$Default")}
			choices = append(choices, choice{ref, value(o.InstanceType), value(o.ImageId)})
		}
	}
	return choices
}

// versions holds the outcome of looking up each distinct reference.
type versions map[reference]*lookUp

type lookUp struct {
	launch fleet.Launch
	err    error
}

func (c *Groups) lookUpVersions(ctx context.Context, groups []*types.AutoScalingGroup) versions {
	found := versions{}
	var calls errgroup.Group
	calls.SetLimit(parallelCalls)
	for _, d := range groups {
		for _, choice := range choicesOf(d) {
			if found[choice.reference] != nil {
				continue
			}
			l := &lookUp{}
			found[choice.reference] = l
			calls.Go(func() error {
				l.launch, l.err = c.resolve(ctx, choice.reference)
				return nil
			})
		}
	}
	_ = calls.Wait() // Each error stays with its reference.
	return found
}

func (v versions) target(d *types.AutoScalingGroup) (fleet.Target, error) {
	if name := value(d.LaunchConfigurationName); name != "" {
		return fleet.Target{{Configuration: name}}, nil
	}
	var target fleet.Target
	for _, choice := range choicesOf(d) {
		found := v[choice.reference]
		if found.err != nil {
			return nil, fmt.Errorf("cannot look up launch template %s, version %s: %w", cmp.Or(choice.name, choice.id), choice.version, found.err)
		}
		launch := found.launch
		launch.InstanceType = choice.instanceType
		if choice.image != "" {
			launch.Image, launch.ImageFloats = choice.image, true
		}
		target = append(target, launch)
	}
	return target, nil
}

// resolve asks twice for an image that comes from SSM, because the resolved
// answer no longer shows that it does.
func (c *Groups) resolve(ctx context.Context, ref reference) (fleet.Launch, error) {
	launch, err := c.launchOf(ctx, ref, false)
	if err == nil && fromSSM(launch.Image) {
		parameter := launch.Image
		launch, err = c.launchOf(ctx, reference{id: launch.TemplateID, version: strconv.FormatInt(launch.Version, 10)}, true)
		if err == nil && (launch.Image == "" || fromSSM(launch.Image)) {
			err = fmt.Errorf("EC2 gave no image for %s; check the parameter, and allow ssm:GetParameters in noderoll's IAM policy", parameter)
		}
		launch.ImageFloats = true
	}
	if strings.HasPrefix(ref.version, "$") {
		launch.Alias = ref.version
	}
	return launch, err
}

func fromSSM(image string) bool { return strings.HasPrefix(image, "resolve:ssm:") }

func (c *Groups) launchOf(ctx context.Context, ref reference, resolveImage bool) (fleet.Launch, error) {
	v, err := c.describeVersion(ctx, ref, resolveImage)
	return toLaunch(v), err
}

func toLaunch(v ec2types.LaunchTemplateVersion) fleet.Launch {
	return fleet.Launch{
		TemplateID: value(v.LaunchTemplateId), TemplateName: value(v.LaunchTemplateName),
		Version: value(v.VersionNumber), Image: value(value(v.LaunchTemplateData).ImageId),
	}
}

func (c *Groups) describeVersion(ctx context.Context, ref reference, resolveImage bool) (none ec2types.LaunchTemplateVersion, err error) {
	query := &ec2.DescribeLaunchTemplateVersionsInput{Versions: []string{ref.version}, ResolveAlias: &resolveImage}
	if ref.id != "" {
		query.LaunchTemplateId = &ref.id
	} else {
		query.LaunchTemplateName = &ref.name
	}
	answer, err := c.ec2.DescribeLaunchTemplateVersions(ctx, query)
	if err != nil {
		return none, explain(err)
	}
	if len(answer.LaunchTemplateVersions) != 1 {
		return none, fmt.Errorf("EC2 listed %d versions in place of one", len(answer.LaunchTemplateVersions))
	}
	return answer.LaunchTemplateVersions[0], nil
}
