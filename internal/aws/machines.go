package aws

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

const (
	instancesPerPage = 1000
	valuesPerFilter  = 200
	// machinesKept is four times the nodes that a cluster can have.
	machinesKept = 20000
)

var escapeWildcards = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`)

// machine is what only EC2 knows of an instance.
type machine struct {
	image, hostname string
	launchedAt      time.Time
}

func (m machine) fillIn(i *fleet.Instance) {
	i.Launch.Image, i.Hostname, i.LaunchedAt = m.image, m.hostname, m.launchedAt
}

// stint is a time for which a machine stays as it is. A start from a warm pool gives
// it a new launch time, and a new root volume another image.
type stint struct {
	id        string
	lifecycle fleet.Lifecycle
	launch    fleet.Launch
}

func stintOf(i *fleet.Instance) stint { return stint{i.ID, i.Lifecycle, i.Launch} }

// addMachines completes those members of each group that it is shown. EC2's
// descriptions are long, so it asks only for the ones that it does not remember.
func (c *Groups) addMachines(ctx context.Context, groups []fleet.Group, members func(*fleet.Group) []fleet.Instance) error {
	var unknown []*fleet.Instance
	var ids, names []string
	for g := range groups {
		all, before := members(&groups[g]), len(unknown)
		for i := range all {
			if known, found := c.machines.recall(stintOf(&all[i])); found {
				known.value.fillIn(&all[i])
			} else {
				unknown, ids = append(unknown, &all[i]), append(ids, all[i].ID)
			}
		}
		if len(unknown) > before {
			names = append(names, escapeWildcards.Replace(groups[g].Name))
		}
	}
	filter, values := "instance-id", ids
	if len(ids) > valuesPerFilter {
		filter, values = "tag:aws:autoscaling:groupName", names
	}
	found, err := c.describeMachines(ctx, filter, values)
	for _, i := range unknown {
		if found[i.ID].hostname != "" {
			c.machines.keep(stintOf(i), found[i.ID], forAWhile)
		}
		found[i.ID].fillIn(i)
	}
	return err
}

// describeMachines asks by filter, since a plain list of ids fails whole if EC2 has yet
// to hear of one of them.
func (c *Groups) describeMachines(ctx context.Context, filter string, values []string) (map[string]machine, error) {
	found := map[string]machine{}
	for some := range slices.Chunk(values, valuesPerFilter) {
		pages := ec2.NewDescribeInstancesPaginator(c.ec2, &ec2.DescribeInstancesInput{
			Filters: []types.Filter{{Name: &filter, Values: some}}, MaxResults: new(int32(instancesPerPage)),
		})
		for pages.HasMorePages() {
			page, err := pages.NextPage(ctx)
			if err != nil {
				return found, err
			}
			for _, reservation := range page.Reservations {
				for _, i := range reservation.Instances {
					found[value(i.InstanceId)] = machine{value(i.ImageId), value(i.PrivateDnsName), value(i.LaunchTime)}
				}
			}
		}
	}
	return found, nil
}
