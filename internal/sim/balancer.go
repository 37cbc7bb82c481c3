package sim

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

const targetGroupPrefix = "arn:aws:elasticloadbalancing:"

// TargetGroup makes a target group's ARN.
func TargetGroup(name string) string {
	return targetGroupPrefix + "eu-west-1:123456789012:targetgroup/" + name + "/0123456789abcdef"
}

// IsClassic reports whether a traffic source is a classic load balancer.
func IsClassic(balancer string) bool { return !strings.HasPrefix(balancer, "arn:") }

// IsTargetGroup reports whether it is a target group of Elastic Load Balancing.
func IsTargetGroup(balancer string) bool { return strings.HasPrefix(balancer, targetGroupPrefix) }

// Balancer is the load balancer of a Service. It registers every node, and
// deregisters one a little after that gets the exclusion label.
type Balancer struct {
	// Name is a classic load balancer's, or an ARN as TargetGroup makes it.
	Name string
	// Draining is how long a deregistered node's connections may go on.
	Draining time.Duration
	// IgnoresExclusion makes it keep a node until the machine is off. No care can
	// spare its connections, so they do not count as cut.
	IgnoresExclusion bool
	// Unrelated makes it another cluster's, with none of these nodes.
	Unrelated bool
}

// AddBalancer adds a load balancer in which the present nodes are healthy.
func (c *Cloud) AddBalancer(b Balancer) {
	defer c.edit()()
	c.addBalancer(b)
}

func (c *Cloud) addBalancer(b Balancer) {
	if slices.Contains(c.balancerNames(), b.Name) {
		panic("sim: there already is a load balancer named " + b.Name)
	}
	c.balancers = append(c.balancers, b)
	for _, g := range c.groups {
		c.register(g)
		g.passChecks(func(balancer string) bool { return balancer == b.Name })
	}
}

// Balancers names every classic load balancer and target group, attached or not.
func (c *Cloud) Balancers() []string {
	defer c.lock()()
	return c.balancerNames()
}

func (c *Cloud) balancerNames() []string {
	var names []string
	for _, b := range c.balancers {
		names = append(names, b.Name)
	}
	for _, g := range c.groups {
		names = append(names, g.LoadBalancers...)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), unreadable)
}

func unreadable(source string) bool { return !IsClassic(source) && !IsTargetGroup(source) }

// FailHealthChecks makes every target of a load balancer unhealthy, or ends that.
func (c *Cloud) FailHealthChecks(balancer string, failing bool) {
	defer c.edit()()
	if !slices.Contains(c.balancerNames(), balancer) {
		panic("sim: load balancer " + balancer + " does not exist")
	}
	c.failingChecks[balancer] = failing
}

// Exclude tells a Cloud with no World whether a node has the exclusion label. An
// instance that is gone needs nothing, since a real cluster learns that late.
func (c *Cloud) Exclude(node string, excluded bool) {
	defer c.edit()()
	if i, err := c.instance(node); err == nil {
		i.excluded = excluded
	}
}

// ReadRegistrations returns the load balancers that list each instance, by name.
func (c *Cloud) ReadRegistrations(ctx context.Context, instanceIDs []string) (map[string][]fleet.Registration, error) {
	defer c.lock()()
	if err := c.read(ctx, ReadRegistrations, ""); err != nil {
		return nil, err
	}
	found := map[string][]fleet.Registration{}
	for _, g := range c.past.read(c.now, c.describe) {
		for _, i := range g.Instances {
			for _, t := range i.Targets {
				if slices.Contains(instanceIDs, i.ID) && !unreadable(t.Balancer) {
					found[i.ID] = append(found[i.ID], fleet.Registration{Balancer: t.Balancer, Draining: t.State == TargetDraining, Healthy: t.State == TargetHealthy})
				}
			}
		}
	}
	return found, nil
}

// cutConnections records the harm of ending an instance now. A group waits for
// its own load balancers, and knows nothing of the others.
func (c *Cloud) cutConnections(i *instance) {
	for _, b := range c.balancers {
		if i.target(b.Name).served && !b.IgnoresExclusion && !i.off {
			c.harm(ConnectionsCut, i.NodeName+" in "+b.Name)
		}
	}
}
