package rollout

import (
	"cmp"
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

// evenOut orders nodes whose replacements come first, and so in whichever zone is
// emptiest. Leaving the fullest zone's last old node to the end evens the zones out.
func (g *plannedGroup) evenOut(ready []*planned) {
	sizes, left, turn := g.ZoneSizes(), map[string]int{}, map[*planned]int{}
	for _, n := range slices.Backward(ready) {
		left[n.instance.Zone]++
		turn[n] = left[n.instance.Zone]
	}
	slices.SortStableFunc(ready, func(a, b *planned) int {
		return cmp.Or(
			cmp.Compare(b.instance.Launch.Version, a.instance.Launch.Version),
			cmp.Compare(turn[b], turn[a]), cmp.Compare(sizes[a.instance.Zone], sizes[b.instance.Zone]))
	})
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
