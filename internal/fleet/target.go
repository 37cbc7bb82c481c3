package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Launch is one way to launch an instance: a launch template version or a
// launch configuration, and the image that comes of it.
type Launch struct {
	// InstanceType is empty in a target that accepts any type: a group with no
	// overrides, or an override that gives requirements.
	InstanceType  string `json:"instance_type,omitempty"`
	Configuration string `json:"launch_configuration,omitempty"`
	TemplateID    string `json:"template_id,omitempty"`
	TemplateName  string `json:"template_name,omitempty"`
	Version       int64  `json:"version,omitempty"`
	// Alias is "$Latest" or "$Default" where a group follows one.
	Alias string `json:"alias,omitempty"`
	Image string `json:"image,omitempty"`
	// ImageFloats is set where the version does not settle the image: it comes
	// from an SSM parameter or from an override.
	ImageFloats bool `json:"image_floats,omitempty"`
}

// Source names the template version or launch configuration.
func (l Launch) Source() string {
	switch {
	case l.Configuration != "":
		return "launch configuration " + l.Configuration
	case l.TemplateID == "":
		return "no launch template or configuration"
	case l.Version == 0:
		return cmp.Or(l.TemplateName, l.TemplateID) + " at an unknown version"
	}
	return fmt.Sprintf("%s version %d", cmp.Or(l.TemplateName, l.TemplateID), l.Version)
}

// String names the source and its image.
func (l Launch) String() string {
	if l.Image == "" {
		return l.Source()
	}
	return fmt.Sprintf("%s (%s)", l.Source(), l.Image)
}

// Target is everything a group may launch today, with aliases and parameters
// resolved: one Launch for each override, or a single one.
type Target []Launch

// Key is equal for targets that launch the same things, whatever their order
// and however their versions are spelled.
func (t Target) Key() string {
	keys := make([]string, len(t))
	for i, l := range t {
		keys[i] = fmt.Sprintf("%q %q %q %d %q", l.InstanceType, l.Configuration, l.TemplateID, l.Version, l.Image)
	}
	slices.Sort(keys)
	return strings.Join(slices.Compact(keys), ";")
}

// String names each distinct source and image.
func (t Target) String() string {
	names := make([]string, len(t))
	for i, l := range t {
		names[i] = l.String()
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " or ")
}
