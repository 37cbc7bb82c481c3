package awsserver

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/sim"
)

const maxFilterValues = 200

type versionsResult struct {
	Versions []versionXML `xml:"launchTemplateVersionSet>item"`
}

type versionXML struct {
	ID     string `xml:"launchTemplateId"`
	Name   string `xml:"launchTemplateName"`
	Number int64  `xml:"versionNumber"`
	Image  string `xml:"launchTemplateData>imageId"`
}

type instancesResult struct {
	Reservations []reservationXML `xml:"reservationSet>item"`
	NextToken    string           `xml:"nextToken,omitempty"`
}

type reservationXML struct {
	ID         string    `xml:"instancesSet>item>instanceId"`
	Image      string    `xml:"instancesSet>item>imageId"`
	LaunchTime time.Time `xml:"instancesSet>item>launchTime"`
	Hostname   string    `xml:"instancesSet>item>privateDnsName"`
}

func (s *Server) describeVersions(q query) (versionsResult, error) {
	id, name := q.Get("LaunchTemplateId"), q.Get("LaunchTemplateName")
	if (id == "") == (name == "") {
		return versionsResult{}, refuse("InvalidParameterCombination", "Specify either a launch template id or a name, but not both.")
	}
	t, exists := s.cloud.Template(cmp.Or(id, name))
	if !exists {
		return versionsResult{}, refuse("InvalidLaunchTemplateId.NotFound", "The specified launch template, %s, does not exist.", cmp.Or(id, name))
	}
	var result versionsResult
	for _, version := range q.list("LaunchTemplateVersion") {
		number, exists := t.Number(version)
		if !exists {
			return versionsResult{}, refuse("InvalidLaunchTemplateId.VersionNotFound", "Could not find the specified version %s for the launch template with ID %s.", version, t.ID)
		}
		image := t.Versions[number]
		if image.Parameter != "" && q.Get("ResolveAlias") != "true" {
			image.ID = "resolve:ssm:" + image.Parameter
		}
		result.Versions = append(result.Versions, versionXML{t.ID, t.Name, number, image.ID})
	}
	return result, nil
}

func (s *Server) describeInstances(q query) (instancesResult, error) {
	filters := q.filters("Filter", "Value")
	if len(filters) != 1 || filters[0].name != "tag:aws:autoscaling:groupName" {
		return instancesResult{}, refuse("InvalidParameterValue", "Only a filter on the group's tag is modelled.")
	}
	if len(filters[0].values) > maxFilterValues {
		return instancesResult{}, refuse("FilterLimitExceeded", "The maximum number of filter values specified on a single call is %d", maxFilterValues)
	}
	groups := anyOf(filters[0].values)
	instances := slices.DeleteFunc(append(s.cloud.Instances(), s.cloud.Warmed()...), func(i sim.Instance) bool { return !groups.MatchString(i.Group) })
	instances, next, err := page(instances, q, paging{"MaxResults", "NextToken", 1000, 1000})
	result := instancesResult{NextToken: next}
	for _, i := range instances {
		result.Reservations = append(result.Reservations, reservationXML{i.ID, i.Launch.Image, i.LaunchedAt.UTC(), i.Hostname})
	}
	return result, err
}

// anyOf compiles EC2 filter values, in which * and ? are wildcards unless a
// backslash comes first.
func anyOf(values []string) *regexp.Regexp {
	wildcards := strings.NewReplacer(`\\\\`, `\\`, `\\\*`, `\*`, `\\\?`, `\?`, `\\`, ``, `\*`, `.*`, `\?`, `.`)
	patterns := make([]string, len(values))
	for i, value := range values {
		patterns[i] = wildcards.Replace(regexp.QuoteMeta(value))
	}
	return regexp.MustCompile("^(?:" + strings.Join(patterns, "|") + ")$")
}
