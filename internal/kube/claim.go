package kube

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/storage/ephemeral"
	storagehelpers "k8s.io/component-helpers/storage/volume"

	"github.com/noderoll/noderoll/internal/fleet"
)

// mount is a pod's use of a claim, or of an EBS volume that it names itself.
type mount struct {
	name      string
	ephemeral bool
	ebsID     string
}

func mountsOf(p *corev1.Pod) []mount {
	var mounts []mount
	for _, v := range p.Spec.Volumes {
		switch {
		case v.PersistentVolumeClaim != nil:
			mounts = append(mounts, mount{name: v.PersistentVolumeClaim.ClaimName})
		case v.Ephemeral != nil:
			mounts = append(mounts, mount{name: ephemeral.VolumeClaimName(p, &v), ephemeral: true})
		case v.AWSElasticBlockStore != nil:
			mounts = append(mounts, mount{name: v.Name, ebsID: v.AWSElasticBlockStore.VolumeID})
		}
	}
	return mounts
}

type claim struct {
	// name is namespace/name.
	name, volume, class string
	// node is where the scheduler has asked for the volume to be made.
	node                                  string
	bound, deleting, exclusive, ephemeral bool
}

func toClaim(c *corev1.PersistentVolumeClaim) claim {
	owner := metav1.GetControllerOf(c)
	return claim{
		name: c.Namespace + "/" + c.Name, ephemeral: owner != nil && owner.Kind == "Pod",
		volume: c.Spec.VolumeName, class: storagehelpers.GetPersistentVolumeClaimClass(c), node: c.Annotations[storagehelpers.AnnSelectedNode],
		bound:    metav1.HasAnnotation(c.ObjectMeta, storagehelpers.AnnBindCompleted),
		deleting: c.DeletionTimestamp != nil, exclusive: slices.Contains(c.Spec.AccessModes, corev1.ReadWriteOncePod),
	}
}

// class is a StorageClass.
type class struct {
	driver string
	// followsPod is set where a volume is made once its pod has a node.
	followsPod bool
	reach      *corev1.NodeSelector
}

func toClass(c *storagev1.StorageClass) class {
	waits := c.VolumeBindingMode != nil && *c.VolumeBindingMode == storagev1.VolumeBindingWaitForFirstConsumer
	converted := class{driver: c.Provisioner, followsPod: waits && c.Provisioner != storagehelpers.NotSupportedProvisioner}
	if c.Provisioner == inTreeEBS {
		converted.driver = ebsDriver
	}
	var terms []corev1.NodeSelectorTerm
	for _, topology := range c.AllowedTopologies {
		var term corev1.NodeSelectorTerm
		for _, rule := range topology.MatchLabelExpressions {
			term.MatchExpressions = append(term.MatchExpressions, oneOf(rule.Key, rule.Values...))
		}
		terms = append(terms, term)
	}
	if len(terms) > 0 {
		converted.reach = &corev1.NodeSelector{NodeSelectorTerms: terms}
	}
	return converted
}

func tracksCapacity(d *storagev1.CSIDriver) bool {
	return d.Spec.StorageCapacity != nil && *d.Spec.StorageCapacity
}

// volume follows a mount to its volume, and says what is in doubt about it.
func (c *caches) volume(pod *fleet.Pod, m mount) (volume fleet.Volume, doubt string) {
	if m.ebsID != "" {
		return fleet.Volume{Claim: m.name, Name: m.ebsID, Reach: c.zoneOf(pod.Node), Driver: ebsDriver, Exclusive: true}, ""
	}
	found := c.claims.get(pod.Namespace, m.name)
	if found == nil {
		return fleet.Volume{Claim: m.name}, "its claim " + m.name + " does not exist"
	}
	claimed := *found
	if bound := c.volumes.get("", claimed.volume); bound != nil {
		volume = *bound
	}
	volume.Claim, volume.Exclusive = m.name, claimed.exclusive
	switch {
	case m.ephemeral && pod.Node != "":
		// The volume goes with the pod, and the successor gets a new one.
		volume.Local, claimed.node = false, ""
		doubt = c.provision(&volume, claimed)
	case claimed.deleting:
		doubt = "is being deleted"
	case claimed.volume == "":
		doubt = c.provision(&volume, claimed)
	case volume.Name == "" || !claimed.bound:
		doubt = "is not bound to its volume " + claimed.volume
	}
	if doubt != "" {
		doubt = "its claim " + m.name + " " + doubt
	}
	return volume, doubt
}

// provision gives volume the reach of one that has yet to be made for the claim.
// It returns a doubt that is worded to follow the claim's name.
func (c *caches) provision(volume *fleet.Volume, claimed claim) string {
	found := c.classes.get("", claimed.class)
	if found == nil {
		return "needs a new volume and has no storage class"
	}
	class := *found
	if !class.followsPod {
		if volume.Name != "" && volume.Reach == nil && class.reach == nil && class.driver != storagehelpers.NotSupportedProvisioner {
			return "" // Every node reaches the present volume, and so will reach the next.
		}
		return "needs a new volume, and storage class " + claimed.class + " does not make one where the pod goes"
	}
	if c.drivers.get("", class.driver) != nil {
		return "needs a new volume, and noderoll does not follow the free space of " + class.driver
	}
	volume.Driver, volume.Reach = class.driver, class.reach
	if claimed.node != "" {
		volume.Reach = narrowed(volume.Reach, oneOf(corev1.LabelHostname, c.label(claimed.node, corev1.LabelHostname)))
	}
	return ""
}

// zoneOf selects the nodes in a node's zone, or all if that is not known.
func (c *caches) zoneOf(node string) *corev1.NodeSelector {
	if zone := c.label(node, corev1.LabelTopologyZone); zone != "" {
		return narrowed(nil, oneOf(corev1.LabelTopologyZone, zone))
	}
	return nil
}

func (c *caches) label(node, key string) string {
	if found := c.nodes.get("", node); found != nil {
		return (*found).Labels[key]
	}
	return ""
}
