package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// What every template and launch configuration of the model has.
const (
	InstanceType = "m6i.xlarge"
	RootDevice   = "/dev/xvda"
)

// Settings are what a template version has besides its image. They are shown to
// readers, and change nothing in the model.
type Settings struct {
	VolumeSize     int
	HTTPTokens     string
	SecurityGroups []string
	// Tags are the instances'.
	Tags     map[string]string
	UserData string
}

// UsualSettings are those of a launch configuration, and of a template until it is revised.
func UsualSettings() Settings {
	return Settings{VolumeSize: 20, HTTPTokens: "optional", SecurityGroups: []string{"sg-0a1b2c3d4e5f60718"}, UserData: "#!/bin/sh\nnodeadm init\n"}
}

// Revise is Publish with a change to the settings of the version before.
func (c *Cloud) Revise(template string, image Image, edit func(*Settings)) int64 {
	defer c.edit()()
	version := c.publish(template, image)
	t := must(c.template(template))
	s := t.Settings[version]
	s.SecurityGroups, s.Tags = slices.Clone(s.SecurityGroups), maps.Clone(s.Tags)
	edit(&s)
	t.Settings[version] = s
	return version
}

// Configuration returns a launch configuration's image, and whether it exists.
func (c *Cloud) Configuration(name string) (Image, bool) {
	defer c.lock()()
	image, exists := c.configurations[name]
	return image, exists
}

// ImageName is empty for an image that is deregistered, or that only an override names.
func (c *Cloud) ImageName(id string) string {
	defer c.lock()()
	return c.imageNames[id]
}

// Deregister makes an image's name unknown. It can still be launched.
func (c *Cloud) Deregister(id string) {
	defer c.lock()()
	delete(c.imageNames, id)
}

func (c *Cloud) nameImage(id, owner string, serial int) {
	name := fmt.Sprintf("%s-image-%d", owner, serial)
	if c.lifelike {
		name = "amazon-eks-node-al2023-x86_64-standard-1.34-v" + time.Date(2025, time.October, 14*serial, 0, 0, 0, 0, time.UTC).Format("20060102")
	}
	c.imageNames[id] = cmp.Or(c.imageNames[id], name)
}

// CompareLaunches lists what differs: the image first, then by field. If a side has
// been deleted it returns an error, and what the launches themselves show.
func (c *Cloud) CompareLaunches(ctx context.Context, from, to fleet.Launch) ([]fleet.Difference, error) {
	defer c.lock()()
	if err := c.read(ctx, CompareLaunches, ""); err != nil {
		return nil, err
	}
	was, errFrom := c.fields(from)
	is, errTo := c.fields(to)
	err := cmp.Or(errFrom, errTo)
	if to.InstanceType == "" && err == nil {
		is[fleet.InstanceTypeField] = was[fleet.InstanceTypeField]
	}
	others := slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(is)))
	slices.Sort(others)
	others = slices.DeleteFunc(slices.Compact(others), func(field string) bool { return field == "ImageId" })
	var differences []fleet.Difference
	for _, field := range append([]string{"ImageId"}, others...) {
		switch a, b := was[field], is[field]; {
		case a == b, err != nil && (a == "" || b == ""):
		case field == "UserData":
			differences = append(differences, fleet.Difference{Field: field, Withheld: true})
		default:
			differences = append(differences, fleet.Difference{Field: field, From: a, To: b})
		}
	}
	return differences, err
}

// fields spells a launch in AWS's names.
func (c *Cloud) fields(l fleet.Launch) (map[string]string, error) {
	image, s, err := c.source(l)
	id := cmp.Or(l.Image, image.ID)
	fields := map[string]string{"ImageId": id, fleet.InstanceTypeField: l.InstanceType}
	if name := c.imageNames[id]; name != "" {
		fields["ImageId"] += " (" + name + ")"
	}
	if err != nil {
		return fields, fmt.Errorf("only images and instance types are compared, since %w", err)
	}
	if image.Parameter != "" {
		fields["ImageId.Parameter"] = "resolve:ssm:" + image.Parameter
	}
	fields[fleet.InstanceTypeField], fields["UserData"] = cmp.Or(l.InstanceType, InstanceType), s.UserData
	fields["BlockDeviceMappings["+RootDevice+"].Ebs.VolumeSize"] = strconv.Itoa(s.VolumeSize)
	fields["MetadataOptions.HttpTokens"] = s.HTTPTokens
	fields["SecurityGroupIds"] = strings.Join(slices.Sorted(slices.Values(s.SecurityGroups)), ", ")
	for key, value := range s.Tags {
		fields["TagSpecifications[instance].Tags["+key+"].Value"] = cmp.Or(value, `""`)
	}
	return fields, nil
}

func (c *Cloud) source(l fleet.Launch) (Image, Settings, error) {
	if l.Configuration == "" && l.Version == 0 {
		return Image{}, Settings{}, errors.New("AWS does not say which template version or launch configuration was used")
	}
	if image, exists := c.configurations[l.Configuration]; exists {
		return image, UsualSettings(), nil
	}
	if t, err := c.template(l.TemplateID); err == nil {
		if image, exists := t.Versions[l.Version]; exists {
			return c.today(image), t.Settings[l.Version], nil
		}
	}
	return Image{}, Settings{}, fmt.Errorf("%s cannot be read: it has been deleted", l.Source())
}
