package kube_test

import (
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/noderoll/noderoll/internal/fleet"
)

// e2e/scheduler tests the rest of how volumes are read. These are the cases on
// which the scheduler's verdict at one moment is not the whole answer.

func inZone(zone string) *corev1.NodeSelector {
	return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{
		{Key: corev1.LabelTopologyZone, Operator: corev1.NodeSelectorOpIn, Values: []string{zone}},
	}}}}
}

func mounting(source corev1.VolumeSource) func(*corev1.Pod) {
	return func(p *corev1.Pod) { p.Spec.Volumes = []corev1.Volume{{Name: "data", VolumeSource: source}} }
}

func TestDisksThatAPodNamesItself(t *testing.T) {
	w := newWorld(t)
	w.patchNode(`{"metadata": {"labels": {"topology.kubernetes.io/zone": "eu-west-1a"}}}`)
	ebs := w.addPod("ebs", mounting(corev1.VolumeSource{AWSElasticBlockStore: &corev1.AWSElasticBlockStoreVolumeSource{VolumeID: "vol-1"}}))
	iscsi := w.addPod("iscsi", mounting(corev1.VolumeSource{ISCSI: &corev1.ISCSIVolumeSource{TargetPortal: "127.0.0.1", IQN: "iqn.2001-04.com.example:disk"}}))
	w.see(w.connect(), func(x *fleet.Index) error {
		return errors.Join(
			same([]fleet.Volume{{Claim: "data", Name: "vol-1", Reach: inZone("eu-west-1a"), Driver: "ebs.csi.aws.com", Exclusive: true}}, x.Pod(ebs.UID).Volumes),
			same("its volume data is a kind of disk that noderoll does not follow", x.Pod(iscsi.UID).Doubt))
	})
}

func TestAnEphemeralVolumeThatIsMadeAtOnceIsInDoubtIfItIsZonal(t *testing.T) {
	w := newWorld(t)
	create(w, w.admin.StorageV1().StorageClasses(), &storagev1.StorageClass{ObjectMeta: named(w.name), Provisioner: "disks.example.com"})
	size, modes := corev1.ResourceList{"storage": resource.MustParse("1Gi")}, []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	add := func(pod string, affinity *corev1.VolumeNodeAffinity) fleet.PodRef {
		volume := create(w, w.admin.CoreV1().PersistentVolumes(), &corev1.PersistentVolume{ObjectMeta: named(w.name + pod), Spec: corev1.PersistentVolumeSpec{
			Capacity: size, AccessModes: modes, StorageClassName: w.name, NodeAffinity: affinity,
			PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: "disks.example.com", VolumeHandle: pod}},
		}})
		return w.addPod(pod, mounting(corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{VolumeClaimTemplate: &corev1.PersistentVolumeClaimTemplate{
			Spec: corev1.PersistentVolumeClaimSpec{AccessModes: modes, StorageClassName: &w.name, VolumeName: volume.Name, Resources: corev1.VolumeResourceRequirements{Requests: size}},
		}}}))
	}
	regional, zonal := add("regional", nil), add("zonal", &corev1.VolumeNodeAffinity{Required: inZone("eu-west-1a")})
	w.see(w.connect(), func(x *fleet.Index) error {
		return errors.Join(
			same("", x.Pod(regional.UID).Doubt),
			same("its claim zonal-data needs a new volume, and storage class "+w.name+" does not make one where the pod goes", x.Pod(zonal.UID).Doubt))
	})
}
