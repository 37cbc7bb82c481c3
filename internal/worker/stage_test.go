package worker_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/promise"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/internal/worker"
)

// stride is the time between a stage's passes: nearly as long as a lease allows.
const stride = 10 * time.Second

// stage runs the real leader on a real database, one pass at a time. The database's
// clock stands at the model's, so no lag or lease has to be waited out.
type stage struct {
	*sim.World
	t       *testing.T
	db      *storetest.DB
	clock   *storetest.Clock
	journal *journal
	checker *promise.Checker
	target  worker.Target
	leader  *worker.Stepper
	// r is the newest rollout as of the latest step.
	r *rollout.Rollout
	// launched are the ids of the members that any step has seen.
	launched map[string]bool
}

func newStage(t *testing.T) *stage {
	db, clock := storetest.NewWithClock(t)
	return stageOn(t, db, clock, sim.Cluster)
}

// stageOn lets stages use a database in turn, each as another cluster.
func stageOn(t *testing.T, db *storetest.DB, clock *storetest.Clock, cluster string) *stage {
	const moment = time.Second
	s := &stage{t: t, db: db, clock: clock, launched: map[string]bool{}, World: sim.New(sim.Options{Timing: sim.Timing{
		Boot: 5 * moment, Join: 10 * moment, Standby: moment, Shutdown: moment, Linger: moment, PodStart: 2 * moment, PodStop: 2 * moment,
	}})}
	s.journal = &journal{t: t, latest: s.Now, store: db.Store, scope: store.Scope{Clusters: []string{cluster}}}
	s.checker = promise.Watch(s.World, s.journal)
	s.target = worker.Target{Name: cluster, Policy: rollout.DefaultPolicy(), Selector: fleet.AutoscalerTags(sim.Cluster), Cloud: s.checker, Cluster: s.checker}
	s.wait(0)
	return s
}

func (s *stage) wait(d time.Duration) {
	s.Advance(d)
	s.clock.StopAt(s.Now())
}

// takeOver starts a new leader as soon as the lease is free.
func (s *stage) takeOver() {
	s.t.Helper()
	log := slog.New(slog.NewTextHandler(s.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	for ; ; s.wait(store.LeaseTTL / 2) {
		leader, err := worker.TakeOver(s.t.Context(), s.db.Store, s.target, stride, s.Now, log)
		if err != nil {
			s.t.Fatal(err)
		}
		if s.leader = leader; leader != nil {
			return
		}
	}
}

// begin publishes an image, and approves the plan that the leader makes of it.
func (s *stage) begin(image sim.Image) {
	s.t.Helper()
	s.Publish("workers", image)
	s.takeOver()
	s.until("a plan", func() bool { return s.r != nil })
	s.command(service.Command{Verb: rollout.Approve, Digest: s.r.Digest})
}

func (s *stage) command(c service.Command) {
	s.t.Helper()
	var err error
	if s.r, err = service.New(s.db.Store, service.Settings{Clusters: []string{s.target.Name}}).Do(s.t.Context(), admin, s.r.ID, c); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) step() {
	s.t.Helper()
	s.stepUnlessKilled(s.t.Context())
}

// stepUnlessKilled makes a pass and checks the promises. The end of ctx is the death
// of the process: it stores nothing more, and another has to take over.
func (s *stage) stepUnlessKilled(ctx context.Context) {
	s.t.Helper()
	if err := s.leader.Pass(ctx); ctx.Err() != nil {
		s.takeOver()
	} else if err != nil {
		s.t.Fatal(err)
	} else {
		s.wait(stride)
	}
	for _, instance := range s.Instances() {
		s.launched[instance.ID] = true
	}
	violations := s.checker.Check()
	s.r = s.journal.newest
	if len(violations) > 0 {
		s.t.Fatalf("%v\n%s", violations, s.report())
	}
}

func (s *stage) until(what string, reached func() bool) {
	s.t.Helper()
	for end := s.Now().Add(time.Hour); !reached(); s.step() {
		if s.Now().After(end) {
			s.t.Fatalf("never reached: %s\n%s", what, s.report())
		}
	}
}

func (s *stage) untilState(state rollout.State) {
	s.t.Helper()
	s.until(string(state), func() bool { return s.r.State == state })
}

// logged counts the audit events whose action ends so.
func (s *stage) logged(suffix string) (n int) {
	for _, action := range storetest.Actions(s.journal.known) {
		if strings.HasSuffix(action, suffix) {
			n++
		}
	}
	return n
}

func (s *stage) report() string {
	var lines []string
	for _, e := range s.journal.known {
		lines = append(lines, fmt.Sprintf("%s %s (%s)", e.At.Format(time.TimeOnly), e.Message, e.Reason))
	}
	for _, w := range s.r.Waits {
		lines = append(lines, w.Sentence(s.Now()))
	}
	return strings.Join(lines[max(0, len(lines)-80):], "\n")
}
