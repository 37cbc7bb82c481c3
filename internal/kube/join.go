package kube

import (
	"cmp"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// joinNode returns a copy of a node, with what other resources say of it.
func (c *caches) joinNode(n *fleet.Node) *fleet.Node {
	joined := *n
	joined.LocalVolumes, joined.AttachLimits = c.pinned.on(n), nil
	if limits := c.csiNodes.get("", n.Name); limits != nil {
		joined.AttachLimits = *limits
	}
	return &joined
}

func (c *caches) rejoinNodes() {
	pinsMoved := (c.claims.changed.some() || c.volumes.changed.some()) && c.repin()
	if !pinsMoved && !c.csiNodes.changed.some() {
		return
	}
	for i, n := range c.nodes.values {
		if pinsMoved || c.csiNodes.changed.has("", n.Name) {
			c.nodes.rejoin(i, c.joinNode(n))
		}
	}
}

// joinPod returns the record with a copy of its pod, in which its owner and its
// claims are looked up. rejoinPods must know of all that it looks up.
func (c *caches) joinPod(record podRecord) podRecord {
	pod := *record.Pod
	pod.Owner, pod.Doubt, pod.TemplateRequests, pod.Volumes = record.owner, record.doubt, fleet.Resources{}, nil
	if owner := c.controllers(record.owner.Kind); owner != nil {
		if found := owner.get(pod.Namespace, record.owner.Name); found != nil {
			if record.changed && pod.Node != "" {
				pod.TemplateRequests = found.requests
			}
			if found.deployment != "" {
				pod.Owner.Kind, pod.Owner.Name = fleet.KindDeployment, found.deployment
			}
		}
	}
	for _, m := range record.mounts {
		volume, doubt := c.volume(&pod, m)
		pod.Volumes, pod.Doubt = append(pod.Volumes, volume), cmp.Or(pod.Doubt, doubt)
	}
	switch ends := record.pleaEnds; {
	case ends.IsZero():
	case c.now().After(ends):
		pod.DoNotDisrupt = ""
	case c.nextLapse.IsZero() || ends.Before(c.nextLapse):
		c.nextLapse = ends
	}
	record.Pod = &pod
	return record
}

// controllers returns the mirror of a kind that makes pods from a template, or nil.
func (c *caches) controllers(kind string) *mirror[controller] {
	switch kind {
	case fleet.KindReplicaSet:
		return c.replicaSets
	case fleet.KindStatefulSet:
		return c.statefulSets
	}
	return nil
}

func (c *caches) rejoinPods() {
	lapsed := !c.nextLapse.IsZero() && c.now().After(c.nextLapse)
	if lapsed {
		c.nextLapse = time.Time{}
	}
	owners := c.replicaSets.changed.some() || c.statefulSets.changed.some()
	storage := c.claims.changed.some() || c.volumes.changed.some() || c.classes.changed.some() || c.drivers.changed.some() || c.nodes.changed.some()
	if !lapsed && !owners && !storage {
		return
	}
	for i := range c.pods.values {
		record := &c.pods.values[i]
		if lapsed && !record.pleaEnds.IsZero() || owners && c.ownerChanged(record) || storage && c.storageChanged(record) {
			c.pods.rejoin(i, c.joinPod(*record))
		}
	}
}

func (c *caches) ownerChanged(record *podRecord) bool {
	owners := c.controllers(record.owner.Kind)
	return owners != nil && owners.changed.has(record.owner.Namespace, record.owner.Name)
}

func (c *caches) storageChanged(record *podRecord) bool {
	for _, m := range record.mounts {
		if c.claims.changed.has(record.Namespace, m.name) || c.drivers.changed.some() || m.ebsID != "" && c.nodes.changed.has("", record.Node) {
			return true
		}
		claim := c.claims.get(record.Namespace, m.name)
		if claim != nil && (c.volumes.changed.has("", claim.volume) || c.classes.changed.has("", claim.class) || c.nodes.changed.has("", claim.node)) {
			return true
		}
	}
	return false
}
