package contract

import (
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func cloudPools() []cloudClause {
	return []cloudClause{
		{"a replacement comes from the pool as it was launched", drawsOnPool},
		{"a pool that is emptied and given its sizes back is renewed", renewsPool},
		{"a pool's size follows its settings and the group's", poolSizes},
		{"with reuse a decrement puts the instance back in the pool", reusesInstance},
		{"a pool's member cannot be terminated through the group", func(s *cloudScene) {
			s.outdated(sim.Group{Desired: 1, WarmPool: true})
			s.refuses(s.Terminate(s.ctx, s.id(2), false), "warm pool")
			s.warmed("2a v1 Warmed:Stopped")
		}},
		{"a pool's failed launch is not the group's", func(s *cloudScene) {
			s.outdated(sim.Group{Desired: 1, LaunchError: "no capacity"})
			s.must(s.SetWarmPool(s.ctx, "g", fleet.PoolSettings{MinSize: 1}))
			s.model.Advance(time.Minute)
			s.must(s.SuspendProcess(s.ctx, "g", fleet.ProcessLaunch))
			s.must(s.SetDesired(s.ctx, "g", 2))
			s.warmed()
			s.must(differs(nil, s.group().LaunchFailure))
		}},
	}
}

func (s *cloudScene) warmed(want ...string) {
	s.Helper()
	s.must(differs(want, sketch(s.group().WarmPool.Members)))
}

func drawsOnPool(s *cloudScene) {
	s.outdated(sim.Group{Desired: 1, Max: 3, WarmPool: true})
	s.warmed("2a v1 Warmed:Stopped", "3a v1 Warmed:Stopped")
	s.must(s.EnterStandby(s.ctx, "g", s.id(1)))
	s.model.Advance(10 * time.Second)
	s.members("1a v1 Standby", "2a v1 Pending")
	s.warmed("3a v1 Warmed:Stopped", "4a v2 Warmed:Pending")

	s.must(s.SetDesired(s.ctx, "g", 2))
	s.model.Advance(time.Minute)
	s.members("1a v1 Standby", "2a v1 InService", "3a v1 InService")
	s.warmed("4a v2 Warmed:Stopped")
}

func renewsPool(s *cloudScene) {
	s.outdated(sim.Group{Desired: 1, WarmPool: true, Pool: fleet.PoolSettings{MinSize: 1, MaxPrepared: -1, State: "Hibernated", Reuse: true}})
	owners := s.group().WarmPool.PoolSettings
	emptied := fleet.PoolSettings{State: owners.State}
	s.must(s.SetWarmPool(s.ctx, "g", emptied))
	s.must(differs(emptied, s.group().WarmPool.PoolSettings))
	s.model.Advance(time.Second)
	s.warmed("2a v1 Warmed:Terminating")
	s.model.Advance(time.Minute)
	s.warmed()

	s.must(s.SetWarmPool(s.ctx, "g", owners))
	s.model.Advance(time.Minute)
	s.warmed("3a v2 Warmed:Hibernated")
	s.must(differs(owners, s.group().WarmPool.PoolSettings))
}

func poolSizes(s *cloudScene) {
	s.outdated(sim.Group{Desired: 2, Max: 5})
	s.must(differs(nil, s.group().WarmPool))
	for _, c := range []struct{ least, prepared, want int }{{0, -1, 3}, {0, 3, 1}, {2, 3, 2}, {0, 1, 0}, {0, 122, 120}} {
		s.must(s.SetWarmPool(s.ctx, "g", fleet.PoolSettings{MinSize: c.least, MaxPrepared: c.prepared}))
		s.model.Advance(time.Minute)
		s.must(differs(c.want, len(s.group().WarmPool.Members)))
	}
	s.refuses(s.SetWarmPool(s.ctx, "g", fleet.PoolSettings{State: "Asleep"}), "ValidationError")
}

func reusesInstance(s *cloudScene) {
	s.outdated(sim.Group{Desired: 2, Max: 2, WarmPool: true, Pool: fleet.PoolSettings{Reuse: true}})
	s.must(s.Terminate(s.ctx, s.id(2), true))
	s.model.Advance(time.Minute)
	s.members("1a v1 InService")
	s.warmed("2a v1 Warmed:Stopped")

	s.must(s.SetDesired(s.ctx, "g", 2))
	s.model.Advance(time.Minute)
	s.members("1a v1 InService", "2a v1 InService")

	s.must(s.SetWarmPool(s.ctx, "g", fleet.PoolSettings{MaxPrepared: -1}))
	s.must(s.Terminate(s.ctx, s.id(2), true))
	s.model.Advance(time.Minute)
	s.warmed("3a v2 Warmed:Stopped")
}
