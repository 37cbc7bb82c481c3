package rollout_test

import (
	"slices"
	"strings"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

func (s *story) broke(promise string, a rollout.Action) {
	s.t.Helper()
	s.t.Fatalf("%s: %s\n%s", promise, a, s.report())
}

// checkDecision judges a decision by the model's truth, not by the snapshot that
// it was made from.
func (s *story) checkDecision(d rollout.Decision) {
	s.t.Helper()
	s.checkWindow()
	intents := slices.DeleteFunc(slices.Clone(d.Events), func(e audit.Event) bool { return !strings.HasSuffix(e.Action, ".intent") })
	if len(intents) != len(d.Actions) || slices.ContainsFunc(d.Events, func(e audit.Event) bool { return e.Message == "" || e.Reason == "" }) {
		s.t.Fatalf("%d actions, but the events are %+v", len(d.Actions), d.Events)
	}
	for _, a := range d.Actions {
		s.checkAction(a)
	}
}

func (s *story) checkAction(a rollout.Action) {
	s.t.Helper()
	planned := slices.ContainsFunc(s.r.Nodes, func(n rollout.Node) bool { return n.InstanceID == a.InstanceID })
	discard := a.Kind == rollout.Terminate && !planned && s.r.State == rollout.Aborting
	switch disruptive := a.Kind == rollout.EvictPod || a.Kind == rollout.EnterStandby || a.Kind == rollout.Terminate; {
	case len(s.r.Approvals) == 0:
		s.broke("acted with no approval", a)
	case disruptive && !discard && !planned:
		s.broke("disturbed an instance outside the plan", a)
	case disruptive && !discard && s.r.State != rollout.Running:
		s.broke("started while "+string(s.r.State), a)
	case a.Kind == rollout.EvictPod && !s.Node(a.Node.Name).Cordoned():
		s.broke("evicted from a node that is not cordoned", a)
	case a.Kind == rollout.MarkNode && planned && a.Marks.Has(fleet.Cordon) && !s.Node(a.Node.Name).Cordoned() && !s.hasSpareNode(a.Group):
		s.broke("cordoned with no usable replacement", a)
	}
}

// hasSpareNode reports whether a group can lose a node and be as large as before.
func (s *story) hasSpareNode(group string) bool {
	x, serving := fleet.NewIndex(s.Snapshot()), 0
	g := x.Group(group)
	for _, instance := range g.Instances {
		// An old node that is broken, or any that its owner has cordoned, is not the rollout's doing.
		old := s.groupBefore(group).Instance(instance.ID) != nil
		node := x.NodeOf(instance.ID)
		ours := node != nil && node.OwnMarks.Has(fleet.Cordon)
		if !instance.Lifecycle.Leaving() && !ours && (old || node != nil && node.Ready && (len(node.Taints) == 0 || node.Cordoned())) {
			serving++
		}
	}
	return serving > min(g.Desired, s.groupBefore(group).Desired)
}

func (s *story) groupBefore(name string) *fleet.Group {
	return &s.before[slices.IndexFunc(s.before, func(g fleet.Group) bool { return g.Name == name })]
}

func (s *story) checkWindow() {
	s.t.Helper()
	inFlight := map[string]int{}
	for _, n := range s.r.Nodes {
		if n.Step.InFlight() {
			inFlight[n.Group]++
		}
	}
	for _, g := range s.r.Plan.Groups {
		window := g.Window
		if !s.r.Groups[g.Name].CanaryPassed {
			window = 1
		}
		if inFlight[g.Name] > window || s.r.Tally().InFlight > s.policy.MaxInFlight {
			s.t.Fatalf("too many nodes in flight: %v\n%s", inFlight, s.report())
		}
	}
}

// checkEnd finds harm, and anything left behind that the rollout does not own up to.
func (s *story) checkEnd() {
	s.t.Helper()
	if harms := s.Harms(); len(harms) > 0 {
		s.t.Fatalf("harm: %v\n%s", harms, s.report())
	}
	x := fleet.NewIndex(s.Snapshot())
	for _, node := range x.SortedNodes {
		if instance := x.Instance(node.InstanceID); node.OwnMarks != 0 && instance != nil && !instance.Lifecycle.Leaving() {
			s.t.Errorf("%s still has the marks %s\n%s", node.Name, node.OwnMarks, s.report())
		}
	}
	surplus := 0
	for _, before := range s.before {
		g, account := x.Group(before.Name), s.r.Ledger[before.Name]
		surplus += account.Surplus
		want := before.Size
		want.Desired += account.Surplus
		if account.RaisedMax != nil && want.Desired > want.Max {
			want.Max = want.Desired
		}
		if g.Size != want || g.Active() != g.Desired || slices.ContainsFunc(g.Instances, func(i fleet.Instance) bool { return i.Lifecycle.Aside() }) {
			s.t.Errorf("group %s is %+v with %+v, want %+v\n%s", g.Name, g.Size, g.Instances, want, s.report())
		}
		owed := len(account.Suspended) > 0 && !g.Balanced()
		if !slices.Equal(g.Suspended, before.Suspended) && !owed {
			s.t.Errorf("group %s has %v suspended, and had %v\n%s", g.Name, g.Suspended, before.Suspended, s.report())
		}
	}
	if len(s.r.Leftovers) < surplus {
		s.t.Errorf("a surplus of %d, but only %v are named\n%s", surplus, s.r.Leftovers, s.report())
	}
}
