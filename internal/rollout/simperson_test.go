package rollout_test

import (
	"cmp"
	"slices"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

func (s *simulation) open() *rollout.Rollout {
	return s.rolloutThat(func(r *rollout.Rollout) bool { return r.State.Open() })
}

// give is a command that may not fit. It must then change nothing.
func (s *simulation) give(r *rollout.Rollout, c rollout.Command) {
	c.Reason = "the dice say so"
	if err := s.tryCommand(r, c); err != nil {
		s.note("a person tries to %s: %v", c.Verb, err)
	}
	s.checkPromises()
}

func (s *simulation) approve() {
	if r := s.open(); r != nil && r.State == rollout.AwaitingApproval {
		if void := s.executing(); void != nil && void.Void() {
			s.seen["successor approved"] = true
		}
		for _, by := range []audit.Actor{approver, secondApprover}[:s.policy.Approval.Approvers] {
			s.give(r, rollout.Command{Verb: rollout.Approve, By: by})
		}
	}
}

// meddle is a person at the dashboard.
func (s *simulation) meddle() {
	r := cmp.Or(s.executing(), s.open())
	if r == nil || r.Void() && !s.oneIn(4) || s.oneIn(12) {
		s.scanAgain(!s.oneIn(3))
		s.after(s.seconds(0, 30), s.approve)
		return
	}
	n := oneOf(s, r.Nodes...)
	switch roll := s.dice.IntN(12); {
	case r.State == rollout.AwaitingApproval && roll < 4:
		s.give(r, rollout.Command{Verb: rollout.Reject})
	case r.State == rollout.Paused && roll < 7:
		s.give(r, rollout.Command{Verb: rollout.Resume})
	case roll < 3:
		s.give(r, rollout.Command{Verb: rollout.Pause})
		s.after(oneOf(s, s.seconds(1, 20), s.seconds(1, 200), s.seconds(1, 200), s.seconds(3500, 3800)), s.meddle)
	case roll < 5 || roll == 11:
		s.give(r, rollout.Command{Verb: rollout.Abort})
		s.after(s.seconds(10, 200), s.meddle)
	case roll < 7:
		if i := slices.IndexFunc(r.Nodes, func(n rollout.Node) bool { return n.Step.InFlight() }); i >= 0 && !s.oneIn(3) {
			n = r.Nodes[i]
		}
		s.give(r, rollout.Command{Verb: rollout.Skip, InstanceID: n.InstanceID})
		if s.oneIn(2) {
			s.after(s.seconds(1, 120), s.retryAny)
		}
	case roll < 8:
		s.retryAny()
	default:
		s.overrideAny(3)
	}
}

// tailor edits the open plan, or picks nodes afresh, among all that the worker last saw.
func (s *simulation) tailor() {
	if s.observed == nil {
		return
	}
	var ids []string
	for _, g := range s.observed.Groups {
		for _, instance := range g.Instances {
			if !instance.Lifecycle.Leaving() && s.oneIn(2) {
				ids = append(ids, instance.ID)
			}
		}
	}
	split := s.dice.IntN(len(ids) + 1)
	e := rollout.Edit{Add: ids[:split], LeaveOut: ids[split:], Pace: rollout.Pace{MaxSurge: rollout.Amount{Value: s.dice.IntN(4)}}}
	if err := s.tryEdit(s.observed, e); err != nil {
		s.note("a person tries to edit: %v", err)
		return
	}
	s.seen["a current node is chosen"] = s.seen["a current node is chosen"] || slices.ContainsFunc(s.r.Nodes, func(n rollout.Node) bool { return n.Chosen })
	s.scanAgain(false)
	s.after(s.seconds(0, 20), s.approve)
}

func (s *simulation) freezeAWhile() {
	if s.freeze == nil {
		s.setFreeze(true)
		s.after(oneOf(s, s.seconds(1, 20), s.seconds(1, 200), s.seconds(1, 200), s.seconds(3500, 3800)), func() { s.setFreeze(false) })
	}
}

func (s *simulation) abortSometimes() {
	if r := s.executing(); r != nil && s.oneIn(2) {
		s.give(r, rollout.Command{Verb: rollout.Abort})
	}
}

func (s *simulation) retryAny() {
	if r := s.executing(); r != nil {
		at := slices.IndexFunc(r.Nodes, func(n rollout.Node) bool { return n.Skip != nil || n.Step == rollout.Held })
		s.give(r, rollout.Command{Verb: rollout.Retry, InstanceID: r.Nodes[max(0, at)].InstanceID})
	}
}

// overrideAny takes up an offer, and comes back so many times for more.
func (s *simulation) overrideAny(again int) {
	r := s.executing()
	if r == nil {
		return
	}
	var offers []rollout.Command
	for i := range r.Nodes {
		for _, o := range r.Obstacles(&r.Nodes[i]) {
			if o.Override.Lift != "" {
				offers = append(offers, rollout.Command{Verb: rollout.Override, InstanceID: r.Nodes[i].InstanceID, Code: o.Code, Subject: o.Subject})
			}
		}
	}
	if len(offers) > 0 {
		c := oneOf(s, offers...)
		s.seen["override of "+c.Code] = true
		s.give(r, c)
	}
	if again > 0 {
		s.after(s.seconds(1, 60), func() { s.overrideAny(again - 1) })
	}
}

// scanAgain scans what the worker last observed, and reports whether a plan is open.
func (s *simulation) scanAgain(asked bool) bool {
	if s.observed == nil {
		return s.open() != nil
	}
	s.heed()
	h := rollout.History{Open: s.open(), Executing: s.executing(), Debtor: s.debtor(), Latest: map[string]*rollout.Rollout{}}
	for _, r := range s.rollouts() {
		for _, g := range r.Plan.Groups {
			h.Latest[g.Name] = r
		}
	}
	if asked {
		h.Ask = &rollout.Ask{By: operator}
	}
	proposal := rollout.Propose(fleet.NewIndex(s.observed), selector, s.policy, h, s.Now())
	if proposal.Open != nil {
		*h.Open = *proposal.Open
	}
	if s.events = append(s.events, proposal.Events...); proposal.New != nil {
		s.adopt(proposal.New)
	}
	return s.open() != nil
}
