package aws

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

const (
	instancesPerPage = 1000
	valuesPerFilter  = 200
)

var escapeWildcards = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`)

// addMachines fills in images and launch times, which only EC2 knows. It asks by
// group, since a list of ids fails whole if EC2 has yet to hear of one of them.
func (c *Groups) addMachines(ctx context.Context, groups []fleet.Group) error {
	members := map[string]*fleet.Instance{}
	var occupied []string
	for _, g := range groups {
		for i := range g.Instances {
			members[g.Instances[i].ID] = &g.Instances[i]
		}
		if len(g.Instances) > 0 {
			occupied = append(occupied, escapeWildcards.Replace(g.Name))
		}
	}
	for names := range slices.Chunk(occupied, valuesPerFilter) {
		pages := ec2.NewDescribeInstancesPaginator(c.ec2, &ec2.DescribeInstancesInput{
			Filters:    []types.Filter{{Name: new("tag:aws:autoscaling:groupName"), Values: names}},
			MaxResults: new(int32(instancesPerPage)),
		})
		for pages.HasMorePages() {
			page, err := pages.NextPage(ctx)
			if err != nil {
				return explain(err)
			}
			fillIn(members, page.Reservations)
		}
	}
	return nil
}

func fillIn(members map[string]*fleet.Instance, reservations []types.Reservation) {
	for _, reservation := range reservations {
		for _, machine := range reservation.Instances {
			if member := members[value(machine.InstanceId)]; member != nil {
				member.Launch.Image, member.LaunchedAt = value(machine.ImageId), value(machine.LaunchTime)
			}
		}
	}
}
