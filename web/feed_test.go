package web

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/service"
)

func TestAStalledBrowserDelaysNobodyAndThenGetsThePresent(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := running("prod")
	v, path := s.member(viewers), s.insert(r)
	stalled, reading := v.stall(path), v.watch(path)
	// It catches up by patches at first, and then by one whole update.
	for _, changes := range []int{patchesKept, 3 * patchesKept} {
		var latest string
		for range changes {
			r.Nodes[0].Pods++
			s.save(r)
			latest = fmt.Sprintf("4 of %d pods left", r.Nodes[0].Pods)
			reading.until(update, latest)
		}
		if read := stalled.until(update, latest); read > 1+patchesKept {
			t.Errorf("after %d changes it was sent %d updates", changes, read)
		}
	}
}

func TestAChangeIsSentAsASmallPatch(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := running("prod")
	w := s.member(viewers).watch(s.insert(r))
	_, whole := w.next()
	r.Nodes[0].Pods = 77
	s.save(r)
	event, data := w.nextAsSent()
	for !strings.Contains(data, "4 of 77 pods left") {
		event, data = w.nextAsSent()
	}
	if event != patch || len(data) > len(whole)/2 {
		t.Errorf("after %d bytes came an event %s of %d", len(whole), event, len(data))
	}
}

func TestAPatchLeadsFromAnyContentToAnyOther(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	content := func() (lines []string) {
		for range random.IntN(12) {
			lines = append(lines, []string{"", "a", "b", "+a", "=0 1"}[random.IntN(5)])
		}
		return lines
	}
	for range 2000 {
		previous, next := content(), content()
		if got := applyPatch(previous, patchBetween(previous, next)); !slices.Equal(got, next) {
			t.Fatalf("from %q to %q gave %q", previous, next, got)
		}
	}
}

func TestStreamsOfOnePageShowEachOnlyWhatItsRolesAllow(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "staging")
	approver, team, viewer := s.member(approvers), s.member(stagingTeam), s.member(viewers)
	all, narrow := approver.watch("/rollouts"), team.watch("/rollouts")
	path := s.insert(draft("prod"))
	s.insert(draft("staging"))
	all.until(update, `data-cluster="prod"`)
	for data := ""; !strings.Contains(data, `data-cluster="staging"`); {
		if _, data = narrow.next(); strings.Contains(data, "prod") {
			t.Fatalf("the staging team was sent %s", data)
		}
	}

	const refusal = "You need the approver role"
	if _, data := approver.watch(path).next(); strings.Contains(data, refusal) {
		t.Errorf("the approver was sent %s", data)
	}
	if _, data := viewer.watch(path).next(); !strings.Contains(data, refusal) {
		t.Errorf("the viewer was sent %s", data)
	}
	team.get(streamPrefix + path).want(http.StatusNotFound)
}

func TestSigningOutEndsThatStreamAloneBeforeAnyNews(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := running("prod")
	leaver, stayer, path := s.member(viewers), s.member(viewers), s.insert(r)
	left := leaver.watch(path)
	left.want(update)
	stayed := stayer.watch(path)
	leaver.post("/sign-out", nil).want(http.StatusOK)
	r.Nodes[0].Pods = 77
	s.save(r)
	stayed.until(update, "4 of 77 pods left")
	for event, data := left.next(); event != signedOut; event, data = left.next() {
		if strings.Contains(data, "4 of 77 pods left") {
			t.Fatal("news reached a session that had ended")
		}
	}
	r.Nodes[0].Pods = 78
	s.save(r)
	stayed.until(update, "4 of 78 pods left")
}

func TestPeopleWithTheSameRolesDoNotShareAnOverview(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	author := s.member(approvers)
	s.provider.QueueUser(&mockoidc.MockUser{Subject: "second", Email: "second@example.com", Groups: []string{approvers}})
	other := s.stranger()
	other.get(auth.BeginPath).want(http.StatusOK, "second@example.com")
	own, others := author.watch("/"), other.watch("/")
	author.post("/scan", nil).want(http.StatusAccepted)

	r := draft("prod")
	asked := must(service.New(s.db.Store, service.Settings{}).Audit(t.Context(), access.ViewerOf("prod"), service.AuditQuery{Action: "scan.requested"}))
	r.Authors = []audit.Actor{asked.Items[0].Actor}
	s.insert(r)
	for w, mayApprove := range map[watcher]bool{own: false, others: true} {
		var data string
		for !strings.Contains(data, "Awaiting approval") {
			_, data = w.next()
		}
		if strings.Contains(data, "Review plan") != mayApprove || strings.Contains(data, "Waiting for others") == mayApprove {
			t.Errorf("may approve: %t, but was sent %s", mayApprove, data)
		}
	}
}
