package placement_test

import (
	"encoding/json"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/placement"
)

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
		"one attach slot for two": {func(s *scene) *fleet.Pod { return rivalForSlots(s, 1) }, false},
		"an attach slot each":     {func(s *scene) *fleet.Pod { return rivalForSlots(s, 2) }, true},
		"the same host port": {func(s *scene) *fleet.Pod {
			rival := s.pod("db", "", 0)
			rival.HostPorts = []corev1.ContainerPort{{HostPort: 443}}
			s.mover.HostPorts = rival.HostPorts
			return rival
		}, false},
		"a rival in doubt may still get a node": {func(s *scene) *fleet.Pod {
			rival := s.pod("db", "", 1500)
			rival.Doubt = "it has a resource claim"
			return rival
		}, false},
		"a rival in doubt that the scheduler has refused": {func(s *scene) *fleet.Pod {
			rival := s.pod("db", "", 1500)
			rival.Doubt, rival.Unschedulable = "it has a resource claim", "no devices"
			return rival
		}, true},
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

func rivalForSlots(s *scene, limit int) *fleet.Pod {
	rival := s.pod("db", "", 0)
	s.new.AttachLimits, s.mover.Volumes, rival.Volumes = map[string]int{ebs: limit}, disk("a"), disk("b")
	return rival
}

func TestAPodWaitsForAnEvictedOneThatRepelsItToStop(t *testing.T) {
	t.Parallel()
	s := newScene()
	s.new.Labels[zone], s.mover.Affinity = "a", apartFrom("db", zone)
	evicted := s.pod("db", "old", 0)
	room := s.room()
	room.Lift(evicted)
	if safe, misfit := room.NewRace().Enter(s.mover); safe || misfit != nil {
		t.Errorf("safe is %t, misfit %v; want a wait and no lack of room", safe, misfit)
	}
}

func TestAnEvictedPodKeepsItsRoomOnANodeThatIsClosedSince(t *testing.T) {
	t.Parallel()
	s := newScene()
	s.node("small", "b").Allocatable.MilliCPU = 1000
	evicted := s.pod("db", "old", 1500)
	race := placement.NewRoom(fleet.NewIndex(&s.Snapshot), func(n *fleet.Node) bool { return n == s.new }).NewRace()
	race.Add(evicted, true)
	if safe, misfit := race.Enter(s.mover); safe || misfit != nil {
		t.Errorf("safe is %t, misfit %v; want a wait and no lack of room", safe, misfit)
	}
}

func TestStoredNeedsKeepRoomForAPodThatIsGone(t *testing.T) {
	t.Parallel()
	s := newScene()
	s.node("more", "c")
	stored, err := json.Marshal((&fleet.Pod{Requests: fleet.Resources{MilliCPU: 1500}, Volumes: volumeIn("b")}).Needs())
	if err != nil {
		t.Fatal(err)
	}
	var needs fleet.Needs
	if err := json.Unmarshal(stored, &needs); err != nil {
		t.Fatal(err)
	}
	race := s.room().NewRace()
	race.Add(needs.Pod(fleet.PodRef{UID: "gone"}, fleet.Workload{}), true)
	if safe, _ := race.Enter(s.mover); safe {
		t.Error("the mover may take the only room in the zone of the other's volume")
	}
}
