package aws

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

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
			ref := reference{value(spec.LaunchTemplateId), value(spec.LaunchTemplateName), cmp.Or(value(spec.Version), defaultVersion)}
			choices = append(choices, choice{ref, value(o.InstanceType), value(o.ImageId)})
		}
	}
	return choices
}

func referencesOf(groups []*types.AutoScalingGroup) []reference {
	var refs []reference
	for _, d := range groups {
		for _, choice := range choicesOf(d) {
			refs = append(refs, choice.reference)
		}
	}
	return refs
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
		if strings.HasPrefix(choice.version, "$") {
			launch.Alias = choice.version
		}
		if choice.image != "" {
			launch.Image, launch.ImageFloats = choice.image, true
		}
		target = append(target, launch)
	}
	return target, nil
}
