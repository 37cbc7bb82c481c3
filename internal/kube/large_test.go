package kube_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// What each group of 25 nodes has, which makes 30 pods a node.
const (
	groupSize    = 25
	daemonSets   = 3
	deployments  = 150 // of four replicas; every other one has a budget
	revisions    = 6   // ReplicaSets of each
	statefulSets = 15  // of five replicas with a volume, and a budget
	claims       = 5 * statefulSets
	podsPerGroup = daemonSets*groupSize + 4*deployments + claims

	groupLabel = "example.com/node-group"
	appLabel   = "app.kubernetes.io/name"
	ebs        = "ebs.csi.aws.com"
)

//go:embed testdata/pod.yaml
var samplePod []byte

// large makes the objects of a cluster one at a time, each from its number. They
// share what they do not change.
type large struct {
	sample  corev1.Pod
	managed []metav1.ManagedFieldsEntry
}

func newLarge() (*large, error) {
	l := &large{}
	var parts map[string]any
	if err := yaml.UnmarshalStrict(samplePod, &l.sample); err != nil {
		return nil, err
	}
	if err := yaml.Unmarshal(samplePod, &parts); err != nil {
		return nil, err
	}
	fields, err := json.Marshal(fieldSet(parts))
	l.managed = []metav1.ManagedFieldsEntry{{Manager: "kube-controller-manager", FieldsType: "FieldsV1", FieldsV1: metav1.NewFieldsV1(string(fields))}}
	return l, err
}

// fieldSet has the shape and about the size of managedFields.
func fieldSet(value any) map[string]any {
	set := map[string]any{}
	switch value := value.(type) {
	case map[string]any:
		for key, inner := range value {
			set["f:"+key] = fieldSet(inner)
		}
	case []any:
		for i, inner := range value {
			set[fmt.Sprintf(`k:{"name":"member-%d"}`, i)] = fieldSet(inner)
		}
	}
	return set
}

func groupName(g int) string { return fmt.Sprintf("pool-%03d", g) }
func zoneOf(node int) string { return "eu-west-1" + string(rune('a'+node%groupSize%3)) }
func nodeName(n int) string {
	return fmt.Sprintf("ip-10-0-%d-%d.eu-west-1.compute.internal", n/250, n%250)
}

// app is a workload: the nth of its kind in the whole cluster.
type app struct {
	kind     string
	n, group int
}

func deploymentApp(n int) app { return app{"Deployment", n, n / deployments} }
func statefulApp(n int) app   { return app{"StatefulSet", n, n / statefulSets} }
func daemonApp(n int) app     { return app{kind: "DaemonSet", n: n} }

func (a app) name() string { return fmt.Sprintf("storefront-%.1s-service-%05d", a.kind, a.n) }

func (a app) selector() *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{appLabel: a.name(), "app.kubernetes.io/instance": a.name()}}
}

func (a app) meta(suffix string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: "team-" + groupName(a.group), Name: a.name() + suffix}
}

func controlledBy(kind, name string) []metav1.OwnerReference {
	return []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: kind, Name: name, UID: uid(0), Controller: new(true)}}
}

func uid(n int) types.UID { return types.UID(fmt.Sprintf("%08x-7c1e-4b5a-9d3f-0a1b2c3d4e5f", n)) }

func selecting(key, value string) *corev1.NodeSelector {
	return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
		MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{value}}},
	}}}
}

// template keeps an app to its group. One in four must spread over zones, and the others prefer to.
func (l *large) template(a app) corev1.PodTemplateSpec {
	t := corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: a.selector().MatchLabels, Annotations: l.sample.Annotations}, Spec: l.sample.Spec}
	maps.Copy(t.Labels, l.sample.Labels)
	if a.kind == "DaemonSet" {
		return t
	}
	t.Spec.Affinity = &corev1.Affinity{
		NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: selecting(groupLabel, groupName(a.group))},
		PodAntiAffinity: &corev1.PodAntiAffinity{PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{
			{Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: a.selector()}},
		}},
	}
	spread := corev1.TopologySpreadConstraint{MaxSkew: 2, TopologyKey: corev1.LabelTopologyZone, LabelSelector: a.selector(), WhenUnsatisfiable: corev1.ScheduleAnyway}
	if a.n%4 == 0 {
		spread.WhenUnsatisfiable = corev1.DoNotSchedule
	}
	t.Spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{spread}
	return t
}

