package e2e

import (
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/store"
)

// carts is so many nodes with two pods each, which may move one at a time.
func carts(nodes int) lab.Fleet {
	return workers(nodes, lab.Deployment("cart", int32(2*nodes), "1500m"), lab.Budget("cart", "cart", 1))
}

func TestPostgresRestartsInMidDrain(t *testing.T) {
	s := newStage(t, carts(2))
	postgres := pgtest.NewOwn(t)
	s.database = postgres.URL
	plan := s.plan()
	s.lab.Hold("cart")
	s.approve(plan)
	s.awaitMidDrain()

	postgres.Stop()
	before := len(s.referee.Calls())
	// The budget recovers, so the next eviction is due all through the outage.
	s.lab.Hold()
	s.must(s.lab.AwaitHealthy(t.Context()))
	// There is no event to wait for: the outage is to outlast the lease.
	time.Sleep(store.LeaseTTL)
	s.call(http.MethodGet, plan.path(), nil, http.StatusServiceUnavailable)
	if calls := s.referee.Calls()[before:]; len(calls) > 0 {
		t.Fatalf("while Postgres was away, noderoll sent %v", calls)
	}

	postgres.Start()
	s.must(s.noderoll.AwaitReady(t.Context()))
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Evictions: 4, Surges: 2, Terminations: 2})
}

func TestAPIServerGoesAwayJustBeforeATermination(t *testing.T) {
	s := newStage(t, carts(1))
	plan := s.plan()
	awaitLastCheck, release := s.trap(func(r *http.Request) bool {
		return strings.Contains(r.URL.Query().Get("fieldSelector"), "spec.nodeName="+s.old[0].NodeName)
	})
	s.approve(plan)

	// The node is empty and the intent is stored. Only the fresh read is missing.
	awaitLastCheck()
	s.lab.APIServer.Kill()
	release()
	if wait := s.awaitObstacle(plan, "unreachable", "cannot reach the API server"); wait.Deadline.IsZero() {
		t.Errorf("the wait has no deadline: %+v", wait)
	}
	s.wantToStayAt(effort{Evictions: 2, Surges: 1})

	s.must(s.lab.StartAPIServer(t.Context()))
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Evictions: 2, Surges: 1, Terminations: 1})
}

func TestFrozenHolderWakesAndStartsNothing(t *testing.T) {
	s := newStage(t, carts(1))
	plan := s.plan()
	s.serve(lab.Settings{})
	awaitLastCheck, release := s.trap(func(r *http.Request) bool {
		return r.Method == http.MethodGet && strings.Contains(r.URL.Path, "/pods/cart-")
	})
	s.approve(plan)

	// The worst moment: an eviction's intent is stored, and its call is next.
	awaitLastCheck()
	sleeper, frozen := s.lastReader(), s.lease(lab.Cluster)
	s.retire(sleeper)
	s.must(sleeper.Signal(syscall.SIGSTOP))
	taken := s.awaitTakeover(frozen)
	t.Logf("takeover %s after the freeze", taken.since(frozen))

	// The answer that it was waiting for is there when it wakes.
	release()
	woke := time.Now()
	s.must(sleeper.Signal(syscall.SIGCONT))
	s.must(sleeper.AwaitReady(t.Context()))

	s.wantEnd(plan, "succeeded")
	for _, call := range s.referee.Calls() {
		if call.Replica == sleeper.Name && call.At.After(woke) {
			t.Errorf("the deposed holder sent %s", call)
		}
	}
	s.wantEffort(effort{Evictions: 2, Surges: 1, Terminations: 1})
}
