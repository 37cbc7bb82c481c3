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

// machines are EC2's descriptions, by instance id.
type machines map[string]*types.Instance

// describeMachines finds the members of groups and of their warm pools. It asks by
// group, since a list of ids fails whole if EC2 has yet to hear of one of them.
func (c *Groups) describeMachines(ctx context.Context, groups []fleet.Group) (machines, error) {
	var occupied []string
	for _, g := range groups {
		if len(g.Instances) > 0 {
			occupied = append(occupied, escapeWildcards.Replace(g.Name))
		}
	}
	found := machines{}
	for names := range slices.Chunk(occupied, valuesPerFilter) {
		pages := ec2.NewDescribeInstancesPaginator(c.ec2, &ec2.DescribeInstancesInput{
			Filters:    []types.Filter{{Name: new("tag:aws:autoscaling:groupName"), Values: names}},
			MaxResults: new(int32(instancesPerPage)),
		})
		for pages.HasMorePages() {
			page, err := pages.NextPage(ctx)
			if err != nil {
				return nil, explain(err)
			}
			found.add(page.Reservations)
		}
	}
	return found, nil
}

func (m machines) add(reservations []types.Reservation) {
	for _, reservation := range reservations {
		for i, machine := range reservation.Instances {
			m[value(machine.InstanceId)] = &reservation.Instances[i]
		}
	}
}

// fillIn adds images, launch times and hostnames, which only EC2 knows.
func (m machines) fillIn(members []fleet.Instance) {
	for i := range members {
		if machine := m[members[i].ID]; machine != nil {
			members[i].Launch.Image, members[i].LaunchedAt = value(machine.ImageId), value(machine.LaunchTime)
			members[i].Hostname = value(machine.PrivateDnsName)
		}
	}
}
