package placement_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/placement"
)

func TestAnImaginedNodeIsLikeANewOne(t *testing.T) {
	t.Parallel()
	const ebsZone, zoneID = "topology.ebs.csi.aws.com/zone", "topology.k8s.aws/zone-id"
	s := newScene()
	s.old.Labels[ebsZone], s.old.Labels[zoneID], s.old.Labels["size"], s.new.Labels[zoneID] = "a", "az1", "large", "az2"
	own := corev1.Taint{Key: "spot", Effect: corev1.TaintEffectPreferNoSchedule}
	s.old.Taints = []corev1.Taint{{Key: fleet.SteerTaint}, {Key: corev1.TaintNodeUnschedulable}, {Key: corev1.TaintNodeNotReady}, own}
	s.pod("agent", "old", 300).Owner.Kind = fleet.KindDaemonSet
	s.pod("proxy", "old", 200).Mirror = true
	s.new.Ready = false

	room := s.room()
	n := room.Imagine(s.old, "b")
	labels := map[string]string{hostname: n.Name, zone: "b", ebsZone: "b", zoneID: "az2", "size": "large"}
	if diff := cmp.Diff(labels, n.Labels) + cmp.Diff([]corev1.Taint{own}, n.Taints); diff != "" {
		t.Error(diff)
	}
	s.mover.Requests.MilliCPU = 1501
	if got := s.verdict(room); !strings.Contains(got, "the most free on a suitable node is 1500m") {
		t.Errorf("beside a DaemonSet pod and a mirror pod: %q", got)
	}
	if second := room.Imagine(s.old, ""); second.Name == n.Name || second.Labels[zoneID] != "az1" {
		t.Errorf("a second one is %+v", second)
	}
}

func TestADrainedNodeIsADomainUntilItIsRemoved(t *testing.T) {
	t.Parallel()
	s := newScene()
	spreadOut(s, corev1.NodeInclusionPolicyIgnore)
	other := s.node("other", "a")
	s.pod("web", "old", 0)
	room := s.room()
	room.Cordon(other)
	if _, misfit := room.Place(s.mover); misfit == nil || !misfit.BySpread() || !strings.Contains(misfit.Cause(), "takes no pods, in other") {
		t.Fatalf("beside a cordoned node: %q", s.verdict(room))
	}
	s.mover.Requests.MilliCPU = 3000
	if _, misfit := room.Place(s.mover); misfit.BySpread() {
		t.Error("the spread is blamed for a pod that is too large anyway")
	}
	s.mover.Requests.MilliCPU = 1000
	if room.Remove(other); s.verdict(room) != "" {
		t.Errorf("once it is removed: %s", s.verdict(room))
	}
}

func TestThePodsOfARemovedNodeCountForNothing(t *testing.T) {
	t.Parallel()
	s := newScene()
	other := s.node("other", "b")
	s.pod("db", "other", 0).Affinity = apartFrom("web", zone)
	room := s.room()
	before := s.verdict(room)
	if room.Remove(other); before == "" || s.verdict(room) != "" {
		t.Errorf("before: %q; after: %q", before, s.verdict(room))
	}
}

func TestSuppositionsStayInTheirFork(t *testing.T) {
	t.Parallel()
	for name, suppose := range map[string]func(*scene, *placement.Room){
		"imagine": func(s *scene, r *placement.Room) { r.Imagine(s.old, "a") },
		"remove":  func(s *scene, r *placement.Room) { r.Remove(s.old) },
		"cordon":  func(s *scene, r *placement.Room) { r.Cordon(s.new) },
	} {
		s := newScene()
		spreadOut(s, corev1.NodeInclusionPolicyIgnore)
		s.pod("agent", "old", 0).Mirror = true
		room := s.room()
		before, fork := s.verdict(room), room.Fork()
		suppose(s, fork)
		if s.verdict(fork) == before || s.verdict(room) != before {
			t.Errorf("%s: it was %q; the fork says %q, and its parent %q", name, before, s.verdict(fork), s.verdict(room))
		}
	}
}
