package kube

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Volumes of the in-tree EBS plugin are served by the CSI driver, and the
// scheduler judges them as that driver's.
const (
	inTreeEBS = "kubernetes.io/aws-ebs"
	ebsDriver = "ebs.csi.aws.com"
	ebsZone   = "topology.ebs.csi.aws.com/zone"
)

func toVolume(v *corev1.PersistentVolume) fleet.Volume {
	volume := fleet.Volume{Name: v.Name}
	if v.Spec.NodeAffinity != nil {
		volume.Reach = v.Spec.NodeAffinity.Required
	}
	volume.Local = v.Spec.Local != nil || v.Spec.HostPath != nil || pinOf(volume.Reach) != pin{}
	labelled := labelledPlace(v.Labels)
	switch {
	case v.Spec.CSI != nil:
		volume.Driver = v.Spec.CSI.Driver
	case v.Spec.AWSElasticBlockStore != nil:
		volume.Driver, volume.Reach = ebsDriver, migrated(narrowed(volume.Reach, labelled...))
	}
	volume.Reach = narrowed(volume.Reach, labelled...)
	return volume
}

// labelledPlace reads the labels by which volumes said where they are before they
// had node affinity. The scheduler still obeys them.
func labelledPlace(labels map[string]string) []corev1.NodeSelectorRequirement {
	var rules []corev1.NodeSelectorRequirement
	for _, key := range [...]struct{ onVolume, onNode string }{
		{corev1.LabelTopologyZone, corev1.LabelTopologyZone},
		{corev1.LabelFailureDomainBetaZone, corev1.LabelTopologyZone},
		{corev1.LabelTopologyRegion, corev1.LabelTopologyRegion},
		{corev1.LabelFailureDomainBetaRegion, corev1.LabelTopologyRegion},
	} {
		if places := labels[key.onVolume]; places != "" {
			rules = append(rules, oneOf(key.onNode, strings.Split(places, "__")...))
		}
	}
	return rules
}

// migrated respells an in-tree EBS volume's reach as the CSI driver would.
func migrated(reach *corev1.NodeSelector) *corev1.NodeSelector {
	if reach == nil {
		return nil
	}
	reach = reach.DeepCopy()
	for _, term := range reach.NodeSelectorTerms {
		for i, rule := range term.MatchExpressions {
			switch rule.Key {
			case corev1.LabelTopologyZone, corev1.LabelFailureDomainBetaZone:
				term.MatchExpressions[i].Key = ebsZone
			case corev1.LabelFailureDomainBetaRegion:
				term.MatchExpressions[i].Key = corev1.LabelTopologyRegion
			}
		}
	}
	return reach
}

func oneOf(key string, values ...string) corev1.NodeSelectorRequirement {
	return corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: values}
}

// narrowed selects the nodes within reach that also meet the rules.
func narrowed(reach *corev1.NodeSelector, rules ...corev1.NodeSelectorRequirement) *corev1.NodeSelector {
	if len(rules) == 0 {
		return reach
	}
	if reach == nil {
		return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: rules}}}
	}
	reach = reach.DeepCopy()
	for i, term := range reach.NodeSelectorTerms {
		reach.NodeSelectorTerms[i].MatchExpressions = slices.Concat(term.MatchExpressions, rules)
	}
	return reach
}

// toAttachment returns the zero value for an inline volume, which has no name.
func toAttachment(a *storagev1.VolumeAttachment) fleet.Attachment {
	if name := a.Spec.Source.PersistentVolumeName; name != nil {
		return fleet.Attachment{Volume: *name, Node: a.Spec.NodeName, Driver: a.Spec.Attacher}
	}
	return fleet.Attachment{}
}
