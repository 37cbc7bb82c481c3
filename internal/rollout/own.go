package rollout

import (
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

func (p *pass) hostsNoderoll(n *planned) bool { return hostsNoderoll(p.x, n.node) }

// An address behind NAT is the node's, and so that of its host-network pods.
func hostsNoderoll(x *fleet.Index, node *fleet.Node) bool {
	return slices.ContainsFunc(x.PodsOn(node), func(pod *fleet.Pod) bool {
		return pod.Occupies() && pod.Labels["app.kubernetes.io/name"] == "noderoll" || !pod.Finished() && slices.Contains(x.OwnAddresses, pod.IP)
	})
}
