package rollout_test

import (
	"flag"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/rollout"
)

const usualSeeds = 1000

var (
	seeds     = flag.Int("seeds", usualSeeds, "how many seeds TestSimulation runs")
	firstSeed = flag.Int("first-seed", 0, "the seed that TestSimulation starts with")
	oneSeed   = flag.Int("seed", -1, "replay this seed alone, and print its transcript")
)

// mostFailures ends a long run early: by then there is enough to look into.
const mostFailures = 100

// TestSimulation rolls random fleets through random faults and commands. The promises
// are checked at every step, and liveness once the faults have stopped.
func TestSimulation(t *testing.T) {
	t.Parallel()
	if *oneSeed >= 0 {
		s := newSimulation(t, *oneSeed)
		defer func() { fmt.Println(s.transcript()) }()
		s.run()
		return
	}
	tally := tally{seen: map[string]int{}}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := int(next.Add(1)); n <= *seeds && tally.failures.Load() < mostFailures; n = int(next.Add(1)) {
				tally.run(t, *firstSeed+n-1)
			}
		})
	}
	workers.Wait()
	fmt.Print(tally.summary())
	if *seeds >= usualSeeds && !t.Failed() {
		tally.expectCoverage(t)
	}
}

// These seeds meet coincidences that are too rare for the usual thousand.
func TestRareCoincidences(t *testing.T) {
	t.Parallel()
	for seed, what := range map[int]string{
		120715: "an override comes after a drain's own deadline",
		133925: "an eviction is tried again after a drain's own deadline",
		139843: "a pod lands on a replacement that an abort has just terminated",
		215194: "a read that goes backwards shows a dead machine in service",
	} {
		t.Run(what, func(t *testing.T) { newSimulation(t, seed).run() })
	}
}

func TestASeedReplaysAlike(t *testing.T) {
	t.Parallel()
	for seed := range 10 {
		first, second := newSimulation(t, seed), newSimulation(t, seed)
		first.run()
		second.run()
		if diff := cmp.Diff(first.transcript(), second.transcript()); diff != "" {
			t.Errorf("seed %d: %s", seed, diff)
		}
	}
}

// tally is what the seeds have come to.
type tally struct {
	failures atomic.Int64

	mu                             sync.Mutex
	seeds, rollouts, passes, calls int
	// seen counts the seeds in which each thing occurred.
	seen  map[string]int
	raced []int
}

func (y *tally) run(t *testing.T, seed int) {
	passed := t.Run(fmt.Sprint(seed), func(t *testing.T) {
		defer func() {
			if fault := recover(); fault != nil {
				t.Errorf("panic: %v\n%s", fault, debug.Stack())
			}
			if t.Failed() {
				t.Logf("replay with: make replay SEED=%d", seed)
			}
		}()
		s := newSimulation(t, seed)
		s.run()
		y.add(seed, s)
	})
	if !passed {
		y.failures.Add(1)
	}
}

func (y *tally) add(seed int, s *simulation) {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.seeds, y.rollouts, y.passes, y.calls = y.seeds+1, y.rollouts+len(s.rollouts()), y.passes+s.passes, y.calls+s.calls
	for _, e := range s.events {
		s.seen[e.Action] = true
	}
	for thing := range s.seen {
		y.seen[thing]++
	}
	if len(s.checker.Races()) > 0 {
		y.raced = append(y.raced, seed)
	}
}

func (y *tally) summary() string {
	slices.Sort(y.raced)
	text := fmt.Sprintf("%d seeds passed and %d failed: %d plans, %d decisions, %d calls.\n", y.seeds, y.failures.Load(), y.rollouts, y.passes, y.calls)
	text += fmt.Sprintf("In %d of them someone else changed a group so close to noderoll's call that no read came between; the first: %v\n", len(y.raced), y.raced[:min(len(y.raced), 20)])
	if *seeds > usualSeeds || testing.Verbose() {
		for _, thing := range slices.Sorted(maps.Keys(y.seen)) {
			text += fmt.Sprintf("%7d %s\n", y.seen[thing], thing)
		}
	}
	return text
}

func (y *tally) expectCoverage(t *testing.T) {
	// A race ends the checks of its group's sizes, so they must stay rare.
	if len(y.raced) > y.seeds/25 {
		t.Errorf("%d of %d seeds had a race", len(y.raced), y.seeds)
	}
	var wanted []string
	for _, kind := range []rollout.Kind{
		rollout.MarkNode, rollout.EvictPod, rollout.DeletePod, rollout.EnterStandby, rollout.ExitStandby, rollout.Terminate,
		rollout.SuspendProcess, rollout.ResumeProcess, rollout.SetMax, rollout.LowerDesired, rollout.RaiseDesired, rollout.SetWarmPool,
	} {
		wanted = append(wanted, string(kind)+".done")
	}
	for _, state := range rollout.States()[1:] {
		wanted = append(wanted, "rollout."+string(state))
	}
	for _, u := range upsets {
		wanted = append(wanted, u.name)
	}
	for _, w := range workloadKinds {
		wanted = append(wanted, w.name)
	}
	wanted = append(wanted, slices.Collect(maps.Keys(switches))...)
	wanted = append(wanted, "rollout.resumed", "rollout.inherited", "rollout.owes", "rollout.attention", "node.skip", "node.retry", "node.override",
		"node.held", "node.gone", "crash before a call", "crash after a call", "reads go backwards", "successor approved",
		"rollout.edited", "a current node is chosen", "approval.given", "rollout.frozen",
		"a forecast that ends succeeded", "a forecast that ends partial", "a forecast that ends aborted")
	if missing := slices.DeleteFunc(wanted, func(thing string) bool { return y.seen[thing] > 0 }); len(missing) > 0 {
		t.Errorf("no seed had: %s", strings.Join(missing, "; "))
	}
}
