package worker_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestAClusterThatStaysAwayAsksForAttentionOnce(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	oneNode(s, sim.Group{})
	s.begin(sim.Image{})
	s.untilState(rollout.Running)
	s.Inject(sim.Fault{Call: sim.Read})
	s.until("attention", func() bool { return s.r.NeedsAttention() })
	s.step()
	if asked := s.logged("rollout.attention"); asked != 1 {
		t.Errorf("it asked %d times", asked)
	}
}

func TestLoadBalancersAreReadOnlyForADrainAndMayFail(t *testing.T) {
	t.Parallel()
	for denied, says := range map[bool]string{false: "letting its connections finish", true: "cannot be read: AccessDenied"} {
		s, reads := newStage(t), 0
		oneNode(s, sim.Group{})
		s.Service("shop/web", false)
		if denied {
			s.Inject(sim.Fault{Call: sim.ReadRegistrations, Code: "AccessDenied"})
		}
		spoil(&s.target, func(call sim.Call) {
			if call == sim.ReadRegistrations {
				reads++
			}
		})
		s.begin(sim.Image{})
		s.until("standby", func() bool { return len(s.Writes(sim.EnterStandby)) > 0 })
		if reads > 0 {
			t.Errorf("they were read %d times before any drain", reads)
		}
		s.until(says, func() bool {
			return slices.ContainsFunc(s.r.Waits, func(w rollout.Wait) bool { return strings.Contains(w.Cause, says) })
		})
		s.untilState(rollout.Succeeded)
		if len(s.Harms()) > 0 || s.logged("scan.failed") > 0 {
			t.Errorf("harms: %v\n%s", s.Harms(), s.report())
		}
	}
}

func TestTheNodeWithAnAddressOfNoderollsGoesLast(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.StatefulSet("ops/postgres", 1, sim.Pods{On: []string{"workers-1"}})
	database := s.Pods("ops/postgres")[0]
	s.store.SQL(fmt.Sprintf("INSERT INTO replicas VALUES ('another', '{}', '{%s}', now(), now() + '1h')", database.IP))
	last := s.Instance(database.Node).ID
	s.start(often)
	s.approve()
	s.latestIs(rollout.Succeeded)
	if surges := s.Writes(sim.EnterStandby); len(surges) != 3 || surges[2].Subject != last {
		t.Errorf("%s was not the last of %v", last, surges)
	}
}

func TestEveryStoredTimeIsTheDatabases(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.clock.Jump(time.Hour)
	s.start(often)
	s.approve()
	s.expectCleanRoll()
	r, scan := s.rollouts()[0], s.nextScan(sim.Cluster)
	times := map[string]time.Time{"plan": r.CreatedAt, "approval": r.Approvals[0].At, "start": r.StartedAt, "scan": scan.At, "read of AWS": scan.GroupsAt}
	for _, e := range s.events("") {
		times[e.Action] = e.At
	}
	for what, at := range times {
		if time.Until(at) < time.Hour/2 {
			t.Errorf("the time of the %s is the replica's", what)
		}
	}
}
