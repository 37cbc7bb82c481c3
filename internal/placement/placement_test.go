package placement_test

import (
	"fmt"
	"strings"
	"testing"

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

func TestWhereAPodFits(t *testing.T) {
	t.Parallel()
	dedicated := corev1.Taint{Key: "dedicated", Effect: corev1.TaintEffectNoSchedule}
	port := []corev1.ContainerPort{{HostPort: 443}}
	for name, c := range map[string]struct {
		given func(*scene)
		// objection is empty where the pod fits.
		objection string
	}{
		"exactly enough CPU":      {func(s *scene) { s.pod("other", "new", 1000) }, ""},
		"fragmented":              {func(s *scene) { s.node("more", "b"); s.mover.Requests.MilliCPU = 3000 }, "2 short of CPU"},
		"a finished pod":          {func(s *scene) { s.pod("job", "new", 2000).Phase = corev1.PodSucceeded }, ""},
		"a pod that is stopping":  {func(s *scene) { s.pod("other", "new", 2000).Deleting = true }, "short of CPU"},
		"memory":                  {func(s *scene) { s.mover.Requests.Memory = 2 << 30 }, "short of memory"},
		"an extended resource":    {func(s *scene) { s.mover.Requests.Other = map[string]int64{"nvidia.com/gpu": 1} }, "short of nvidia.com/gpu"},
		"the pod limit":           {func(s *scene) { s.new.MaxPods = 1; s.pod("other", "new", 0) }, "pod limit"},
		"not ready":               {func(s *scene) { s.new.Ready = false }, "no other node"},
		"being scaled down":       {func(s *scene) { s.new.Taints = []corev1.Taint{{Key: fleet.AutoscalerDeletionTaint}} }, "no other node"},
		"a taint":                 {func(s *scene) { s.new.Taints = []corev1.Taint{dedicated} }, "tainted dedicated"},
		"a node selector":         {func(s *scene) { s.mover.NodeSelector = map[string]string{zone: "a"} }, "node selector"},
		"a volume in reach":       {func(s *scene) { s.mover.Volumes = volumeIn("b") }, ""},
		"a volume out of reach":   {func(s *scene) { s.mover.Volumes = volumeIn("a") }, "out of reach of volume data"},
		"a doubt":                 {func(s *scene) { s.mover.Doubt = "its claim data does not exist" }, "no node is known to take it: its claim data does not exist"},
		"a host port":             {func(s *scene) { s.mover.HostPorts, s.pod("other", "new", 0).HostPorts = port, port }, "host port"},
		"it repels a resident":    {func(s *scene) { s.pod("db", "new", 0); s.mover.Affinity = apartFrom("db", hostname) }, "anti-affinity"},
		"a resident repels it":    {func(s *scene) { s.pod("db", "new", 0).Affinity = apartFrom("web", zone) }, "anti-affinity"},
		"a stopping pod repels":   {func(s *scene) { s.pod("db", "new", 0).Deleting = true; s.mover.Affinity = apartFrom("db", hostname) }, "anti-affinity"},
		"it does not bar itself":  {func(s *scene) { s.new.Labels[zone] = "a"; s.mover.Affinity = apartFrom("web", zone) }, ""},
		"its partner is there":    {func(s *scene) { s.pod("db", "new", 0); s.mover.Affinity = near("db") }, ""},
		"its partner is not":      {func(s *scene) { s.pod("db", "old", 0); s.mover.Affinity = near("db") }, "pod affinity"},
		"hard spread":             {func(s *scene) { spreadOut(s, corev1.NodeInclusionPolicyIgnore) }, "nodeTaintsPolicy: Honor"},
		"spread honouring taints": {func(s *scene) { spreadOut(s, corev1.NodeInclusionPolicyHonor) }, ""},
		"spread wants a full zone": {func(s *scene) {
			spreadOut(s, corev1.NodeInclusionPolicyIgnore)
			s.mover.Spread[0].TopologyKey = zone
			s.node("full", "a").MaxPods = 0
		}, "which wants it in a: the skew over topology.kubernetes.io/zone would be 2, and maxSkew is 1). Add a node"},
		"a tolerated taint": {func(s *scene) {
			s.new.Taints, s.mover.Tolerations = []corev1.Taint{dedicated}, []corev1.Toleration{{Key: "dedicated"}}
		}, ""},
	} {
		s := newScene()
		c.given(s)
		got := ""
		if _, misfit := s.room().Place(s.mover); misfit != nil {
			got = misfit.Cause() + ". " + misfit.Remedy()
		}
		if (got == "") != (c.objection == "") || !strings.Contains(got, c.objection) {
			t.Errorf("%s: got %q, want %q", name, got, c.objection)
		}
	}
}

func TestBookingsShareTheRoomButForksDoNot(t *testing.T) {
	t.Parallel()
	s := newScene()
	pods := []*fleet.Pod{s.mover, s.pod("web", "old", 1000), s.pod("web", "old", 1000)}
	room := s.room()
	if room.Fork().PlaceAll(pods) == nil {
		t.Error("three pods of 1 CPU fit in 2")
	}
	if misfit := room.PlaceAll(pods[:2]); misfit != nil {
		t.Errorf("the fork took room: %s", misfit.Cause())
	}
}

func TestAPodFollowsItsPartner(t *testing.T) {
	t.Parallel()
	s := newScene()
	s.mover.Affinity = near("db")
	partner := s.pod("db", "old", 100)
	if misfit := s.room().PlaceAll([]*fleet.Pod{s.mover, partner}); misfit != nil {
		t.Error(misfit.Cause())
	}
}

func TestARaceAdmitsOnlyWhatIsSafeInAnyOrder(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		rival func(*scene) *fleet.Pod
		safe  bool
	}{
		"room for both":             {func(s *scene) *fleet.Pod { return s.pod("db", "", 1000) }, true},
		"room for one":              {func(s *scene) *fleet.Pod { return s.pod("db", "", 1500) }, false},
		"a rival that fits nowhere": {func(s *scene) *fleet.Pod { return s.pod("db", "", 9000) }, true},
		"it could take the only room of a pinned rival": {func(s *scene) *fleet.Pod {
			s.node("more", "c")
			rival := s.pod("db", "", 1500)
			rival.Volumes = volumeIn("b")
			return rival
		}, false},
		"they repel each other": {func(s *scene) *fleet.Pod {
			s.mover.Affinity = apartFrom("web", hostname)
			return s.pod("web", "", 100)
		}, false},
	} {
		s := newScene()
		rival := c.rival(s)
		race := s.room().NewRace()
		race.Add(rival, true)
		if safe, misfit := race.Enter(s.mover); safe != c.safe || misfit != nil {
			t.Errorf("%s: safe is %t, misfit %v", name, safe, misfit)
		}
	}
}
