package scheduler_test

import (
	"fmt"
	"hash/crc32"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	storagehelpers "k8s.io/component-helpers/storage/volume"
)

func newVolume(name, driver string) *corev1.PersistentVolume {
	return &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeSpec{
		Capacity: amounts("storage", "1Gi"), AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: driver, VolumeHandle: name}},
	}}
}

func inTree(v *corev1.PersistentVolume) {
	id := fmt.Sprintf("vol-%x", crc32.ChecksumIEEE([]byte(v.Name)))
	v.Spec.PersistentVolumeSource = corev1.PersistentVolumeSource{AWSElasticBlockStore: &corev1.AWSElasticBlockStoreVolumeSource{VolumeID: id}}
}

func newClaim(class string) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: home}, Spec: corev1.PersistentVolumeClaimSpec{
		StorageClassName: &class, AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources: corev1.VolumeResourceRequirements{Requests: amounts("storage", "1Gi")},
	}}
}

// bind leaves a claim as the volume controller would.
func bind(claim *corev1.PersistentVolumeClaim, v *corev1.PersistentVolume) {
	claim.Spec.VolumeName, claim.Annotations = v.Name, map[string]string{storagehelpers.AnnBindCompleted: "yes"}
}

// mount gives a pod a bound volume that every node can reach.
func (s *scene) mount(p *corev1.Pod, driver string) (*corev1.PersistentVolume, *corev1.PersistentVolumeClaim) {
	claim := add(s, newClaim(""))
	v := add(s, newVolume(claim.Name, driver))
	bind(claim, v)
	use(p, corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}})
	return v, claim
}

func use(p *corev1.Pod, source corev1.VolumeSource) {
	p.Spec.Volumes = append(p.Spec.Volumes, corev1.Volume{Name: fmt.Sprint("v", len(p.Spec.Volumes)), VolumeSource: source})
}

func lastVolume(p *corev1.Pod) corev1.VolumeSource {
	return p.Spec.Volumes[len(p.Spec.Volumes)-1].VolumeSource
}

func useEphemeral(p *corev1.Pod, class *storagev1.StorageClass) {
	template := &corev1.PersistentVolumeClaimTemplate{Spec: newClaim(class.Name).Spec}
	use(p, corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{VolumeClaimTemplate: template}})
}

// class makes volumes where their pods go, in the given zones or in any.
func (s *scene) class(provisioner string, inZones ...string) *storagev1.StorageClass {
	class := add(s, &storagev1.StorageClass{Provisioner: provisioner, VolumeBindingMode: new(storagev1.VolumeBindingWaitForFirstConsumer)})
	for _, zone := range slices.Compact(inZones) {
		rule := corev1.TopologySelectorLabelRequirement{Key: ebsZone, Values: []string{zone}}
		class.AllowedTopologies = append(class.AllowedTopologies, corev1.TopologySelectorTerm{MatchLabelExpressions: []corev1.TopologySelectorLabelRequirement{rule}})
	}
	return class
}
