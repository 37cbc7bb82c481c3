package cli

import (
	"testing"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func barePod(name, uid string) rollout.Blocker {
	return rollout.Blocker{Place: rollout.Place{InstanceID: "i-1", Node: "node-1"}, Since: storetest.Epoch, Obstacle: rollout.Obstacle{
		Code: "bare_pod", Subject: "pod shop/" + name, Cause: "it has no controller", NeedsPerson: true,
		Override: rollout.Offer{Lift: rollout.LiftCompletion, PodUID: uid, Effect: "Its work is lost."},
	}}
}

func withBarePod(state rollout.State) *rollout.Rollout {
	r := storetest.Rollout("prod", state)
	r.Nodes[0].Blockers = []rollout.Blocker{barePod("debug", "uid-1")}
	return r
}

func (s shell) wantOverrides(want int) {
	s.Helper()
	if got := s.db.Get(1).Nodes[0].Overrides; len(got) != want {
		s.Errorf("want %d overrides, got %+v", want, got)
	}
}

func TestSkipAndRetryTakeANameOrAnID(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.Running))
	s.prints("rollouts", "skip", "1", "node-2", "--reason=in use").has("Node node-2 is skipped by admin-bot: in use", "1 skipped")
	s.prints("rollouts", "show", "1").has("i-2       node-2  eu-west-1b  skipped", "skipped by admin-bot: in use")
	s.prints("rollouts", "retry", "1", "i-2").has("Node node-2 is queued\n")
	s.refuses(`rollout 1 has no node or instance "node-9"`, "rollouts", "skip", "1", "node-9")
	s.change(1, func(r *rollout.Rollout) { r.Nodes[1].Name = "node-1" })
	s.refuses("give one of i-1, i-2", "rollouts", "skip", "1", "node-1")
}

func TestOverrideShowsItsEffectAndTakesUpOnlyThatOffer(t *testing.T) {
	s := newShell(t)
	s.add(withBarePod(rollout.Running))
	args := []string{"rollouts", "override", "1", "node-1", "--reason=it is mine"}
	s.prints("rollouts", "show", "1").has("node-1: Blocked by pod shop/debug: it has no controller.", "Can be overridden. Its work is lost.")
	s.startOnTerminal(args...).answers("n\n").exits(exitError).stdout.has("Blocked by pod shop/debug", "If overridden: Its work is lost.")

	p := s.startOnTerminal(args...)
	p.stdout.await("[y/N]")
	s.change(1, func(r *rollout.Rollout) { r.Nodes[0].Blockers = []rollout.Blocker{barePod("debug", "a namesake")} })
	p.answers("y\n").exits(exitError)
	s.wantOverrides(0)

	s.startOnTerminal(args...).answers("y\n").exits(0).stdout.has("bare_pod of pod shop/debug overridden by admin-bot")
	s.wantOverrides(1)
	s.refuses("nothing on node node-1 can be overridden now", args...)
}

func TestOverrideNeverGuesses(t *testing.T) {
	s := newShell(t)
	s.add(withBarePod(rollout.Running))
	override := func(flags ...string) *process {
		return s.start(append([]string{"rollouts", "override", "1", "i-1", "--reason=it is mine"}, flags...)...)
	}
	for _, flags := range [][]string{{}, {"--yes"}, {"--code=bare_pod", "--subject=pod shop/debug"}} {
		override(flags...).exits(exitError).stderr.has("Its work is lost.", "give --yes --code bare_pod --subject 'pod shop/debug'")
	}
	s.change(1, func(r *rollout.Rollout) {
		r.Nodes[0].Blockers = []rollout.Blocker{barePod("debug", "1"), barePod("trial", "2")}
	})
	override().exits(exitError).stderr.has("--subject 'pod shop/debug' or --code bare_pod --subject 'pod shop/trial'")
	s.wantOverrides(0)
	for range 2 {
		override("--yes", "--code=bare_pod", "--subject=pod shop/trial").exits(0).stdout.has("pod shop/trial overridden").lacks("debug")
	}
	s.wantOverrides(1)
}
