package scheduler_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// The probe's namespace is home. It and partner are labelled team=shop.
const (
	home     = "home"
	partner  = "partner"
	stranger = "stranger"

	sceneLabel = "scene"
	ebsZone    = "topology.ebs.csi.aws.com/zone"
)

var zones = []string{"a", "b", "c"}

// A feature is one rule of scheduling. Its build makes that rule, and no other,
// tell a scene's nodes apart.
type feature struct {
	name  string
	build func(*scene)
	only  probeKind
	// wary is set where placement means to refuse nodes that the scheduler takes.
	wary bool
}

type probeKind int

const (
	either probeKind = iota
	// moved is the successor of a pod on a cordoned node. Placement sees only that
	// pod, and the scheduler only the successor.
	moved
	pending
)

// Features of different families can be combined.
var families = [][]feature{requestFeatures, nodeFeatures, portFeatures, reachFeatures, attachFeatures, affinityFeatures, antiAffinityFeatures, spreadFeatures}

type object interface {
	runtime.Object
	metav1.Object
}

type scene struct {
	*rand.Rand
	seed     int
	features []feature
	// nodes is open, and then old if the probe is moved.
	nodes, open []*corev1.Node
	old         *corev1.Node
	// zone and host are topology keys that no other scene's nodes have.
	zone, host string
	objects    []object
	probe      *corev1.Pod
	// resize is a patch that the moved pod has had, and its successor will not.
	resize string
}

// newScene gives three seeds in four one feature each, in turn, and the fourth several.
func newScene(seed int) *scene {
	s := &scene{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), seed: seed}
	s.zone, s.host = s.id()+"/zone", s.id()+"/host"
	kind := pick(s, moved, moved, pending)
	if all := slices.Concat(families...); seed%4 != 3 {
		s.features = []feature{all[(seed-seed/4)%len(all)]}
		if only := s.features[0].only; only != either {
			kind = only
		}
	} else {
		for _, i := range s.Perm(len(families))[:2+s.IntN(3)] {
			suitable := slices.DeleteFunc(slices.Clone(families[i]), func(f feature) bool { return f.only != either && f.only != kind })
			s.features = append(s.features, pick(s, suitable...))
		}
	}
	for range 2 + s.IntN(3) {
		s.open = append(s.open, s.node())
	}
	if kind == moved {
		s.old = s.node()
		cordon(s.old)
	}
	s.probe = s.newPod(s.id()+"-probe", "web")
	s.probe.Spec.NodeSelector = map[string]string{sceneLabel: s.id()}
	for _, f := range s.features {
		f.build(s)
	}
	return s
}

func (s *scene) id() string { return fmt.Sprint("s", s.seed) }

func (s *scene) String() string {
	var names []string
	for _, f := range s.features {
		names = append(names, f.name)
	}
	return fmt.Sprintf("seed %d %q", s.seed, names)
}

func pick[T any](s *scene, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s *scene) oneIn(n int) bool { return s.IntN(n) == 0 }

// add names an object, unless it has a name, and puts it in the scene.
func add[T object](s *scene, o T) T {
	if o.GetName() == "" {
		o.SetName(fmt.Sprintf("%s-%d", s.id(), len(s.objects)))
	}
	s.objects = append(s.objects, o)
	return o
}

// node has 4 CPUs and 8 GiB.
func (s *scene) node() *corev1.Node {
	n, zone := add(s, &corev1.Node{}), pick(s, zones...)
	n.Labels = map[string]string{
		sceneLabel: s.id(), s.host: n.Name, corev1.LabelHostname: n.Name,
		s.zone: zone, corev1.LabelTopologyZone: zone, ebsZone: zone, corev1.LabelTopologyRegion: "west",
	}
	n.Status.Allocatable = amounts("cpu", "4", "memory", "8Gi", "pods", "110")
	n.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	s.nodes = append(s.nodes, n)
	return n
}

// cordon also adds the taint that a controller would.
func cordon(n *corev1.Node) {
	n.Spec.Unschedulable = true
	n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
}

func (s *scene) newPod(name, app string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: name, Labels: map[string]string{sceneLabel: s.id(), "app": app}},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{container("main")}, PreemptionPolicy: new(corev1.PreemptNever)},
	}
}

// resident is a pod on a node that requests nothing.
func (s *scene) resident(n *corev1.Node, app string) *corev1.Pod {
	p := add(s, s.newPod("", app))
	p.Spec.NodeName = n.Name
	return p
}

// scatter puts from one to most residents on any of the nodes.
func (s *scene) scatter(most int, apps ...string) []*corev1.Pod {
	pods := make([]*corev1.Pod, 1+s.IntN(most))
	for i := range pods {
		pods[i] = s.resident(pick(s, s.nodes...), pick(s, apps...))
	}
	return pods
}

// stop has an object deleted, with an hour's grace.
func stop(o object) { o.SetDeletionTimestamp(&metav1.Time{}) }

func container(name string, requests ...string) corev1.Container {
	return corev1.Container{Name: name, Image: "none", Resources: corev1.ResourceRequirements{Requests: amounts(requests...)}}
}

func sidecar(name string, requests ...string) corev1.Container {
	c := container(name, requests...)
	c.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
	return c
}

// amounts reads pairs of a resource and a quantity.
func amounts(pairs ...string) corev1.ResourceList {
	list := corev1.ResourceList{}
	for pair := range slices.Chunk(pairs, 2) {
		list[corev1.ResourceName(pair[0])] = resource.MustParse(pair[1])
	}
	return list
}

func affinityOf(p *corev1.Pod) *corev1.Affinity {
	if p.Spec.Affinity == nil {
		p.Spec.Affinity = &corev1.Affinity{}
	}
	return p.Spec.Affinity
}

func labelled(key, value string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{key: value}}
}

func nodesWith(key string, values ...string) *corev1.NodeSelector {
	rule := corev1.NodeSelectorRequirement{Key: key, Operator: corev1.NodeSelectorOpIn, Values: values}
	return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{rule}}}}
}
