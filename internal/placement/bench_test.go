package placement_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/placement"
)

// BenchmarkPlaceANodesPods books the 30 pods of one of 1,000 such nodes. A tenth of
// the pods each have anti-affinity, a hard spread and a volume.
func BenchmarkPlaceANodesPods(b *testing.B) {
	s := &scene{}
	for i := range 1000 {
		n := s.node(fmt.Sprint("node-", i), fmt.Sprint("zone-", i%3))
		n.MaxPods, n.AttachLimits = 110, map[string]int{ebs: 25}
		for j := range 30 {
			name := fmt.Sprintf("app-%d-%d", i/30, j)
			p := s.pod(name, n.Name, 50)
			p.Namespace = fmt.Sprint("team-", i/30)
			switch j % 10 {
			case 0:
				p.Affinity = apartFrom(name, hostname)
			case 1:
				p.Spread = []corev1.TopologySpreadConstraint{{MaxSkew: 1, TopologyKey: zone, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: app(name)}}
			case 2:
				p.Volumes = disk(p.Name)
			}
		}
	}
	x, drained := fleet.NewIndex(&s.Snapshot), s.Nodes[0]
	for b.Loop() {
		if misfit := placement.NewRoom(x, func(n *fleet.Node) bool { return n == drained }).PlaceAll(x.PodsOn(drained)); misfit != nil {
			b.Fatal(misfit.Cause())
		}
	}
}