func revision(r int) string { return fmt.Sprintf("-7d9f8c6b5%d", r) }

// A group's pods go round its nodes: first those with a claim, then the Deployments', then the DaemonSets'.
func (l *large) pod(n int) corev1.Pod {
	g, nth := n/podsPerGroup, n%podsPerGroup
	node := g*groupSize + nth%groupSize
	var p corev1.Pod
	from := func(a app, suffix, kind, owner string) {
		t := l.template(a)
		p = corev1.Pod{ObjectMeta: a.meta(suffix), Spec: t.Spec, Status: l.sample.Status}
		p.Labels, p.Annotations, p.OwnerReferences = t.Labels, t.Annotations, controlledBy(kind, owner)
	}
	switch rest := nth - claims; {
	case rest < 0:
		a := statefulApp(g*statefulSets + nth/5)
		from(a, fmt.Sprint("-", nth%5), a.kind, a.name())
		p.Labels[appsv1.StatefulSetPodNameLabel] = p.Name
		claim := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: p.Name + "-data"}}
		p.Spec.Volumes = append(slices.Clip(p.Spec.Volumes), corev1.Volume{Name: "data", VolumeSource: claim})
	case rest < 4*deployments:
		a := deploymentApp(g*deployments + rest/4)
		from(a, fmt.Sprintf("%s-%05x", revision(0), n), "ReplicaSet", a.name()+revision(0))
		p.Labels[appsv1.DefaultDeploymentUniqueLabelKey] = revision(0)[1:]
	default:
		a := daemonApp((rest - 4*deployments) / groupSize)
		from(a, fmt.Sprintf("-%05x", n), a.kind, a.name())
		p.Spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: selecting(corev1.LabelHostname, nodeName(node))}}
	}
	p.UID, p.Generation, p.ManagedFields, p.Spec.NodeName = uid(n), 1, l.managed, nodeName(node)
	p.Status.PodIP = fmt.Sprintf("100.%d.%d.%d", 64+n>>16, n>>8&255, n&255)
	return p
}

func (l *large) node(n int) corev1.Node {
	room := corev1.ResourceList{
		"cpu": resource.MustParse("15890m"), "memory": resource.MustParse("60Gi"), "pods": resource.MustParse("110"),
		"ephemeral-storage": resource.MustParse("90Gi"), "hugepages-1Gi": {}, "hugepages-2Mi": {},
	}
	labels := map[string]string{
		corev1.LabelHostname: nodeName(n), groupLabel: groupName(n / groupSize), corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64",
		corev1.LabelTopologyZone: zoneOf(n), corev1.LabelFailureDomainBetaZone: zoneOf(n), "topology.ebs.csi.aws.com/zone": zoneOf(n),
		corev1.LabelTopologyRegion: "eu-west-1", corev1.LabelFailureDomainBetaRegion: "eu-west-1", "beta.kubernetes.io/os": "linux",
		corev1.LabelInstanceType: "m6i.4xlarge", corev1.LabelInstanceTypeStable: "m6i.4xlarge", "beta.kubernetes.io/arch": "amd64",
	}
	image := corev1.ContainerImage{Names: []string{l.sample.Status.ContainerStatuses[0].ImageID, l.sample.Spec.Containers[0].Image}, SizeBytes: 1 << 28}
	return corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: nodeName(n), UID: uid(n), Labels: labels, ManagedFields: l.managed},
		Spec:       corev1.NodeSpec{ProviderID: fmt.Sprintf("aws:///%s/i-%017x", zoneOf(n), n)},
		Status: corev1.NodeStatus{
			Capacity: room, Allocatable: room, Images: slices.Repeat([]corev1.ContainerImage{image}, 50),
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		},
	}
}

func (l *large) deployment(n int) appsv1.Deployment {
	a := deploymentApp(n)
	d := appsv1.Deployment{ObjectMeta: a.meta(""), Spec: appsv1.DeploymentSpec{Replicas: new(int32(4)), Selector: a.selector(), Template: l.template(a)}}
	d.ManagedFields = l.managed
	return d
}

