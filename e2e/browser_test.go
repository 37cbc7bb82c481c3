package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/internal/browsertest"
)

// dashboard is an approver's browser on the page of one rollout.
type dashboard struct{ *browsertest.Browser }

// openPlan signs in through the OIDC provider and follows the fleet page's link.
func (s *stage) openPlan(plan rolloutJSON) dashboard {
	s.Helper()
	d := dashboard{browsertest.New(s.TB)}
	d.Open(s.noderoll.URL)
	d.Click("a[data-action=sign-in]")
	d.WaitText("body", lab.Approver)
	d.Click(fmt.Sprintf("a[href=%q]", plan.path()))
	d.awaitState("awaiting_approval")
	return d
}

func (d dashboard) awaitState(state string) { d.Wait("#rollout[data-state=" + state + "]") }

func (d dashboard) command(verb, reason string) {
	d.Click("button[data-action=" + verb + "]")
	d.Type("[name=reason]", reason)
	d.Click("button[data-confirm=" + verb + "]")
}

func TestApprovePauseResumeAndSucceedInTheBrowser(t *testing.T) {
	s := newStage(t, lab.Shop())
	s.wantFullFleet()
	s.serve(lab.Settings{SignIn: true})
	plan := s.awaitPlan(rolloutJSON{})
	page := s.openPlan(plan)
	for _, instance := range s.old {
		page.Wait(fmt.Sprintf("[data-instance=%s][data-step=queued]", instance.ID))
	}
	s.wantNoWrites()

	// A reload would clear this.
	browsertest.Eval[bool](page.Browser, "window.neverReloaded = true")
	s.lab.Hold(lab.Apps()...)
	page.command("approve", "monthly image")
	page.awaitState("running")
	page.Wait("[data-step=draining]")
	s.awaitMidDrain()

	page.command("pause", "checking a graph")
	page.awaitState("paused")
	page.WaitText("#rollout", "checking a graph")
	atPause := s.effort()
	s.lab.Hold()
	s.must(s.lab.AwaitHealthy(t.Context()))
	s.awaitPasses()
	if now := s.effort(); now != atPause {
		t.Fatalf("the pause came at %+v, and noderoll went on to %+v", atPause, now)
	}

	page.command("resume", "the graph is fine")
	page.awaitState("succeeded")
	for _, instance := range s.old {
		page.Wait(fmt.Sprintf("[data-instance=%s][data-step=replaced]", instance.ID))
	}
	if !browsertest.Eval[bool](page.Browser, "window.neverReloaded === true") {
		t.Error("the page was reloaded")
	}

	s.wantEnd(plan, "succeeded")
	s.wantAllReplaced(2)
	for action, reason := range map[string]string{"rollout.approved": "monthly image", "rollout.paused": "checking a graph", "rollout.resumed": "the graph is fine"} {
		if events := s.events("action=" + action); len(events) != 1 || events[0].Actor.Name != lab.Approver || events[0].Reason != reason {
			t.Errorf("the audit log has %+v for %s", events, action)
		}
	}
	page.Open(s.noderoll.URL + "/audit")
	page.WaitText("body", "The rollout succeeded")
}

func TestAbortBeforeAnyPodHasMoved(t *testing.T) {
	s := newStage(t, lab.Shop())
	s.markAsOwner()
	s.serve(lab.Settings{SignIn: true})
	plan, pods := s.awaitPlan(rolloutJSON{}), s.pods()
	page := s.openPlan(plan)

	// The replacement joins, but without its DaemonSet pod it is not usable.
	s.lab.Hold(lab.Agent)
	page.command("approve", "monthly image")
	s.until("the replacement has joined", func() bool { return len(s.nodes()) == 7 })
	page.WaitText("#rollout", lab.Agent)
	page.command("abort", "wrong day")
	page.awaitState("aborted")

	ended := s.wantEnd(plan, "aborted")
	if len(ended.Leftovers)+len(ended.Owed) > 0 || s.oldLeft() != 6 {
		t.Errorf("%d old instances remain, and the rollout is %+v", s.oldLeft(), ended)
	}
	if s.effort().Evictions > 0 || !slices.EqualFunc(pods, s.pods(), func(a, b corev1.Pod) bool { return a.UID == b.UID }) {
		t.Error("pods were moved")
	}
}

func TestAbortInMidDrain(t *testing.T) {
	s := newStage(t, lab.Shop())
	s.markAsOwner()
	s.serve(lab.Settings{SignIn: true})
	plan := s.awaitPlan(rolloutJSON{})
	page := s.openPlan(plan)

	s.lab.Hold(lab.Apps()...)
	page.command("approve", "monthly image")
	s.awaitMidDrain()
	page.command("abort", "errors are up")
	page.Wait("#rollout:is([data-state=aborting], [data-state=aborted])")
	atAbort := s.effort()
	s.lab.Hold()
	page.awaitState("aborted")

	ended := s.wantEnd(plan, "aborted")
	if now := s.effort(); now != atAbort || s.oldLeft() != 6 {
		t.Errorf("the abort came at %+v; now it is %+v, and %d old instances remain", atAbort, now, s.oldLeft())
	}
	if len(ended.Leftovers) != 1 {
		t.Errorf("one replacement holds the moved pods, but the leftovers are %q", ended.Leftovers)
	}
	for _, text := range slices.Concat(ended.Leftovers, ended.Owed) {
		page.WaitText("#rollout", text)
	}

	// The next rollout uses up the surplus, and the group is as it was at the start.
	s.post("/rollouts", map[string]string{"cluster": lab.Cluster}, http.StatusOK)
	next := s.awaitPlan(plan)
	// The token asked for this plan, so it cannot approve it.
	page.Click("#successor")
	page.awaitState("awaiting_approval")
	page.command("approve", "errors are down")
	s.wantEnd(next, "succeeded")
	s.wantAllReplaced(2)
}

// markAsOwner puts one of the marks that noderoll uses on every node, as the
// cluster's owner might have. The referee requires that it stays.
func (s *stage) markAsOwner() {
	s.Helper()
	for _, node := range s.nodes() {
		s.patchNode(node.Name, `{"metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/scale-down-disabled": "true"}}}`)
	}
}
