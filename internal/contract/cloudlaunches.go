package contract

import (
	"fmt"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func cloudLaunches() []cloudClause {
	return []cloudClause{
		{"versions are compared field by field", comparesVersions},
		{"a version that changes nothing has no differences", func(s *cloudScene) {
			s.model.Revise("g", sim.Image{ID: "ami-same"}, func(v *sim.Settings) { v.SecurityGroups = []string{"sg-a", "sg-b"} })
			s.model.AddGroup(sim.Group{Name: "g", Desired: 1})
			s.model.Revise("g", sim.Image{ID: "ami-same"}, func(v *sim.Settings) { v.SecurityGroups = []string{"sg-b", "sg-a"} })
			s.changes()
		}},
		{"launches are compared across templates and overrides", func(s *cloudScene) {
			s.model.AddGroup(sim.Group{Name: "g", Desired: 1})
			s.model.Revise("arm", sim.Image{}, func(v *sim.Settings) { v.VolumeSize = 30 })
			s.model.Change("g", func(g *sim.Group) { g.Overrides = []sim.Override{{Type: "m7g.xlarge", Template: "arm"}} })
			s.changes("ImageId: ami-g-1 (g-image-1) -> ami-arm-1 (arm-image-1)", volumeSize+": 20 -> 30", "InstanceType: m6i.xlarge -> m7g.xlarge")
		}},
		{"a type that requirements choose is no difference", func(s *cloudScene) {
			s.outdated(sim.Group{Desired: 1, Overrides: []sim.Override{{Type: "c6i.large"}}})
			s.model.Change("g", func(g *sim.Group) { g.Overrides = []sim.Override{{}} })
			s.changes(newImage)
		}},
		{"an SSM image differs at the same version", comparesSSM},
		{"a launch configuration is compared with another, and with a template", comparesConfigurations},
		{"a deregistered image keeps its id", func(s *cloudScene) {
			s.outdated(sim.Group{Desired: 1})
			s.model.Deregister("ami-g-1")
			s.changes("ImageId: ami-g-1 -> ami-g-2 (g-image-2)")
		}},
		{"a deleted version leaves the images to compare", func(s *cloudScene) {
			s.model.Publish("g", sim.Image{})
			s.model.Revise("g", sim.Image{}, func(v *sim.Settings) { v.VolumeSize, v.UserData = 50, "other" })
			s.model.AddGroup(sim.Group{Name: "g", Desired: 1})
			s.model.Revert("g")
			s.changesInPart("g version 2 cannot be read: it has been deleted", "ImageId: ami-g-2 (g-image-2) -> ami-g-1 (g-image-1)")
		}},
	}
}

const (
	newImage   = "ImageId: ami-g-1 (g-image-1) -> ami-g-2 (g-image-2)"
	volumeSize = "BlockDeviceMappings[/dev/xvda].Ebs.VolumeSize"
)

// compare is from group g's first instance to its target.
func (s *cloudScene) compare() ([]string, error) {
	s.Helper()
	g := s.group()
	differences, err := s.CompareLaunches(s.ctx, g.Instances[0].Launch, g.Target[0])
	var lines []string
	for _, d := range differences {
		if d == (fleet.Difference{Field: d.Field, Withheld: true}) {
			lines = append(lines, d.Field+" is withheld")
		} else {
			lines = append(lines, fmt.Sprintf("%s: %s -> %s", d.Field, d.From, d.To))
		}
	}
	return lines, err
}

func (s *cloudScene) changes(want ...string) {
	s.Helper()
	got, err := s.compare()
	s.must(err)
	s.must(differs(want, got))
}

func (s *cloudScene) changesInPart(why string, want ...string) {
	s.Helper()
	got, err := s.compare()
	s.says(fmt.Sprint(err), why)
	s.must(differs(want, got))
}

func comparesVersions(s *cloudScene) {
	s.model.Revise("g", sim.Image{}, func(v *sim.Settings) {
		v.SecurityGroups, v.Tags = []string{"sg-a"}, map[string]string{"kept": "yes", "team": "shop"}
	})
	s.model.AddGroup(sim.Group{Name: "g", Desired: 1})
	s.model.Revise("g", sim.Image{}, func(v *sim.Settings) {
		v.VolumeSize, v.HTTPTokens, v.UserData = 50, "required", "password=hunter2"
		v.SecurityGroups, v.Tags = []string{"sg-b", "sg-a"}, map[string]string{"added": "", "kept": "yes"}
	})
	s.changes(newImage, volumeSize+": 20 -> 50", "MetadataOptions.HttpTokens: optional -> required", "SecurityGroupIds: sg-a -> sg-a, sg-b",
		`TagSpecifications[instance].Tags[added].Value:  -> ""`, "TagSpecifications[instance].Tags[team].Value: shop -> ", "UserData is withheld")
}

func comparesSSM(s *cloudScene) {
	s.model.SetParameter("/ami", sim.Image{ID: "ami-old"})
	s.model.Publish("g", sim.Image{Parameter: "/ami"})
	s.model.AddGroup(sim.Group{Name: "g", Desired: 1})
	s.changes()
	s.model.SetParameter("/ami", sim.Image{ID: "ami-new"})
	s.changes(fmt.Sprintf("ImageId: ami-old (%s) -> ami-new (%s)", s.model.ImageName("ami-old"), s.model.ImageName("ami-new")))
	s.model.Publish("g", sim.Image{ID: "ami-old"})
	s.changes("ImageId.Parameter: resolve:ssm:/ami -> ")
}

func comparesConfigurations(s *cloudScene) {
	s.model.AddGroup(sim.Group{Name: "g", Desired: 1, Configuration: "old"})
	s.model.Change("g", func(g *sim.Group) { g.Configuration = "new" })
	s.changes("ImageId: ami-old-1 (old-image-1) -> ami-new-1 (new-image-1)")

	const toTemplate = "ImageId: ami-old-1 (old-image-1) -> ami-g-1 (g-image-1)"
	s.model.Revise("g", sim.Image{}, func(v *sim.Settings) { v.HTTPTokens = "required" })
	s.model.Change("g", func(g *sim.Group) { g.Configuration = "" })
	s.changes(toTemplate, "MetadataOptions.HttpTokens: optional -> required")

	s.model.DeleteConfiguration("old")
	s.changesInPart("AWS does not say which template version or launch configuration was used", toTemplate)
}
