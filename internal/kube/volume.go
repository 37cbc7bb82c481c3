package kube

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

func boundVolume(c *corev1.PersistentVolumeClaim) string { return c.Spec.VolumeName }

func toVolume(v *corev1.PersistentVolume) fleet.Volume {
	volume := fleet.Volume{Name: v.Name, Reach: reach(v)}
	volume.Local = v.Spec.Local != nil || v.Spec.HostPath != nil || pinsNode(volume.Reach)
	return volume
}

// reach is the volume's node affinity or, where it predates that, its zone label.
func reach(v *corev1.PersistentVolume) *corev1.NodeSelector {
	if v.Spec.NodeAffinity != nil && v.Spec.NodeAffinity.Required != nil {
		return v.Spec.NodeAffinity.Required
	}
	for _, key := range []string{corev1.LabelTopologyZone, corev1.LabelFailureDomainBetaZone} {
		if zones := v.Labels[key]; zones != "" {
			return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
				MatchExpressions: []corev1.NodeSelectorRequirement{
					{Key: corev1.LabelTopologyZone, Operator: corev1.NodeSelectorOpIn, Values: strings.Split(zones, "__")},
				},
			}}}
		}
	}
	return nil
}

// pinsNode reports whether a selector names a single node. Drivers of local
// disks do so by host name, or by a key of their own such as openebs.io/nodename.
func pinsNode(selector *corev1.NodeSelector) bool {
	if selector == nil || len(selector.NodeSelectorTerms) != 1 {
		return false
	}
	term := selector.NodeSelectorTerms[0]
	return slices.ContainsFunc(slices.Concat(term.MatchFields, term.MatchExpressions), func(r corev1.NodeSelectorRequirement) bool {
		name := r.Key[strings.LastIndexByte(r.Key, '/')+1:]
		return r.Operator == corev1.NodeSelectorOpIn && len(r.Values) == 1 &&
			slices.Contains([]string{"metadata.name", "hostname", "node", "nodename"}, name)
	})
}

// toAttachment leaves Volume empty for an inline volume, which has no name.
func toAttachment(a *storagev1.VolumeAttachment) fleet.Attachment {
	attachment := fleet.Attachment{Node: a.Spec.NodeName}
	if name := a.Spec.Source.PersistentVolumeName; name != nil {
		attachment.Volume = *name
	}
	return attachment
}
