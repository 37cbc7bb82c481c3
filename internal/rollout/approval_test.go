package rollout_test

import (
	"errors"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

var (
	link       = audit.Actor{ID: audit.LocalID, Name: "local admin", Channel: audit.Web}
	ownerless  = audit.Actor{ID: audit.TokenIDPrefix + "1", Name: "pipeline", Channel: audit.API}
	ownerless2 = audit.Actor{ID: audit.TokenIDPrefix + "2", Name: "bot", Channel: audit.API}
)

func tokenOf(person audit.Actor) audit.Actor {
	person.Channel, person.Via = audit.API, "token 7"
	return person
}

func approvalBy(by audit.Actor) rollout.Command {
	return rollout.Command{Verb: rollout.Approve, By: by}
}

// underRules has a plan, which the askers have asked for.
func underRules(t *testing.T, approvers int, selfApproval bool, askers ...audit.Actor) *story {
	s := newStory(t)
	s.policy.Approval = rollout.Rules{Approvers: approvers, SelfApproval: selfApproval, LapseAfter: rollout.Duration(10 * time.Minute)}
	s.Publish(workers, sim.Image{})
	if len(askers) == 0 {
		s.rescan(nil)
	} else {
		s.rescan(&rollout.Ask{By: askers[0], With: askers[1:]})
	}
	return s
}

func (s *story) expectRule(by audit.Actor, says string) {
	s.t.Helper()
	rule, refused := errors.AsType[*rollout.RuleError](s.tryCommand(s.r, approvalBy(by)))
	if !refused {
		s.t.Fatalf("no rule refused the approval by %s", by.Name)
	}
	s.expectText(rule.Message, says)
}

func TestTwoApproversAreTwoPeople(t *testing.T) {
	t.Parallel()
	s := underRules(t, 2, true)
	s.expectText(s.r.Summary(), "Awaiting 2 approvals")
	for _, again := range []audit.Actor{approver, approver, tokenOf(approver)} {
		s.command(approvalBy(again))
	}
	for _, nobody := range []audit.Actor{link, ownerless} {
		s.expectRule(nobody, "is not a person")
	}
	s.runFor(time.Minute)
	s.expectWrites(0)
	s.expectText(s.r.Summary(), "Awaiting 1 more approval")
	s.expectText(s.r.Permits(rollout.Approve, tokenOf(approver), rollout.Cluster{}).Error(), "already has your approval")
	expectEqual(s, "approvals logged", len(s.logged("approval.given")), 1)

	s.command(approvalBy(tokenOf(secondApprover)))
	s.endsAs(rollout.Succeeded)
}

func TestAnAuthorCannotApproveUnlessTheRulesSaySo(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ author, approver audit.Actor }{
		{operator, operator}, {operator, tokenOf(operator)}, {tokenOf(operator), operator}, {ownerless, ownerless2}, {ownerless, link},
	} {
		for _, s := range []*story{underRules(t, 1, false, c.author), underRules(t, 1, false, secondApprover, c.author)} {
			s.expectRule(c.approver, "requested or edited")
			s.command(approvalBy(approver))
		}
		underRules(t, 1, true, c.author).command(approvalBy(c.approver))
	}
}

func TestWhoeverAsksForAPlanIsItsAuthorEvenIfAScanCameFirst(t *testing.T) {
	t.Parallel()
	s := underRules(t, 2, false)
	s.command(approvalBy(approver))
	s.rescan(&rollout.Ask{By: operator, With: []audit.Actor{approver}})
	s.expectRule(operator, "requested or edited by you")
	expectEqual(s, "the authors", s.r.Authors, []audit.Actor{operator})
}

