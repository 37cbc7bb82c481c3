package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func steps(name string, count int) (events []audit.Event) {
	for i := range count {
		e := storetest.Event(1, "node.draining")
		e.Message = fmt.Sprintf("%s %d.", name, i+1)
		events = append(events, e)
	}
	return events
}

// wantHistory compares a watch's JSON with the audit log.
func (p *process) wantHistory() {
	p.Helper()
	var got, want []int64
	for line := range strings.Lines(p.stdout.String()) {
		var e audit.Event
		p.check(json.Unmarshal([]byte(line), &e))
		got = append(got, e.ID)
	}
	for _, e := range p.db.History(1) {
		want = append(want, e.ID)
	}
	if len(want) == 0 || !slices.Equal(got, want) {
		p.Errorf("printed the events %v, want %v", got, want)
	}
}

func isStream(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/events") }

func TestWatchExitsWithTheOutcome(t *testing.T) {
	s := newShell(t)
	for state, code := range map[rollout.State]int{rollout.Succeeded: 0, rollout.Partial: 3, rollout.Aborted: 4, rollout.Rejected: 5, rollout.Superseded: 6} {
		r := s.add(withBarePod(state))
		p := s.start("rollouts", "watch", fmt.Sprint(r.ID)).exits(code)
		if p.stdout.has(r.Summary()); state == rollout.Partial {
			p.stdout.has("Blocked by pod shop/debug")
		}
		if code != 0 {
			p.stderr.has(fmt.Sprintf("ended as %s; see https://noderoll.example.com/rollouts/%d", state, r.ID))
		}
	}
}

func TestAnUnknownEndIsNoSuccess(t *testing.T) {
	s := newShell(t)
	s.behind(answering(200, "application/json", `{"id": 1, "state": "vanished", "items": []}`))
	s.start("rollouts", "watch", "1").exits(exitError).stderr.has("ended as vanished")
}

func TestWatchStopsWithoutStoppingTheRollout(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.Running))
	s.start("rollouts", "watch", "1", "--timeout=1s").exits(7).stderr.has("stopped watching after 1s; that does not stop rollout 1")
	s.start("rollouts", "watch", "1", "--timeout=1ns").exits(7)

	p := s.start("rollouts", "watch", "1")
	p.stdout.await("Running")
	p.interrupt()
	p.exits(130).stderr.has("Last seen: Running")

	p = s.start("rollouts", "watch", "1")
	p.stdout.await("Running")
	_, err := s.svc.Accounts("").RevokeToken(t.Context(), localAdmin, 1, "")
	s.check(err)
	p.exits(exitError).stderr.has("refused NODEROLL_TOKEN")
	s.wantState(1, rollout.Running)
}

func TestWatchFollowsASuccessorUnlessTold(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.AwaitingApproval))
	follows, stays := s.start("rollouts", "watch", "1"), s.start("rollouts", "watch", "1", "--no-successor")
	s.edit("1", "--leave-out=node-2")
	stays.exits(exitSuperseded).stdout.has("Rollout 2 took its place.")
	follows.stdout.await("noderoll rollouts approve 2")
	s.prints("rollouts", "reject", "2")
	follows.exits(exitRejected).stderr.has("Rollout 1 (prod): Superseded", "Following rollout 2", "rollout 2 ended as rejected")
}

func TestWatchSurvivesARestart(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.Running))
	s.db.Log("prod", steps("before", 3)...)
	p := s.start("rollouts", "watch", "1", "-o", "json")
	p.stdout.await("before 3.")

	// A proxy says all sorts of things while it has no server.
	for _, status := range []int{http.StatusBadGateway, http.StatusNotFound} {
		tried := make(chan struct{}, 1)
		s.behind(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
			if answering(status, "text/html", "<h1>Away</h1>")(w, r, api); isStream(r) && len(tried) == 0 {
				tried <- struct{}{}
			}
		})
		s.server.CloseClientConnections()
		storetest.Receive(t, tried)
		s.db.Log("prod", steps(fmt.Sprint("during ", status), 2)...)
	}
	s.proxy.Store(nil)
	p.stdout.await("during 404 2.")
	s.change(1, becomes(rollout.Succeeded), steps("after", 3)...)
	p.exits(0).wantHistory()
	if p.stderr.has("Connected again"); strings.Count(p.stderr.String(), "Connecting again") != 1 {
		t.Errorf("want one line for the outage, got:\n%s", p.stderr)
	}
}

