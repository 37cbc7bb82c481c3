package contract

import (
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

const (
	classic = "classic"
	lattice = "arn:aws:vpc-lattice:eu-west-1:123456789012:targetgroup/tg-1"
)

var (
	targetGroup = sim.TargetGroup("edge")
	bothKinds   = []string{targetGroup, classic}
)

func cloudBalancers() []cloudClause {
	return []cloudClause{
		{"a member is healthy some time after it joins", getsHealthy},
		{"standby and termination end its health at once", func(s *cloudScene) {
			s.outdated(sim.Group{Desired: 3, LoadBalancers: bothKinds})
			s.must(s.EnterStandby(s.ctx, "g", s.id(1)))
			s.must(s.Terminate(s.ctx, s.id(2), true))
			s.healthyIn(nil, nil, bothKinds)
		}},
		{"each load balancer judges for itself", func(s *cloudScene) {
			s.outdated(sim.Group{Desired: 1, LoadBalancers: bothKinds})
			for failing, other := range map[string]string{classic: targetGroup, targetGroup: classic} {
				s.model.FailHealthChecks(failing, true)
				s.model.FailHealthChecks(other, false)
				s.healthyIn([]string{other})
			}
		}},
		{"a source whose health cannot be read is named", func(s *cloudScene) {
			s.outdated(sim.Group{Desired: 1, LoadBalancers: []string{lattice, classic}})
			s.says(s.group().HealthError, lattice)
			s.healthyIn([]string{classic})
		}},
		{"a missing right to read health is named", healthDenied},
		{"a Service's load balancer lists a node until it has drained", drainsNode},
		{"registrations are those of the instances asked for, whoever made them", listsRegistrations},
	}
}

// healthyIn checks each member in turn.
func (s *cloudScene) healthyIn(want ...[]string) {
	s.Helper()
	var got [][]string
	for _, i := range s.group().Instances {
		got = append(got, i.HealthyIn)
	}
	s.must(differs(want, got))
}

func (s *cloudScene) registered(id string, want ...fleet.Registration) {
	s.Helper()
	got, err := s.ReadRegistrations(s.ctx, []string{id})
	s.must(err)
	s.must(differs(want, got[id]))
	delete(got, id)
	s.must(differs(nil, got))
}

func getsHealthy(s *cloudScene) {
	s.outdated(sim.Group{Desired: 1, Max: 3, LoadBalancers: bothKinds})
	s.model.Resize("g", 2)
	s.model.Publish("g", sim.Image{FailsHealthChecks: true})
	s.model.Resize("g", 3)
	s.model.Advance(70 * time.Second)
	s.members("1a v1 InService", "2a v2 InService", "3a v3 InService")
	s.healthyIn(bothKinds, nil, nil)
	s.model.Advance(10 * time.Second)
	s.healthyIn(bothKinds, bothKinds, nil)
	s.must(differs("", s.group().HealthError))
}

func healthDenied(s *cloudScene) {
	s.outdated(sim.Group{Desired: 1, HealthDenied: true})
	for balancer, action := range map[string]string{targetGroup: "DescribeTargetHealth", classic: "DescribeInstanceHealth"} {
		s.model.Change("g", func(g *sim.Group) { g.LoadBalancers = []string{balancer} })
		s.model.Advance(time.Minute)
		s.says(s.group().HealthError, "allow elasticloadbalancing:"+action+" in")
		s.healthyIn(nil)
	}
}

func drainsNode(s *cloudScene) {
	s.outdated(sim.Group{Desired: 2})
	s.model.AddBalancer(sim.Balancer{Name: targetGroup, Draining: 2 * time.Minute})
	s.model.AddBalancer(sim.Balancer{Name: classic, Draining: time.Minute})
	in := []fleet.Registration{{Balancer: targetGroup, Healthy: true}, {Balancer: classic, Healthy: true}}
	s.model.Exclude("g-1", true)
	s.registered(s.id(1), in...)
	s.model.Advance(10 * time.Second)
	s.registered(s.id(1), fleet.Registration{Balancer: targetGroup, Draining: true}, fleet.Registration{Balancer: classic, Draining: true})
	s.model.Advance(time.Minute)
	s.registered(s.id(1), fleet.Registration{Balancer: targetGroup, Draining: true})
	s.model.Advance(time.Minute)
	s.registered(s.id(1))
	s.registered(s.id(2), in...)

	s.model.Exclude("g-1", false)
	s.registered(s.id(1), fleet.Registration{Balancer: targetGroup}, fleet.Registration{Balancer: classic})
	s.model.Advance(time.Minute)
	s.registered(s.id(1), in...)
}

func listsRegistrations(s *cloudScene) {
	s.outdated(sim.Group{Desired: 1, LoadBalancers: []string{lattice, targetGroup}})
	s.model.AddBalancer(sim.Balancer{Name: classic, IgnoresExclusion: true})
	s.model.AddBalancer(sim.Balancer{Name: "another-clusters", Unrelated: true})
	s.model.FailHealthChecks(classic, true)
	s.model.Exclude("g-1", true)
	s.model.Resize("g", 2)
	s.model.Advance(45 * time.Second)
	s.registered(s.id(1), fleet.Registration{Balancer: targetGroup, Healthy: true}, fleet.Registration{Balancer: classic})
	s.registered(s.id(2), fleet.Registration{Balancer: targetGroup})
	s.registered("i-unknown")
}
