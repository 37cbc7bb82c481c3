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
	r.cordoned = append(slices.Clip(r.cordoned), n)
}

// Remove treats a node as deleted, along with its pods and what is booked on it.
func (r *Room) Remove(n *fleet.Node) {
	onIt := func(b resident) bool { return b.node == n }
	r.removed = append(slices.Clip(r.removed), n)
	r.booked, r.repelling = slices.DeleteFunc(slices.Clone(r.booked), onIt), slices.DeleteFunc(slices.Clone(r.repelling), onIt)
}

// Imagine adds an open node like a real one, as it would be when new: with its
// DaemonSet and mirror pods only. An empty zone means that node's own.
func (r *Room) Imagine(like *fleet.Node, zone string) *fleet.Node {
	name := fmt.Sprintf("new node %d", len(r.imagined))
	n := NewNodeLike(r.index, like, name, zone)
	r.imagined = append(slices.Clip(r.imagined), n)
	for _, p := range slices.Collect(r.residents(like)) {
		if !p.Occupies() {
			daemon := *p
			daemon.UID, daemon.Node = p.UID+" on "+name, name
			r.book(&daemon, n)
		}
	}
	return n
}

// NewNodeLike returns a node like a real one, as it would be when new in that zone.
func NewNodeLike(x *fleet.Index, like *fleet.Node, name, zone string) *fleet.Node {
	n := *like
	n.NodeRef, n.InstanceID, n.Ready, n.Marks, n.OwnMarks, n.LocalVolumes = fleet.NodeRef{Name: name}, "", true, 0, 0, nil
	n.Labels = labelsLike(x, like, name, cmp.Or(zone, zoneOf(like)))
	n.Taints = slices.DeleteFunc(slices.Clone(like.Taints), passing)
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
func labelsLike(x *fleet.Index, like *fleet.Node, name, zone string) map[string]string {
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
	for id, nodes := range x.NodesBy(zoneIDLabel) {
		if zoneOf(nodes[0]) == zone {
			labels[zoneIDLabel] = id
		}
	}
	return labels
}