func TestWatchLeavesAConnectionThatFallsSilentInMidEvent(t *testing.T) {
	s := newShell(t)
	s.times.Silence = time.Second
	s.add(storetest.Rollout("prod", rollout.Running))
	s.db.Log("prod", steps("step", 2)...)
	var stalled atomic.Bool
	s.behind(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		if !isStream(r) || stalled.Swap(true) {
			api.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, "id: 2\ndata: {\"id\": 2}\n")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	p := s.start("rollouts", "watch", "1", "-o", "json")
	p.stdout.await("step 2.")
	s.change(1, becomes(rollout.Succeeded))
	p.exits(0).wantHistory()
	p.stderr.has("nothing came for 1s")
}

func TestWatchEndsWithEveryEventEvenIfNoStreamGetsThrough(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.Running))
	s.behind(func(w http.ResponseWriter, r *http.Request, api http.Handler) {
		if isStream(r) {
			answering(http.StatusGatewayTimeout, "text/html", "")(w, r, api)
		} else {
			api.ServeHTTP(w, r)
		}
	})
	p := s.start("rollouts", "watch", "1", "-o", "json")
	p.stderr.await("Connecting again")
	s.change(1, becomes(rollout.Partial), steps("step", service.MaxLimit+5)...)
	p.exits(exitPartial).wantHistory()
}

func draining(podsLeft int) func(*rollout.Rollout) {
	return func(r *rollout.Rollout) {
		r.Nodes[1].Step, r.Nodes[1].Pods, r.Nodes[1].PodsLeft = rollout.Draining, 3, podsLeft
		place := rollout.Place{InstanceID: "i-2", Node: "node-2"}
		r.Waits = []rollout.Wait{
			{Place: place, Since: storetest.Epoch, Obstacle: rollout.Obstacle{Code: "budget", Subject: "pod shop/cart", Cause: fmt.Sprint(podsLeft, " are unready")}},
			{Place: place, Since: time.Now().Add(time.Hour), Obstacle: rollout.Obstacle{Code: "stopping", Subject: "pod shop/brief", Cause: "it is shutting down"}},
		}
	}
}

func TestAPlainWatchTellsOfEachLongWaitOnce(t *testing.T) {
	s := newShell(t)
	s.add(withBarePod(rollout.Running))
	s.change(1, draining(3), steps("step", 1)...)
	p := s.start("rollouts", "watch", "1")
	p.stdout.await("for pod shop/cart: 3 are unready.")
	s.change(1, func(r *rollout.Rollout) { draining(2)(r); r.Nodes[0].Blockers = nil })
	p.stdout.await("1 in flight\n")
	s.change(1, becomes(rollout.Succeeded))
	p.exits(0).stdout.has("2025-03-01T12:00:00Z event   step 1.\n", "blocker node-1: Blocked by pod shop/debug", "wait    node-2: Waiting ").lacks("2 are unready", "shop/brief", "\x1b", "\r")
}

func TestWatchDrawsOnATerminal(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.Running))
	s.change(1, draining(3), steps("small step", 1)...)
	p := s.startOnTerminal("rollouts", "watch", "1")
	p.stdout.await("node-2: draining, 3 pods left")
	s.change(1, draining(1))
	p.stdout.await("for pod shop/cart: 1 are unready. (and 1 more wait)")
	s.server.CloseClientConnections()
	p.stdout.await("Not live; connecting again")
	s.change(1, becomes(rollout.Succeeded), storetest.Event(1, "rollout.succeeded"))
	p.exits(0).stdout.has("[>>>>>>>>>>>>>>>...............] Started").lacks("small step")
	drawn := p.stdout.String()
	if last := drawn[strings.LastIndex(drawn, "\x1b[J"):]; !strings.Contains(last, "Succeeded") || strings.Contains(last, "draining") || strings.Count(drawn, "It happened") != 1 {
		t.Errorf("the panel did not give way to the outcome: %q", drawn)
	}
}
