package rollout_test

import (
	"fmt"
	"testing"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestALoadBalancedGroupEndsWithEvenZones(t *testing.T) {
	t.Parallel()
	for _, size := range []int{2, 3, 4, 6, 9} {
		for zones := 2; zones <= 3; zones++ {
			t.Run(fmt.Sprintf("%d nodes in %d zones", size, zones), func(t *testing.T) {
				t.Parallel()
				s := newStory(t, sim.Group{Name: workers, Desired: size, Zones: threeZones[:zones], LoadBalancers: []string{"edge"}})
				s.Deployment("shop/web", 2*size, sim.Pods{})
				s.roll(sim.Image{})
				s.endsAs(rollout.Succeeded)
				if g := s.Group(workers); !g.Balanced() || len(s.r.Owed()) > 0 {
					t.Errorf("the zones are %v, and it owes %q", g.ZoneSizes(), s.r.Owed())
				}
			})
		}
	}
}
