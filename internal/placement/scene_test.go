package placement_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/placement"
)

const (
	hostname = corev1.LabelHostname
	zone     = corev1.LabelTopologyZone
)

// scene has a pod to move off the cordoned node old, in zone a, and the node new,
// in zone b, with 2 CPUs.
type scene struct {
	fleet.Snapshot
	old, new *fleet.Node
	mover    *fleet.Pod
}

func newScene() *scene {
	s := &scene{}
	s.old, s.new = s.node("old", "a"), s.node("new", "b")
	s.old.Marks = fleet.Cordon
	s.mover = s.pod("web", "old", 1000)
	return s
}

func (s *scene) node(name, inZone string) *fleet.Node {
	n := &fleet.Node{
		NodeRef: fleet.NodeRef{Name: name}, Ready: true, MaxPods: 10,
		Labels: map[string]string{hostname: name, zone: inZone}, Allocatable: fleet.Resources{MilliCPU: 2000, Memory: 1 << 30},
	}
	s.Nodes = append(s.Nodes, n)
	return n
}

func (s *scene) pod(app, node string, milliCPU int64) *fleet.Pod {
	name := fmt.Sprintf("%s-%d", app, len(s.Pods))
	p := &fleet.Pod{
		PodRef: fleet.PodRef{Namespace: "shop", Name: name, UID: name}, Node: node, Phase: corev1.PodRunning,
		Labels: map[string]string{"app": app}, Requests: fleet.Resources{MilliCPU: milliCPU},
	}
	s.Pods = append(s.Pods, p)
	return p
}

func (s *scene) room() *placement.Room {
	return placement.NewRoom(fleet.NewIndex(&s.Snapshot), func(*fleet.Node) bool { return false })
}

func app(name string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"app": name}}
}

func terms(name, key string) []corev1.PodAffinityTerm {
	return []corev1.PodAffinityTerm{{LabelSelector: app(name), TopologyKey: key}}
}

func apartFrom(name, key string) *corev1.Affinity {
	return &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms(name, key)}}
}

func near(name string) *corev1.Affinity {
	return &corev1.Affinity{PodAffinity: &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms(name, hostname)}}
}

func volumeIn(inZone string) []fleet.Volume {
	in := corev1.NodeSelectorRequirement{Key: zone, Operator: corev1.NodeSelectorOpIn, Values: []string{inZone}}
	return []fleet.Volume{{Claim: "data", Name: "pv", Reach: &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{in}}},
	}}}
}

func spreadOut(s *scene, taints corev1.NodeInclusionPolicy) {
	s.pod("web", "new", 100)
	s.mover.Spread = []corev1.TopologySpreadConstraint{{
		MaxSkew: 1, TopologyKey: hostname, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: app("web"), NodeTaintsPolicy: &taints,
	}}
}

const ebs = "ebs.csi.aws.com"

func disk(name string) []fleet.Volume {
	return []fleet.Volume{{Claim: name, Name: "pv-" + name, Driver: ebs}}
}

// verdict is empty where the mover fits.
func (s *scene) verdict(room *placement.Room) string {
	if _, misfit := room.Fork().Place(s.mover); misfit != nil {
		return misfit.Cause() + ". " + misfit.Remedy()
	}
	return ""
}
