package aws

import (
	"cmp"
	"context"

	"github.com/noderoll/noderoll/internal/fleet"
)

// health is one load balancer's targets, or why those can never be read as
// things stand.
type health struct {
	targets
	problem string
}

func (c *Groups) addHealth(ctx context.Context, groups []*fleet.Group) error {
	var attached []string
	for _, g := range groups {
		attached = append(attached, g.LoadBalancers...)
	}
	found, err := readEach(ctx, attached, c.health)
	for _, g := range groups {
		for _, balancer := range g.LoadBalancers {
			g.HealthError = cmp.Or(g.HealthError, found[balancer].problem)
			for i := range g.Instances {
				if member := &g.Instances[i]; found[balancer].targets[member.ID] == healthy {
					member.HealthyIn = append(member.HealthyIn, balancer)
				}
			}
		}
	}
	return err
}

// health reports as a problem only what a person must mend. Trouble that passes,
// like throttling, is an error: no plan should be blocked or changed by it.
func (c *Groups) health(ctx context.Context, balancer string) (health, error) {
	if !readable(balancer) {
		return health{problem: "noderoll cannot read the health of targets in " + balancer + ", which is not an Elastic Load Balancing target group"}, nil
	}
	found, err := c.readTargets(ctx, balancer)
	if denies(codeOf(err)) {
		return health{problem: explain(err).Error()}, nil
	}
	return health{targets: found}, err
}
