package rollout_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

func pausedBeforeItsStart(t *testing.T) *story {
	s := underRules(t, 1, false)
	s.say(rollout.Approve)
	s.say(rollout.Pause)
	return s
}

func TestAPauseBeforeTheStartDoesNotPreserveAnApproval(t *testing.T) {
	t.Parallel()
	for cause, happen := range map[string]func(*story){
		"The approval by approver has lapsed": func(s *story) { s.Advance(10 * time.Minute) },
		"approval rules have changed":         func(s *story) { s.policy.Approval.Approvers = 2 },
	} {
		s := pausedBeforeItsStart(t)
		happen(s)
		s.runFor(time.Minute)
		s.expectText(s.report(), cause)
		s.expectRefusal(rollout.Command{Verb: rollout.Resume}, "cannot resume")
		s.expectWrites(0)

		next := rollout.Propose(fleet.NewIndex(s.Snapshot()), selector, s.policy, rollout.History{Executing: s.r}, s.Now()).New
		if next == nil {
			t.Fatalf("no plan follows after: %s", cause)
		}
		s.adopt(next)
		s.command(approvalBy(approver))
		s.command(approvalBy(secondApprover))
		s.endsAs(rollout.Succeeded)
		expectEqual(s, "the paused rollout", s.earlier[0].State, rollout.Aborted)
	}
}

func TestAResumeInTimeIsTheStart(t *testing.T) {
	t.Parallel()
	s := pausedBeforeItsStart(t)
	s.runFor(9 * time.Minute)
	s.say(rollout.Resume)
	s.untilStep("workers-1", rollout.Proving)
	s.say(rollout.Pause)
	s.runFor(10 * time.Minute)
	s.say(rollout.Resume)
	s.endsAs(rollout.Succeeded)
}
