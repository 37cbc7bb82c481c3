package placement

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// zoneIDLabel names a zone alike in all AWS accounts.
const zoneIDLabel = "topology.k8s.aws/zone-id"

// Cordon treats a node as cordoned. It has no room, but is still a domain for
// the spreads that ignore taints.
func (r *Room) Cordon(n *fleet.Node) {
	r.open, r.cordoned = without(r.open, n), append(slices.Clip(r.cordoned), n)
}

// Remove treats a node as deleted, along with its pods and what is booked on it.
func (r *Room) Remove(n *fleet.Node) {
	r.open, r.nodes, r.removed = without(r.open, n), without(r.nodes, n), append(slices.Clip(r.removed), n)
	r.booked = slices.DeleteFunc(slices.Clone(r.booked), func(b resident) bool { return b.node == n })
}

// without leaves nodes as it is, since forks share it.
func without(nodes []*fleet.Node, n *fleet.Node) []*fleet.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(other *fleet.Node) bool { return other == n })
}

// Imagine adds an open node like a real one, as it would be when new: with its
// DaemonSet and mirror pods only. An empty zone means that node's own.
func (r *Room) Imagine(like *fleet.Node, zone string) *fleet.Node {
	name := fmt.Sprintf("new node %d", len(r.nodes)+len(r.removed))
	n := *like
	n.NodeRef, n.InstanceID, n.Ready, n.Marks, n.OwnMarks = fleet.NodeRef{Name: name}, "", true, 0, 0
	n.Labels = r.labelsLike(like, name, cmp.Or(zone, zoneOf(like)))
	n.Taints = slices.DeleteFunc(slices.Clone(like.Taints), passing)
	r.nodes, r.open = append(slices.Clip(r.nodes), &n), append(slices.Clip(r.open), &n)
	for _, p := range slices.Collect(r.residents(like)) {
		if !p.Occupies() {
			daemon := *p
			daemon.UID, daemon.Node = p.UID+" on "+name, name
			r.book(&daemon, &n)
		}
	}
	return &n
}

// passing tells the taints that say what has befallen one node, not what kind it is.
func passing(t corev1.Taint) bool {
	return t.Key == fleet.SteerTaint || t.Key == fleet.AutoscalerDeletionTaint || strings.HasPrefix(t.Key, "node.kubernetes.io/")
}

func zoneOf(n *fleet.Node) string {
	return cmp.Or(n.Labels[corev1.LabelTopologyZone], n.Labels[corev1.LabelFailureDomainBetaZone])
}

// labelsLike goes by values, since storage drivers repeat the zone and the host
// name under keys of their own.
func (r *Room) labelsLike(like *fleet.Node, name, zone string) map[string]string {
	labels := map[string]string{}
	maps.Copy(labels, like.Labels)
	for key, value := range like.Labels {
		switch value {
		case "":
		case zoneOf(like):
			labels[key] = zone
		case like.Name, like.Labels[corev1.LabelHostname]:
			labels[key] = name
		}
	}
	labels[corev1.LabelHostname] = name
	if zone == zoneOf(like) {
		return labels
	}
	labels[corev1.LabelTopologyZone] = zone
	delete(labels, zoneIDLabel)
	for _, n := range r.index.SortedNodes {
		if id, ok := n.Labels[zoneIDLabel]; ok && zoneOf(n) == zone {
			labels[zoneIDLabel] = id
		}
	}
	return labels
}
