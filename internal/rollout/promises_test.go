package rollout_test

import (
	"slices"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

// journal shows the checker what the story has stored.
type journal struct{ *story }

func (j journal) Events(skip int) []audit.Event { return j.events[skip:] }
func (j journal) Rollouts() []*rollout.Rollout  { return j.rollouts() }

func (s *story) checkPromises() {
	s.t.Helper()
	if broken := s.checker.Check(); len(broken) > 0 && s.sabotage == nil {
		s.t.Fatalf("%s\n%s", broken[0], s.report())
	}
}

// checkEnd asks more than the promises do: that nobody did harm, and that each group
// is exactly as it was, but for what the rollout owns up to.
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
