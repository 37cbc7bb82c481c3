package kube

import (
	"fmt"
	"math/rand/v2"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	storagehelpers "k8s.io/component-helpers/storage/volume"
)

var podsStart = time.Date(2026, time.January, 5, 9, 0, 0, 0, time.UTC)

// dice makes objects with so few names that they often refer to one another.
type dice struct{ *rand.Rand }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) name(kind string) string { return fmt.Sprint(kind, d.IntN(3)) }
func (d dice) flip() bool              { return d.IntN(2) == 0 }

func (d dice) inShop(kind string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: "shop", Name: d.name(kind)}
}

func (d dice) global(kind string) metav1.ObjectMeta { return metav1.ObjectMeta{Name: d.name(kind)} }

func (d dice) owners(kinds ...string) []metav1.OwnerReference {
	if d.IntN(5) == 0 {
		return nil
	}
	return []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: pick(d, kinds...), Name: d.name("app"), Controller: new(true)}}
}

func (d dice) template() corev1.PodTemplateSpec {
	cpu := corev1.ResourceList{"cpu": resource.MustParse(pick(d, "1", "2"))}
	return corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: cpu}}}}}
}

func (d dice) object() object {
	replicas, volume := new(d.Int32N(3)), d.name("volume")
	switch d.IntN(20) {
	case 0, 1:
		return d.node()
	case 2:
		return &policyv1.PodDisruptionBudget{ObjectMeta: d.inShop("budget"), Status: policyv1.PodDisruptionBudgetStatus{DisruptionsAllowed: *replicas}}
	case 3:
		return &appsv1.Deployment{ObjectMeta: d.inShop("app"), Spec: appsv1.DeploymentSpec{Replicas: replicas}}
	case 4:
		return &appsv1.StatefulSet{ObjectMeta: d.inShop("app"), Spec: appsv1.StatefulSetSpec{Replicas: replicas, Template: d.template()}}
	case 5:
		set := &appsv1.ReplicaSet{ObjectMeta: d.inShop("app"), Spec: appsv1.ReplicaSetSpec{Replicas: replicas, Template: d.template()}}
		set.OwnerReferences = d.owners("Deployment")
		return set
	case 6:
		return &corev1.Service{ObjectMeta: d.inShop("service"), Spec: corev1.ServiceSpec{Type: pick(d, corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort)}}
	case 7:
		return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: d.name("space"), Labels: map[string]string{"team": d.name("team")}}}
	case 8, 9:
		return d.claim()
	case 10:
		mode := pick(d, storagev1.VolumeBindingImmediate, storagev1.VolumeBindingWaitForFirstConsumer)
		return &storagev1.StorageClass{ObjectMeta: d.global("class"), Provisioner: d.name("driver"), VolumeBindingMode: &mode}
	case 11:
		return &storagev1.CSIDriver{ObjectMeta: d.global("driver"), Spec: storagev1.CSIDriverSpec{StorageCapacity: new(d.flip())}}
	case 12:
		return &storagev1.CSINode{ObjectMeta: d.global("node"), Spec: storagev1.CSINodeSpec{Drivers: []storagev1.CSINodeDriver{{Name: d.name("driver")}}}}
	case 13:
		reach := narrowed(nil, pick(d, oneOf(corev1.LabelHostname, d.name("host")), oneOf(corev1.LabelTopologyZone, d.name("zone"))))
		return &corev1.PersistentVolume{ObjectMeta: d.global("volume"), Spec: corev1.PersistentVolumeSpec{NodeAffinity: &corev1.VolumeNodeAffinity{Required: reach}}}
	case 14:
		return &storagev1.VolumeAttachment{ObjectMeta: d.global("attachment"), Spec: storagev1.VolumeAttachmentSpec{
			NodeName: d.name("node"), Source: storagev1.VolumeAttachmentSource{PersistentVolumeName: pick(d, nil, &volume)},
		}}
	}
	return d.pod()
}

func (d dice) node() *corev1.Node {
	n := &corev1.Node{ObjectMeta: d.global("node"), Spec: corev1.NodeSpec{Unschedulable: d.flip()}}
	n.Labels = map[string]string{corev1.LabelHostname: d.name("host"), corev1.LabelTopologyZone: d.name("zone")}
	n.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	return n
}

func (d dice) claim() *corev1.PersistentVolumeClaim {
	c := &corev1.PersistentVolumeClaim{ObjectMeta: d.inShop("claim"), Spec: corev1.PersistentVolumeClaimSpec{StorageClassName: new(d.name("class"))}}
	if d.flip() {
		c.Spec.VolumeName, c.Annotations = d.name("volume"), map[string]string{storagehelpers.AnnBindCompleted: "yes"}
	} else if d.flip() {
		c.Annotations = map[string]string{storagehelpers.AnnSelectedNode: d.name("node")}
	}
	return c
}

func (d dice) pod() *corev1.Pod {
	p := &corev1.Pod{ObjectMeta: d.inShop(d.name("pod")), Spec: d.template().Spec}
	p.OwnerReferences, p.Generation, p.Labels = d.owners("ReplicaSet", "StatefulSet"), d.Int64N(3), map[string]string{"app": d.name("app")}
	p.Spec.NodeName, p.Status.StartTime = pick(d, "", d.name("node"), d.name("node")), &metav1.Time{Time: podsStart}
	p.Spec.Tolerations = pick(d, nil, []corev1.Toleration{{Key: d.name("taint")}})
	if d.flip() {
		p.Annotations = map[string]string{"karpenter.sh/do-not-disrupt": fmt.Sprint(d.IntN(150), "m")}
	}
	for range d.IntN(3) {
		claim := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: d.name("claim")}}
		disk := corev1.VolumeSource{AWSElasticBlockStore: &corev1.AWSElasticBlockStoreVolumeSource{VolumeID: "vol-1"}}
		p.Spec.Volumes = append(p.Spec.Volumes, corev1.Volume{Name: "data", VolumeSource: pick(d, claim, claim, disk, corev1.VolumeSource{ISCSI: &corev1.ISCSIVolumeSource{}})})
	}
	return p
}
