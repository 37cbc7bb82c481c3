package rollout_test

import (
	"slices"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func expectEqual[T any](s *story, what string, got, want T) {
	s.t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		s.t.Errorf("%s (-want +got):\n%s%s", what, diff, s.report())
	}
}

func (s *story) expectBetween(what string, got, least, most time.Duration) {
	s.t.Helper()
	if got < least || got > most {
		s.t.Errorf("%s after %s, want %s to %s\n%s", what, got, least, most, s.report())
	}
}

func (s *story) expectStep(node string, want rollout.Step) {
	s.t.Helper()
	expectEqual(s, "the step of "+node, s.node(node).Step, want)
}

// expectBlocker also asks of it what every blocker has: an age and a way out.
func (s *story) expectBlocker(node, code string, says ...string) rollout.Blocker {
	s.t.Helper()
	blockers := s.node(node).Blockers
	i := slices.IndexFunc(blockers, func(b rollout.Blocker) bool { return b.Code == code })
	if i < 0 || blockers[i].Since.IsZero() || blockers[i].Remedy == "" {
		s.t.Fatalf("%s should have the blocker %s, with an age and a remedy: %+v\n%s", node, code, blockers, s.report())
	}
	s.expectText(blockers[i].Sentence(), says...)
	return blockers[i]
}

// expectWait runs until there is such a wait.
func (s *story) expectWait(code string, says ...string) rollout.Wait {
	s.t.Helper()
	wait := s.untilWait(code)
	s.expectText(wait.Sentence(s.Now()), says...)
	return wait
}

// expectPause runs until noderoll pauses by itself.
func (s *story) expectPause(says ...string) {
	s.t.Helper()
	s.untilState(rollout.Paused)
	s.expectText(s.r.Summary(), says...)
	if !s.r.NeedsAttention() || s.r.Stop.Remedy == "" {
		s.t.Errorf("it should ask for attention and name a way out: %+v", s.r.Stop)
	}
}

func (s *story) expectWarning(code string, says ...string) {
	s.t.Helper()
	warnings := s.r.Impact.Warnings
	i := slices.IndexFunc(warnings, func(w rollout.Warning) bool { return w.Code == code })
	if i < 0 {
		s.t.Fatalf("the plan has no warning %s: %+v", code, warnings)
	}
	s.expectText(warnings[i].Message, says...)
}

func (s *story) logged(action string) []audit.Event {
	return slices.DeleteFunc(slices.Clone(s.events), func(e audit.Event) bool { return e.Action != action })
}

// expectInService is for a node that carries no trace of the rollout.
func (s *story) expectInService(node string) {
	s.t.Helper()
	if marks, state := s.Node(node).Marks, s.Instance(node).Lifecycle; marks != 0 || state != fleet.InService {
		s.t.Errorf("%s is %s with the marks %q\n%s", node, state, marks, s.report())
	}
}

// endsWithout runs to the end, at which one blocked node of two was never started.
func (s *story) endsWithout(node string) {
	s.t.Helper()
	s.endsAs(rollout.Partial)
	s.expectText(s.r.Summary(), "1 of 2 nodes replaced, 1 held")
	s.expectStep(node, rollout.Held)
	s.expectInService(node)
	s.expectWrites(1, sim.EnterStandby)
	s.expectWrites(0, sim.Evict, sim.DeletePod)
	s.expectNothingOwed()
}

// endsWithHarm is endsAs for a story in which a person has accepted some.
func (s *story) endsWithHarm(state rollout.State, want ...string) {
	s.t.Helper()
	s.untilState(state)
	s.runFor(2 * time.Minute)
	var got []string
	for _, harm := range s.Harms() {
		got = append(got, harm.String())
	}
	expectEqual(s, "the harm", got, want)
}

func (s *story) expectNothingOwed() {
	s.t.Helper()
	expectEqual(s, "what is owed", s.r.Owed(), nil)
}

// expectVersion is of every member of every group.
func (s *story) expectVersion(want int64) {
	s.t.Helper()
	for _, instance := range s.Instances() {
		if !instance.Lifecycle.Leaving() {
			expectEqual(s, "the version of "+instance.NodeName, instance.Launch.Version, want)
		}
	}
}

// expectAsBefore asks for the very instances, sizes and settings of the first plan.
func (s *story) expectAsBefore() {
	s.t.Helper()
	for _, before := range s.before {
		now := s.Group(before.Name)
		expectEqual(s, "the members of "+now.Name, now.Instances, before.Instances)
		expectEqual(s, "the size of "+now.Name, now.Size, before.Size)
	}
	s.expectPoolsRestored()
	s.expectNothingOwed()
}

func (s *story) expectPoolsRestored() {
	s.t.Helper()
	for _, before := range s.before {
		if before.WarmPool != nil {
			expectEqual(s, "the warm pool of "+before.Name, s.Group(before.Name).WarmPool.PoolSettings, before.WarmPool.PoolSettings)
		}
	}
}

// expectNoGap is for a group whose load balancers, if any, never lost a target.
func (s *story) expectNoGap() {
	s.t.Helper()
	if before := s.before[0]; len(before.LoadBalancers) > 0 {
		expectEqual(s, "the fewest healthy targets", s.LowestHealthy(before.Name), before.Desired)
	}
}
