package demo

import (
	"maps"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

var threeZones = []string{sim.ZoneA, sim.ZoneB, sim.ZoneC}

// storefront is behind a load balancer. It has a new image and new settings, and
// nothing in its way.
func storefront(c *cluster) {
	c.addGroup(sim.Group{
		Name: "storefront-general", Min: 3, Desired: 6, Max: 9, Zones: threeZones, LoadBalancers: []string{sim.TargetGroup("storefront")},
	})
	c.addSystemPods()
	c.addService("ingress/nginx", 3, sim.Pods{CPU: 500, Memory: 512})
	c.addService("shop/web", 6, sim.Pods{CPU: 750, Memory: 1024})
	c.addService("shop/cart", 3, sim.Pods{CPU: 500, Memory: 768})
	c.addService("shop/checkout", 3, sim.Pods{CPU: 750, Memory: 1024})
	c.Deployment("shop/mailer", 2, sim.Pods{CPU: 250, Memory: 256})
	c.StatefulSet("shop/redis", 3, sim.Pods{CPU: 500, Memory: 4096, Storage: sim.ZonalVolume, OnePerNode: true})
	c.Budget("shop/redis", sim.Budget{MinAvailable: 2})
	c.Publish("storefront-general", sim.Image{})
	c.rollEarlier()

	c.Revise("storefront-general", sim.Image{}, func(s *sim.Settings) {
		s.VolumeSize, s.HTTPTokens, s.UserData = 50, "required", s.UserData+"systemctl enable --now auditd\n"
	})
}

// analytics has a budget that can never allow an eviction, a lone replica, scratch
// data and a warm pool. So its plan has warnings and a blocker, and ends as partial
// unless that is overridden.
func analytics(c *cluster) {
	c.addGroup(sim.Group{
		Name: "analytics-workers", Min: 2, Desired: 4, Max: 8, Zones: threeZones[:2], Version: sim.Default,
		WarmPool: true, Pool: fleet.PoolSettings{MaxPrepared: 5},
	})
	c.addSystemPods()
	c.addService("data/query", 4, sim.Pods{CPU: 1000, Memory: 6144, EmptyDir: "spill"})
	c.addService("data/ingest", 3, sim.Pods{CPU: 500, Memory: 1024})
	c.SetDefault("analytics-workers", c.Publish("analytics-workers", sim.Image{}))
	c.rollEarlier()

	nodes := c.Snapshot().Nodes
	c.Deployment("data/scheduler", 1, sim.Pods{CPU: 500, Memory: 2048, On: []string{nodes[3].Name}})
	c.Budget("data/scheduler", sim.Budget{MinAvailable: 1})
	c.Deployment("monitoring/grafana", 1, sim.Pods{CPU: 250, Memory: 512, On: []string{nodes[1].Name}})
	c.SetDefault("analytics-workers", c.Revise("analytics-workers", sim.Image{}, func(s *sim.Settings) { s.VolumeSize = 100 }))
}

// staging already runs its latest image.
func staging(c *cluster) {
	for range 3 {
		c.Publish("staging-general", sim.Image{})
	}
	c.addGroup(sim.Group{Name: "staging-general", Min: 1, Desired: 3, Max: 6, Zones: threeZones})
	c.addSystemPods()
	c.addService("shop/web", 2, sim.Pods{CPU: 250, Memory: 512})
	c.addService("shop/cart", 2, sim.Pods{CPU: 250, Memory: 512})
}

// tools has an outdated group that noderoll leaves to EKS.
func tools(c *cluster) {
	c.addGroup(sim.Group{
		Name: "eks-tools-default", Min: 2, Desired: 2, Max: 4, Zones: threeZones[:2],
		Operator: "eks.amazonaws.com", Tags: map[string]string{"eks:cluster-name": c.name, "eks:nodegroup-name": "default"},
	})
	c.addSystemPods()
	c.addService("ci/runner", 2, sim.Pods{CPU: 2000, Memory: 4096})
	c.Publish("eks-tools-default", sim.Image{})
}

func (c *cluster) addGroup(g sim.Group) {
	tags := c.selector().Tags
	maps.Copy(tags, g.Tags)
	g.Tags = tags
	c.AddGroup(g)
}

func (c *cluster) addSystemPods() {
	c.DaemonSet("kube-system/aws-node", sim.Pods{CPU: 50, Memory: 128})
	c.DaemonSet("kube-system/kube-proxy", sim.Pods{CPU: 100, Memory: 128})
	c.addService("kube-system/coredns", 2, sim.Pods{CPU: 100, Memory: 170})
}

// addService adds a Deployment with the usual budget.
func (c *cluster) addService(name string, replicas int, pods sim.Pods) {
	c.Deployment(name, replicas, pods)
	c.Budget(name, sim.Budget{MaxUnavailable: max(1, replicas/3)})
}