func TestAuthorsOutlastEditsAndScans(t *testing.T) {
	t.Parallel()
	s := underRules(t, 1, false, secondApprover)
	s.AddGroup(sim.Group{Name: "more", Desired: 1})
	s.Publish("more", sim.Image{})
	s.rescan(nil)
	s.edit(rollout.Edit{LeaveOut: []string{"workers-1"}})
	expectEqual(s, "the plan", s.r.ID, 3)
	for _, author := range []audit.Actor{secondApprover, operator} {
		s.expectRule(author, "requested or edited by you")
	}

	s.Publish(workers, sim.Image{})
	s.Publish("more", sim.Image{})
	s.rescan(nil)
	expectEqual(s, "the authors of a plan for other targets", s.r.Authors, nil)
}

func TestEachApprovalLapsesInItsOwnTime(t *testing.T) {
	t.Parallel()
	s := underRules(t, 2, false)
	s.command(approvalBy(approver))
	s.Advance(10 * time.Minute)
	s.command(approvalBy(secondApprover))
	s.expectText(s.logged("approval.lapsed")[0].Message, "The approval by approver has lapsed")
	expectEqual(s, "the state", s.r.State, rollout.AwaitingApproval)

	s.Advance(10*time.Minute - 5*time.Second)
	s.command(approvalBy(approver))
	s.endsAs(rollout.Succeeded)
	expectEqual(s, "the approvals of a started rollout", len(s.r.Approvals), 2)
}

func TestAPlanWhoseApprovalHasLapsedDoesNotStart(t *testing.T) {
	t.Parallel()
	s := underRules(t, 1, false)
	s.Protect(s.node("workers-1").InstanceID, true)
	s.rescan(nil)
	s.say(rollout.Approve)
	s.override("workers-1", "protected")
	s.Advance(10 * time.Minute)
	s.runFor(time.Minute)
	s.expectRefusal(rollout.Command{Verb: rollout.Pause}, "is awaiting approval")
	s.expectWrites(0)
	expectEqual(s, "the overrides", s.node("workers-1").Overrides, nil)
}

func TestAWithdrawnApprovalNoLongerCounts(t *testing.T) {
	t.Parallel()
	s := underRules(t, 2, false)
	withdraw := func() { s.events = append(s.events, s.r.Withdraw(approver.ID, "left", s.Now())...) }
	s.command(approvalBy(tokenOf(approver)))
	s.command(approvalBy(secondApprover))
	withdraw()
	s.runFor(time.Minute)
	s.expectWrites(0)
	s.expectText(s.r.Summary(), "Awaiting 1 more approval")

	s.command(approvalBy(approver))
	s.untilState(rollout.Running)
	withdraw()
	expectEqual(s, "the approvals of a started rollout", len(s.r.Approvals), 2)
}

func TestNewRulesSupersedeAPlanThatHasNotStarted(t *testing.T) {
	t.Parallel()
	s := underRules(t, 1, false)
	s.say(rollout.Approve)
	before := s.r
	s.policy.Approval.Approvers = 2
	s.runFor(time.Minute)
	s.expectWrites(0)
	s.expectText(s.r.Summary(), "Superseded", "approval rules have changed")
	if s.rescan(nil); s.r.Digest == before.Digest {
		t.Error("the digest does not cover the rules")
	}
}

// An author can bring this about: by picking nodes elsewhere, and rejecting that plan.
func TestAuthorsOutlastATimeWithNoOpenPlan(t *testing.T) {
	t.Parallel()
	s := underRules(t, 1, false, operator)
	s.r.GiveWay(rollout.Ask{By: operator}, s.Now())
	earlier := rollout.History{Latest: map[string]*rollout.Rollout{workers: s.r}}
	s.adopt(rollout.Propose(fleet.NewIndex(s.Snapshot()), selector, s.policy, earlier, s.Now()).New)
	s.expectRule(operator, "requested or edited by you")

	s.Publish(workers, sim.Image{})
	other := rollout.Propose(fleet.NewIndex(s.Snapshot()), selector, s.policy, earlier, s.Now()).New
	expectEqual(s, "the authors of a plan for another target", other.Authors, nil)
}
