package aws

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

const (
	imageField     = "ImageId"
	parameterField = "ImageId.Parameter"
	userDataField  = "UserData"
)

var errDeleted = errors.New("it has been deleted")

// CompareLaunches lists what differs between an instance's launch and a target's:
// the image first, then by field. With an error it returns what is known even so.
func (c *Groups) CompareLaunches(ctx context.Context, from, to fleet.Launch) ([]fleet.Difference, error) {
	before, errBefore := c.settingsOf(ctx, from)
	after, errAfter := c.settingsOf(ctx, to)
	unread := cmp.Or(errBefore, errAfter)
	differences := compare(from, to, before, after)
	if unread != nil {
		differences = slices.DeleteFunc(differences, func(d fleet.Difference) bool {
			return d.Field != imageField && d.Field != fleet.InstanceTypeField || d.From == "" || d.To == ""
		})
	}
	if len(differences) == 0 || differences[0].Field != imageField {
		return differences, unread
	}
	image := &differences[0]
	image.From, errBefore = c.namedImage(ctx, image.From)
	image.To, errAfter = c.namedImage(ctx, image.To)
	return differences, cmp.Or(unread, errBefore, errAfter)
}

func compare(from, to fleet.Launch, before, after settings) []fleet.Difference {
	was, is := before.launchedAs(from), after.launchedAs(to)
	if to.InstanceType == "" && before.fields[fleet.InstanceTypeField] == after.fields[fleet.InstanceTypeField] {
		// The group may choose types by requirements, whatever its template says.
		is[fleet.InstanceTypeField] = was[fleet.InstanceTypeField]
	}
	var differences []fleet.Difference
	if before.userData != after.userData {
		differences = append(differences, fleet.Difference{Field: userDataField, Withheld: true})
	}
	all := maps.Clone(was)
	maps.Copy(all, is)
	for field := range all {
		if field != imageField && was[field] != is[field] {
			differences = append(differences, fleet.Difference{Field: field, From: was[field], To: is[field]})
		}
	}
	slices.SortFunc(differences, func(a, b fleet.Difference) int { return cmp.Compare(a.Field, b.Field) })
	if was[imageField] != is[imageField] {
		differences = slices.Insert(differences, 0, fleet.Difference{Field: imageField, From: was[imageField], To: is[imageField]})
	}
	return differences
}

// launchedAs returns the fields with the image and type that a launch really has,
// which an SSM parameter or an override may settle.
func (s settings) launchedAs(l fleet.Launch) map[string]string {
	fields := map[string]string{}
	maps.Copy(fields, s.fields)
	if fromSSM(fields[imageField]) {
		fields[parameterField] = fields[imageField]
	}
	fields[imageField], fields[fleet.InstanceTypeField] = cmp.Or(l.Image, fields[imageField]), cmp.Or(l.InstanceType, fields[fleet.InstanceTypeField])
	return fields
}

func (c *Groups) settingsOf(ctx context.Context, l fleet.Launch) (s settings, err error) {
	switch {
	case l.Configuration != "":
		// Its name can be used again once it is deleted.
		s, err = c.launches.get(fleet.Launch{Configuration: l.Configuration}, forAWhile, func() (settings, error) {
			return c.configurationSettings(ctx, l.Configuration)
		})
	case l.TemplateID == "" || l.Version == 0:
		return s, errors.New("only images and instance types are compared, since AWS does not say which template version or launch configuration was used")
	default:
		s, err = c.launches.get(fleet.Launch{TemplateID: l.TemplateID, Version: l.Version}, forLong, func() (settings, error) {
			return c.versionSettings(ctx, l)
		})
	}
	if err != nil {
		return s, fmt.Errorf("only images and instance types are compared, since %s cannot be read: %w", l.Source(), err)
	}
	return s, nil
}

func (c *Groups) versionSettings(ctx context.Context, l fleet.Launch) (settings, error) {
	v, err := c.describeVersion(ctx, reference{id: l.TemplateID, version: strconv.FormatInt(l.Version, 10)}, false)
	if code := codeOf(err); strings.HasPrefix(code, "InvalidLaunchTemplate") && strings.Contains(code, "NotFound") {
		return settings{}, errDeleted
	}
	if err != nil {
		return settings{}, err
	}
	return toSettings(value(v.LaunchTemplateData)), nil
}

// namedImage returns the id with the image's name, or alone if that is not known.
func (c *Groups) namedImage(ctx context.Context, id string) (string, error) {
	if !strings.HasPrefix(id, "ami-") {
		return id, nil
	}
	name, err := c.imageNames.get(id, forLong, func() (string, error) { return c.imageName(ctx, id) })
	switch {
	case errors.Is(err, errDeleted):
		return id, nil
	case err != nil:
		return id, fmt.Errorf("the names of images are not known: %w", err)
	}
	return id + " (" + name + ")", nil
}

// imageName asks by filter, to which a deregistered image is no error. An outdated
// node's image is often deprecated, and would be left out.
func (c *Groups) imageName(ctx context.Context, id string) (string, error) {
	answer, err := c.ec2.DescribeImages(ctx, &ec2.DescribeImagesInput{
		Filters: []types.Filter{{Name: new("image-id"), Values: []string{id}}}, IncludeDeprecated: new(true), IncludeDisabled: new(true),
	})
	if err != nil {
		return "", explain(err)
	}
	if len(answer.Images) == 0 || value(answer.Images[0].Name) == "" {
		return "", errDeleted
	}
	return *answer.Images[0].Name, nil
}
