package rollout_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// scene is what an upset strikes: a group, and a member of it that has a Node.
type scene struct {
	*simulation
	group    fleet.Group
	instance fleet.Instance
	workload string
}

// upset is something that goes wrong, or that someone else does. It reports whether
// it could happen. What does not last schedules its own end.
type upset struct {
	name   string
	weight int
	strike func(scene) bool
}

func always(strike func(scene)) func(scene) bool {
	return func(s scene) bool {
		strike(s)
		return true
	}
}

var calls = []sim.Call{
	"", "", sim.ReadGroups, sim.ReadGroup, sim.ReadRegistrations, sim.EnterStandby, sim.ExitStandby, sim.Terminate, sim.SuspendProcess, sim.ResumeProcess,
	sim.SetMax, sim.SetDesired, sim.SetWarmPool, sim.Read, sim.ConfirmEmpty, sim.NodeInstances, sim.SetMarks, sim.SetMarks, sim.Evict, sim.Evict, sim.DeletePod,
}

var upsets = []upset{
	{"calls are refused", 6, always(func(s scene) { s.spoil(sim.Refuse) })},
	{"replies get lost", 6, always(func(s scene) { s.spoil(sim.LoseReply) })},
	{"requests get lost", 6, always(func(s scene) { s.spoil(sim.LoseRequest) })},
	{"AWS is away", 3, always(func(s scene) {
		s.outage(sim.Fault{Call: sim.ReadGroups}, sim.Fault{Call: sim.ReadGroup}, sim.Fault{GroupWrites: true, Mishap: sim.LoseRequest})
	})},
	{"Kubernetes is away", 2, always(func(s scene) {
		s.outage(sim.Fault{Call: sim.Read}, sim.Fault{Call: sim.SetMarks}, sim.Fault{Call: sim.Evict}, sim.Fault{Call: sim.ConfirmEmpty})
	})},
	{"no worker runs", 2, always(func(s scene) {
		s.after(0, func() {
			s.memory = memory{}
			// The checker watches on, or it would miss what others do meanwhile.
			for left := s.seconds(15, 400); left > 0; left -= idleGap {
				s.Advance(min(left, idleGap))
				s.checkPromises()
			}
		})
	})},

	{"a machine dies", 4, always(func(s scene) { s.Kill(s.instance.ID) })},
	{"a kubelet stops", 3, always(func(s scene) {
		s.SetReady(s.instance.ID, false)
		if !s.oneIn(4) {
			s.laterOnNode(func() { s.SetReady(s.instance.ID, true) })
		}
	})},
	{"a Node is deleted", 1, always(func(s scene) { s.DeleteNode(s.instance.ID) })},
	{"a Node outlives its machine", 1, always(func(s scene) { s.KeepNode(s.instance.ID) })},
	{"a name is used again", 2, always(func(s scene) { s.NameNextNodes(s.Instance(s.instance.ID).NodeName) })},
	{"a warm instance joins", 3, func(s scene) bool {
		warmed := slices.DeleteFunc(s.Warmed(), func(i sim.Instance) bool { return i.Joined || i.Lifecycle != "Warmed:Running" })
		if len(warmed) > 0 {
			s.JoinFromPool(warmed[0].ID)
		}
		return len(warmed) > 0
	}},
	{"rights are withheld", 1, always(func(s scene) {
		s.change(func(g *sim.Group) { g.HealthDenied, g.StackDenied = true, true })
		s.later(func() { s.change(func(g *sim.Group) { g.HealthDenied, g.StackDenied = false, false }) })
	})},
	{"launches fail", 4, always(func(s scene) {
		s.FailLaunches(s.group.Name, "insufficient capacity")
		s.later(func() { s.FailLaunches(s.group.Name, "") })
		s.after(s.seconds(10, 90), s.abortSometimes)
	})},
	{"launches go to one zone", 2, always(func(s scene) {
		s.change(func(g *sim.Group) {
			g.NextZones = slices.Repeat([]string{oneOf(s.simulation, g.Zones...)}, s.between(1, 3))
		})
	})},
	{"health checks fail", 2, func(s scene) bool {
		for _, balancer := range s.group.LoadBalancers {
			s.FailHealthChecks(balancer, true)
			s.later(func() { s.FailHealthChecks(balancer, false) })
		}
		return len(s.group.LoadBalancers) > 0
	}},

	{"the target moves", 3, always(func(s scene) { s.outdate(s.group.Name) })},
	{"the template is reverted", 2, func(s scene) bool {
		template, _ := s.Template(s.group.Name)
		if len(template.Versions) > 1 {
			s.Revert(s.group.Name)
		}
		return len(template.Versions) > 1
	}},
	{"the owner scales out", 2, always(func(s scene) { s.Resize(s.group.Name, s.group.Desired+s.between(1, 2)) })},
	{"the owner scales in", 2, always(func(s scene) { s.Resize(s.group.Name, max(1, s.group.Desired-1)) })},
	{"an autoscaler adds a node", 2, always(func(s scene) { s.ScaleUp(s.group.Name, 1) })},
	{"an autoscaler removes a node", 2, func(s scene) bool {
		possible := s.group.Desired > max(1, s.group.Min) && s.instance.Lifecycle == fleet.InService
		if possible {
			s.ScaleDown(s.instance.ID)
		}
		return possible
	}},
	{"the owner changes the maximum", 2, always(func(s scene) {
		s.change(func(g *sim.Group) { g.Max = max(1, g.Min, g.Max+oneOf(s.simulation, -1, 1, 2)) })
	})},
	{"terraform puts the group back", 2, always(func(s scene) {
		was := s.before[slices.IndexFunc(s.before, func(g fleet.Group) bool { return g.Name == s.group.Name })]
		s.change(func(g *sim.Group) {
			if g.Min, g.Max, g.Suspended = was.Min, was.Max, slices.Clone(was.Suspended); was.WarmPool != nil {
				g.Pool = was.WarmPool.PoolSettings
			}
		})
	})},
	{"the owner suspends a process", 2, always(func(s scene) {
		process := oneOf(s.simulation, fleet.ProcessLaunch, fleet.ProcessTerminate)
		if s.note("%s", process); !s.group.IsSuspended(process) {
			s.change(func(g *sim.Group) { g.Suspended = append(g.Suspended, process) })
			s.later(func() { s.Resume(s.group.Name, process) })
		}
	})},
	{"an instance refresh runs", 1, always(func(s scene) {
		s.change(func(g *sim.Group) { g.Refreshing = true })
		s.later(func() { s.change(func(g *sim.Group) { g.Refreshing = false }) })
	})},
	{"the stack is updated", 2, func(s scene) bool {
		if s.group.Stack.Name != "" {
			s.change(func(g *sim.Group) { g.StackStatus = "UPDATE_IN_PROGRESS" })
			s.later(func() { s.change(func(g *sim.Group) { g.StackStatus = "" }) })
		}
		return s.group.Stack.Name != ""
	}},
	{"the owner protects an instance", 2, always(func(s scene) { s.Protect(s.instance.ID, true) })},
	{"the owner ends a standby", 6, func(s scene) bool {
		at := slices.IndexFunc(s.group.Instances, func(i fleet.Instance) bool { return i.Lifecycle == fleet.Standby })
		return at >= 0 && s.ExitStandby(s.t.Context(), s.group.Name, s.group.Instances[at].ID) == nil
	}},
	{"the owner marks a node", 3, always(func(s scene) {
		marks := oneOf(s.simulation, fleet.Cordon, fleet.KeepFromScaleDown, fleet.LeaveLoadBalancers)
		s.note("%s", marks)
		s.Mark(s.instance.ID, marks)
	})},
	{"the owner uncordons a node", 2, always(func(s scene) { s.Unmark(s.instance.ID, fleet.Cordon) })},
	{"the owner taints a node", 1, always(func(s scene) {
		s.Taint(s.instance.ID, "example.com/maintenance")
		s.laterOnNode(func() { s.Untaint(s.instance.ID, "example.com/maintenance") })
	})},

	{"a workload is scaled", 4, onWorkload(func(s scene) {
		replicas := s.between(0, 5)
		s.note("to %d", replicas)
		s.Scale(s.workload, replicas)
	})},
	{"pods crash", 3, onWorkload(func(s scene) {
		s.Crash(s.workload, s.between(1, 3))
		s.later(func() { s.Crash(s.workload, 0) })
	})},
	{"a budget is tightened", 1, onWorkload(func(s scene) {
		s.Budget(s.workload, sim.Budget{})
		s.later(func() { s.Budget(s.workload, sim.Budget{MaxUnavailable: 1}) })
	})},
	{"a workload arrives", 2, always(func(s scene) {
		s.Deployment(fmt.Sprint("shop/late", len(s.notes)), s.between(1, 2), sim.Pods{CPU: int64(100 * s.between(2, 18))})
	})},
}