func (l *large) replicaSet(n int) appsv1.ReplicaSet {
	a := deploymentApp(n / revisions)
	set := appsv1.ReplicaSet{ObjectMeta: a.meta(revision(n % revisions)), Spec: appsv1.ReplicaSetSpec{Replicas: new(int32(0)), Template: l.template(a)}}
	set.OwnerReferences, set.ManagedFields = controlledBy(a.kind, a.name()), l.managed
	if n%revisions == 0 {
		*set.Spec.Replicas = 4
	}
	return set
}

func (l *large) statefulSet(n int) appsv1.StatefulSet {
	a := statefulApp(n)
	return appsv1.StatefulSet{ObjectMeta: a.meta(""), Spec: appsv1.StatefulSetSpec{Replicas: new(int32(5)), Template: l.template(a)}}
}

func (l *large) daemonSet(n int) appsv1.DaemonSet {
	return appsv1.DaemonSet{ObjectMeta: daemonApp(n).meta(""), Spec: appsv1.DaemonSetSpec{Template: l.template(daemonApp(n))}}
}

const budgets = statefulSets + deployments/2

func budget(n int) policyv1.PodDisruptionBudget {
	g, nth := n/budgets, n%budgets
	a, replicas := statefulApp(g*statefulSets+nth), int32(5)
	if nth >= statefulSets {
		a, replicas = deploymentApp(g*deployments+2*(nth-statefulSets)), 4
	}
	return policyv1.PodDisruptionBudget{
		ObjectMeta: a.meta(""), Spec: policyv1.PodDisruptionBudgetSpec{Selector: a.selector()},
		Status: policyv1.PodDisruptionBudgetStatus{DisruptionsAllowed: 1, CurrentHealthy: replicas, DesiredHealthy: replicas - 1, ExpectedPods: replicas},
	}
}

func service(n int) corev1.Service {
	a := deploymentApp(n)
	return corev1.Service{ObjectMeta: a.meta(""), Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeClusterIP, Selector: a.selector().MatchLabels}}
}

func namespace(g int) corev1.Namespace {
	name := app{group: g}.meta("").Namespace
	return corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelMetadataName: name}}}
}

func volumeName(n int) string { return "pvc-" + string(uid(n)) }
func nodeOfClaim(n int) int   { return n/claims*groupSize + n%claims%groupSize }

func volumeClaim(n int) corev1.PersistentVolumeClaim {
	c := corev1.PersistentVolumeClaim{ObjectMeta: statefulApp(n / 5).meta("-" + strconv.Itoa(n%5) + "-data")}
	c.Annotations = map[string]string{"pv.kubernetes.io/bind-completed": "yes", "volume.kubernetes.io/selected-node": nodeName(nodeOfClaim(n))}
	c.Spec.VolumeName, c.Spec.StorageClassName = volumeName(n), new("gp3")
	return c
}

func volume(n int) corev1.PersistentVolume {
	return corev1.PersistentVolume{ObjectMeta: named(volumeName(n)), Spec: corev1.PersistentVolumeSpec{
		PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{Driver: ebs}},
		NodeAffinity:           &corev1.VolumeNodeAffinity{Required: selecting(corev1.LabelTopologyZone, zoneOf(nodeOfClaim(n)))},
	}}
}

func attachment(n int) storagev1.VolumeAttachment {
	return storagev1.VolumeAttachment{ObjectMeta: named(fmt.Sprintf("csi-%064x", n)), Spec: storagev1.VolumeAttachmentSpec{
		Attacher: ebs, NodeName: nodeName(nodeOfClaim(n)), Source: storagev1.VolumeAttachmentSource{PersistentVolumeName: new(volumeName(n))},
	}}
}

func csiNode(n int) storagev1.CSINode {
	driver := storagev1.CSINodeDriver{Name: ebs, Allocatable: &storagev1.VolumeNodeResources{Count: new(int32(25))}}
	return storagev1.CSINode{ObjectMeta: named(nodeName(n)), Spec: storagev1.CSINodeSpec{Drivers: []storagev1.CSINodeDriver{driver}}}
}
