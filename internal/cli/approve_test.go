package cli

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestApproveShowsThePlanAndTakesOnlyAYes(t *testing.T) {
	s := newShell(t)
	r := s.add(withBarePod(rollout.AwaitingApproval))
	for _, keys := range []string{"\n", "no\n", "yes please\n", "\x04"} {
		s.startOnTerminal("rollouts", "approve", "1").answers(keys).exits(exitError).stdout.has("nothing has changed")
	}
	s.as(access.Operator).startOnTerminal("rollouts", "approve", "1").exits(exitError).stdout.has("you need the approver role").lacks("[y/N]")
	p := s.startOnTerminal("rollouts", "approve", "1").answers("y")
	p.interrupt()
	p.exits(exitInterrupted)
	s.wantState(1, rollout.AwaitingApproval)

	s.startOnTerminal("rollouts", "approve", "1", "--reason=patch day").answers("Y\n").exits(0).stdout.has(
		"prod: replace 2 nodes in 1 group", "Expected to end partly done after about 6m", "Digest "+r.Digest, "Blocked by pod shop/debug",
		"ami-old (node-2025-01) -> ami-new", "Timeline", "It has 1 blocker", "Rollout 1 (prod): Approved")
	if a := s.db.Get(1).Approvals; len(a) != 1 || a[0].Digest != r.Digest || a[0].Reason != "patch day" {
		t.Errorf("got %+v", a)
	}
	s.startOnTerminal("rollouts", "approve", "1").exits(exitError).stdout.has("awaits no approval").lacks("[y/N]")
}

func TestWithoutATerminalApproveNeedsTheDigest(t *testing.T) {
	s := newShell(t)
	r := s.add(storetest.Rollout("prod", rollout.AwaitingApproval))
	s.refuses("no terminal on which to ask", "rollouts", "approve", "1")
	s.refuses("not the one given", "rollouts", "approve", "1", "--digest", r.Digest[:12])
	s.wantState(1, rollout.AwaitingApproval)
	s.prints("rollouts", "show", "1").has("Digest "+r.Digest, "Expected to succeed", "https://noderoll.example.com/rollouts/1")
	for range 2 {
		s.prints("rollouts", "approve", "1", "--digest", r.Digest).is("Rollout 1 (prod): Approved to replace 2 nodes; not started yet\n")
	}
}

func TestApproveSendsTheDigestThatItShowed(t *testing.T) {
	s := newShell(t)
	r := s.add(storetest.Rollout("prod", rollout.AwaitingApproval))
	s.behind(func(w http.ResponseWriter, request *http.Request, api http.Handler) {
		answer := httptest.NewRecorder()
		api.ServeHTTP(answer, request)
		answering(answer.Code, answer.Header().Get("Content-Type"), strings.ReplaceAll(answer.Body.String(), r.Digest, "stale"))(w, request, api)
	})
	p := s.startOnTerminal("rollouts", "approve", "1")
	p.stdout.await("[y/N]")
	s.proxy.Store(nil)
	p.answers("y\n").exits(exitError).stdout.has("Digest stale", "not the one given")
	s.wantState(1, rollout.AwaitingApproval)
}

func TestAPlanThatIsEditedDuringTheQuestionIsNotApproved(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.AwaitingApproval))
	p := s.startOnTerminal("rollouts", "approve", "1")
	p.stdout.await("[y/N]")
	s.edit("1", "--leave-out=node-2")
	p.answers("y\n").exits(exitError).stdout.has("rollout 1 is superseded")
	s.wantState(2, rollout.AwaitingApproval)
	s.startOnTerminal("rollouts", "approve", "1").exits(exitError).stdout.has("rollout 2 took its place")
}

func TestApproveSaysWhatElseItBearsOn(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.Paused))
	s.add(storetest.Rollout("prod", rollout.AwaitingApproval))
	s.prints("freeze", "--all", "--reason=holidays")
	s.startOnTerminal("rollouts", "approve", "2").answers("n\n").exits(exitError).stdout.has("admin-bot has frozen all clusters: holidays", "starts once rollout 1 has ended")
	s.change(1, func(r *rollout.Rollout) { r.Stop = &rollout.Stop{At: storetest.Epoch, TargetMoved: true} })
	s.startOnTerminal("rollouts", "approve", "2").answers("n\n").exits(exitError).stdout.has("Approving it aborts rollout 1")
}
