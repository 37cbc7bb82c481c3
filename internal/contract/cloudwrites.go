package contract

import (
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

func cloudWrites() []cloudClause {
	return []cloudClause{
		{"standby launches into the emptied zone, even at the maximum", standby},
		{"leaving standby raises desired capacity, and needs room and Launch", exitStandby},
		{"sizes stay within the bounds", bounds},
		{"a decrement ends that instance and launches none", func(s *cloudScene) {
			s.outdated(sim.Group{Desired: 2})
			s.model.Protect("g-2", true)
			s.must(s.Terminate(s.ctx, s.id(2), true))
			s.model.Advance(time.Minute)
			s.members("1a v1 InService")
		}},
		{"a terminate with no decrement can be repeated", func(s *cloudScene) {
			s.outdated(sim.Group{Desired: 2})
			for range 2 {
				s.must(s.Terminate(s.ctx, s.id(2), false))
			}
			s.model.Advance(time.Minute)
			s.members("1a v1 InService", "3a v2 InService")
		}},
		{"a termination hook waits and may retain", terminationHook},
		{"suspended processes hold a group still", suspension},
		{"each write arrives as it was asked for", eachWriteArrives},
		{"a write is sent once, and refused only for certain", sentOnce},
	}
}

func standby(s *cloudScene) {
	s.outdated(sim.Group{Min: 2, Max: 2, Desired: 2, Zones: twoZones})
	old := s.id(2)
	s.must(s.EnterStandby(s.ctx, "g", old))
	s.refuses(s.EnterStandby(s.ctx, "g", old), "is not in InService")
	s.refuses(s.Terminate(s.ctx, old, false), "ScalingActivityInProgress")
	s.members("1a v1 InService", "2b v1 EnteringStandby")
	s.model.Advance(10 * time.Second)
	s.members("1a v1 InService", "2b v1 Standby", "3b v2 Pending")

	s.must(s.Terminate(s.ctx, old, false))
	s.model.Advance(time.Minute)
	s.members("1a v1 InService", "3b v2 InService")
	s.refuses(s.Terminate(s.ctx, old, false), "No managed instance found")
	s.must(differs(fleet.Size{Min: 2, Max: 2, Desired: 2}, s.group().Size))
}

func exitStandby(s *cloudScene) {
	s.outdated(sim.Group{Max: 1, Desired: 1})
	old := s.id(1)
	s.must(s.EnterStandby(s.ctx, "g", old))
	s.refuses(s.ExitStandby(s.ctx, "g", old), "is not in Standby")
	s.model.Advance(time.Minute)
	s.refuses(s.ExitStandby(s.ctx, "g", old), "max-size=1")
	s.must(s.SetMax(s.ctx, "g", 2))
	s.must(s.SuspendProcess(s.ctx, "g", fleet.ProcessLaunch))
	s.refuses(s.ExitStandby(s.ctx, "g", old), "Launch process is suspended")
	s.must(s.ResumeProcess(s.ctx, "g", fleet.ProcessLaunch))
	s.must(s.ExitStandby(s.ctx, "g", old))
	s.refuses(s.ExitStandby(s.ctx, "g", old), "is not in Standby")
	s.model.Advance(time.Minute)
	s.members("1a v1 InService", "2a v2 InService")
	s.must(differs(2, s.group().Desired))
}

func bounds(s *cloudScene) {
	s.outdated(sim.Group{Min: 2, Max: 3, Desired: 2})
	s.refuses(s.Terminate(s.ctx, s.id(1), true), "desiredSize equals minSize")
	s.refuses(s.SetDesired(s.ctx, "g", 4), "is above max value")
	s.refuses(s.SetDesired(s.ctx, "g", 1), "is below min value")
	s.refuses(s.SetMax(s.ctx, "g", 1), "min bound")
	s.refuses(s.SetMax(s.ctx, "other", 3), "not found")
	s.must(s.SetDesired(s.ctx, "g", 3))
	s.model.Advance(time.Hour)
	s.members("1a v1 InService", "2a v1 InService", "3a v2 InService")

	// A lower maximum pulls desired capacity down, and the group chooses the victim.
	s.must(s.SetMax(s.ctx, "g", 2))
	s.model.Advance(time.Hour)
	s.members("2a v1 InService", "3a v2 InService")
}

func terminationHook(s *cloudScene) {
	s.outdated(sim.Group{Desired: 1, TerminationHook: 10 * time.Minute, Retain: true})
	old := s.id(1)
	s.must(s.Terminate(s.ctx, old, false))
	s.model.Advance(9 * time.Minute)
	s.members("1a v1 Terminating:Wait", "2a v2 InService")
	s.model.Advance(time.Hour)
	s.members("1a v1 Terminating:Retained", "2a v2 InService")

	s.model.Change("g", func(g *sim.Group) { g.Retain = false })
	s.refuses(s.Terminate(s.ctx, old, true), "retained")
	s.must(s.Terminate(s.ctx, old, false))
	s.model.Advance(11 * time.Minute)
	s.members("2a v2 InService")
}

func suspension(s *cloudScene) {
	s.outdated(sim.Group{Desired: 2})
	s.refuses(s.SuspendProcess(s.ctx, "g", "Rebalance"), "not a valid scaling process")
	for _, process := range []string{fleet.ProcessLaunch, fleet.ProcessLaunch, fleet.ProcessTerminate} {
		s.must(s.SuspendProcess(s.ctx, "g", process))
	}
	for _, desired := range []int{1, 3} {
		s.must(s.SetDesired(s.ctx, "g", desired))
		s.model.Advance(time.Hour)
		s.members("1a v1 InService", "2a v1 InService")
	}
	for range 2 {
		s.must(s.ResumeProcess(s.ctx, "g", fleet.ProcessLaunch))
	}
	s.model.Advance(time.Second)
	s.members("1a v1 InService", "2a v1 InService", "3a v2 Pending")
	s.must(differs([]string{fleet.ProcessTerminate}, s.group().Suspended))
}

// everyWrite returns writes that work in any order, named as the model logs them.
func (s *cloudScene) everyWrite() map[string]func() error {
	s.outdated(sim.Group{Desired: 5})
	ids := []string{s.id(1), s.id(2), s.id(3), s.id(4)}
	s.must(s.EnterStandby(s.ctx, "g", ids[1]))
	s.model.Advance(time.Minute)
	return map[string]func() error{
		"EnterStandby " + ids[0]:             func() error { return s.EnterStandby(s.ctx, "g", ids[0]) },
		"ExitStandby " + ids[1]:              func() error { return s.ExitStandby(s.ctx, "g", ids[1]) },
		"Terminate " + ids[2]:                func() error { return s.Terminate(s.ctx, ids[2], false) },
		"Terminate " + ids[3] + " decrement": func() error { return s.Terminate(s.ctx, ids[3], true) },
		"SuspendProcess g AZRebalance":       func() error { return s.SuspendProcess(s.ctx, "g", fleet.ProcessRebalance) },
		"ResumeProcess g Launch":             func() error { return s.ResumeProcess(s.ctx, "g", fleet.ProcessLaunch) },
		"SetMax g 7":                         func() error { return s.SetMax(s.ctx, "g", 7) },
		"SetDesired g 6":                     func() error { return s.SetDesired(s.ctx, "g", 6) },
		"SetWarmPool g min 1, prepared 0, Hibernated, reuse": func() error {
			return s.SetWarmPool(s.ctx, "g", fleet.PoolSettings{MinSize: 1, State: "Hibernated", Reuse: true})
		},
	}
}

// arrival makes a write, and returns the one thing that the model got of it.
func (s *cloudScene) arrival(write func() error) (sim.Write, error) {
	s.Helper()
	before := len(s.model.Writes())
	err := write()
	arrived := s.model.Writes()[before:]
	if len(arrived) != 1 {
		s.Fatalf("one write arrived as %v", arrived)
	}
	return arrived[0], err
}

func eachWriteArrives(s *cloudScene) {
	for name, write := range s.everyWrite() {
		arrived, err := s.arrival(write)
		s.must(err)
		s.must(differs(name, arrived.String()))
	}
}

func sentOnce(s *cloudScene) {
	writes := s.everyWrite()
	for _, trouble := range []struct {
		sim.Fault
		refused bool
	}{
		{sim.Fault{Code: "Throttling"}, true},
		{sim.Fault{Code: "ScalingActivityInProgress"}, true},
		{sim.Fault{Code: "InternalFailure"}, false},
		{sim.Fault{Code: "ResourceContention"}, false},
		{sim.Fault{Mishap: sim.LoseRequest}, false},
		{sim.Fault{Mishap: sim.LoseReply}, false},
	} {
		for name, write := range writes {
			s.model.Heal()
			// A reused connection is where Go's own transport would try again.
			_, err := s.ReadGroup(s.ctx, "g")
			s.must(err)
			s.model.Inject(trouble.Fault)
			arrived, err := s.arrival(write)
			if err == nil || fleet.IsRefused(err) != trouble.refused || arrived.Applied != (trouble.Mishap == sim.LoseReply) {
				s.Fatalf("%s with %+v: got %v, refused %t, applied %t", name, trouble, err, fleet.IsRefused(err), arrived.Applied)
			}
			s.says(err.Error(), trouble.Code)
		}
	}
}
