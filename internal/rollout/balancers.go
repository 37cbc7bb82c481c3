package rollout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noderoll/noderoll/internal/fleet"
)

// unhealthyIn names the group's own load balancers that do not yet count an instance
// as healthy. One in which most old nodes are unhealthy says nothing about a new one.
func (g *plannedGroup) unhealthyIn(instance *fleet.Instance) string {
	if len(g.LoadBalancers) == 0 {
		return ""
	}
	old := g.where(func(n *planned) bool { return n.instance.Lifecycle == fleet.InService })
	return strings.Join(slices.DeleteFunc(slices.Clone(g.LoadBalancers), func(balancer string) bool {
		unhealthy := 0
		for _, n := range old {
			// A drained node may fail its health check for want of pods.
			if !n.Step.cordons() && !slices.Contains(n.instance.HealthyIn, balancer) {
				unhealthy++
			}
		}
		// With no old node left, health is no longer read.
		return slices.Contains(instance.HealthyIn, balancer) || len(old) == 0 || 2*unhealthy > len(old)
	}), " or ")
}

// hasSpareTarget reports whether a drained node can leave its group's own load
// balancers. The replacement that was proven for it may have failed since.
func (p *pass) hasSpareTarget(n *planned) bool {
	g := n.group
	if len(g.LoadBalancers) == 0 || n.Lifted(LiftReplacement, "") {
		return true
	}
	if p.unseen(keyOf(RaiseDesired, g.Name)) {
		return false
	}
	if p.shortfall(g) <= len(g.at(Proving)) {
		return true
	}
	p.awaitReplacement(n, 0)
	return false
}

func (p *pass) whyNoStandby(n *planned) string {
	switch {
	case len(n.group.LoadBalancers) > 0:
		return fmt.Sprintf("standby would take %s out of its group's load balancers", n.Label())
	case n.node != nil && !n.node.Ready:
		return fmt.Sprintf("%s is not Ready, and in standby nothing would check its health", n.Label())
	}
	return ""
}
