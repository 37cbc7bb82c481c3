package rollout_test

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestEveryVerbInEveryState(t *testing.T) {
	t.Parallel()
	type outcomes map[rollout.State]rollout.State
	allowed := map[rollout.Verb]outcomes{
		rollout.Approve: {rollout.AwaitingApproval: rollout.Approved, rollout.Approved: rollout.Approved, rollout.Running: rollout.Running},
		rollout.Reject:  {rollout.AwaitingApproval: rollout.Rejected, rollout.Rejected: rollout.Rejected},
		rollout.Pause:   {rollout.Approved: rollout.Paused, rollout.Running: rollout.Paused, rollout.Paused: rollout.Paused},
		rollout.Resume:  {rollout.Paused: rollout.Running, rollout.Running: rollout.Running},
		rollout.Abort: {
			rollout.Approved: rollout.Aborted, rollout.Running: rollout.Aborting, rollout.Paused: rollout.Aborting,
			rollout.Aborting: rollout.Aborting, rollout.Aborted: rollout.Aborted,
		},
	}
	now := time.Now()
	for verb, outcomes := range allowed {
		for _, state := range rollout.States() {
			r := rollout.New(rollout.Plan{Cluster: "prod"}, now)
			if r.State = state; !state.Open() {
				r.StartedAt = now
			}
			if state == rollout.Paused {
				r.Stop = &rollout.Stop{By: approver, At: now}
			}
			before := r
			events, err := r.Apply(rollout.Command{Verb: verb, By: approver, Digest: r.Digest}, rollout.Cluster{}, now)
			want, legal := outcomes[state]
			if _, conflict := errors.AsType[*rollout.ConflictError](err); conflict == legal {
				t.Errorf("%s when %s: error %v", verb, state, err)
			}
			if !legal || want == state {
				if diff := cmp.Diff(before, r); diff != "" || len(events) > 0 {
					t.Errorf("%s when %s changed something: %s %v", verb, state, diff, events)
				}
			} else if r.State != want || len(events) == 0 {
				t.Errorf("%s when %s gives %s and %d events, want %s", verb, state, r.State, len(events), want)
			}
		}
	}
}

func TestAStaleDigestApprovesNothing(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Publish(workers, sim.Image{})
	stale := s.plan().Digest
	s.Publish(workers, sim.Image{})
	for _, digest := range []string{stale, ""} {
		r := s.plan()
		if _, err := r.Apply(rollout.Command{Verb: rollout.Approve, Digest: digest}, rollout.Cluster{}, s.Now()); err == nil || r.State != rollout.AwaitingApproval {
			t.Errorf("digest %q: %s, %v", digest, r.State, err)
		}
	}
}

func TestTheDigestCoversWhatIsApproved(t *testing.T) {
	t.Parallel()
	s := newStory(t)
	s.Publish(workers, sim.Image{})
	digest := s.plan().Digest
	for name, change := range map[string]func(*rollout.Plan){
		"cluster":   func(p *rollout.Plan) { p.Cluster += "2" },
		"policy":    func(p *rollout.Plan) { p.Policy.MaxInFlight++ },
		"window":    func(p *rollout.Plan) { p.Groups[0].Window++ },
		"version":   func(p *rollout.Plan) { p.Groups[0].Target[0].Version++ },
		"image":     func(p *rollout.Plan) { p.Groups[0].Target[0].Image += "0" },
		"instances": func(p *rollout.Plan) { p.Groups[0].Nodes = p.Groups[0].Nodes[1:] },
	} {
		plan := s.plan().Plan
		if plan.Digest() != digest {
			t.Fatal("the same plan has another digest")
		}
		if change(&plan); plan.Digest() == digest {
			t.Errorf("the digest does not cover the %s", name)
		}
	}
}

func TestAmounts(t *testing.T) {
	t.Parallel()
	for text, ofSix := range map[string]int{"25%": 2, "1%": 1, "100%": 6, " 3 ": 3, "0": 0, "-1": 0, "101%": 0, "a few": 0, "": 0} {
		var amount rollout.Amount
		if err := amount.UnmarshalText([]byte(text)); (err != nil) != (ofSix == 0) || err == nil && amount.Of(6) != ofSix {
			t.Errorf("%q of 6 is %d (%v), want %d", text, amount.Of(6), err, ofSix)
		}
	}
}