func onWorkload(strike func(scene)) func(scene) bool {
	return func(s scene) bool {
		if s.workload != "" {
			strike(s)
		}
		return s.workload != ""
	}
}

// upset strikes where noderoll is at work more often than elsewhere.
func (s *simulation) upset() {
	// It must not cancel out, unseen, what cluster-autoscaler has just done.
	s.checkPromises()
	truth := s.Snapshot()
	var scenes []scene
	for _, g := range truth.Groups {
		for _, instance := range g.Instances {
			if at := slices.IndexFunc(truth.Nodes, func(n *fleet.Node) bool { return n.InstanceID == instance.ID }); at >= 0 && !instance.Lifecycle.Leaving() {
				scenes = append(scenes, scene{simulation: s, group: g, instance: instance})
				if truth.Nodes[at].OwnMarks&^fleet.Steer != 0 {
					scenes = append(scenes, scenes[len(scenes)-1])
				}
			}
		}
	}
	if len(scenes) == 0 {
		return
	}
	struck, u := oneOf(s, scenes...), weighted(s, upsets, func(u upset) int { return u.weight })
	if len(s.workloads) > 0 {
		struck.workload = oneOf(s, s.workloads...)
	}
	s.note("%s (at %s, %s or %s)", u.name, struck.group.Name, s.Instance(struck.instance.ID).NodeName, struck.workload)
	if u.strike(struck) {
		s.seen[u.name] = true
	} else {
		s.notes = s.notes[:len(s.notes)-1]
	}
}

func (s scene) spoil(mishap sim.Mishap) {
	fault := sim.Fault{Call: oneOf(s.simulation, calls...), Every: s.between(1, 4), Times: s.between(1, 12), Mishap: mishap}
	s.note("%+v", fault)
	s.Inject(fault)
}

func (s scene) outage(faults ...sim.Fault) {
	for _, fault := range faults {
		s.Inject(fault)
	}
	s.later(s.Heal)
}

func (s scene) change(edit func(*sim.Group)) {
	s.Change(s.group.Name, edit)
	g := s.Group(s.group.Name)
	s.note("group %s is %+v with %v suspended", g.Name, g.Size, g.Suspended)
}

func (s scene) later(end func()) {
	began := s.Now()
	s.after(oneOf(s.simulation, s.seconds(1, 30), s.seconds(10, 150), s.seconds(100, 500)), func() {
		s.note("the upset of %s is over", began.Format(time.TimeOnly))
		end()
	})
}

func (s scene) laterOnNode(end func()) {
	s.later(func() {
		if slices.ContainsFunc(s.Snapshot().Nodes, func(n *fleet.Node) bool { return n.InstanceID == s.instance.ID }) {
			end()
		}
	})
}
