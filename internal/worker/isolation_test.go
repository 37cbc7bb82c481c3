package worker_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/internal/worker"
)

// faulty is an adapter that calls a function before each read, heedless of any context.
type faulty struct {
	worker.Cloud
	worker.Cluster
	before func(sim.Call)
}

func spoil(target *worker.Target, before func(sim.Call)) {
	f := faulty{target.Cloud, target.Cluster, before}
	target.Cloud, target.Cluster = f, f
}

func (f faulty) ReadGroups(ctx context.Context, selector fleet.GroupSelector, inFull ...string) ([]fleet.Group, error) {
	f.before(sim.ReadGroups)
	return f.Cloud.ReadGroups(ctx, selector, inFull...)
}

func (f faulty) ReadRegistrations(ctx context.Context, ids []string) (map[string][]fleet.Registration, error) {
	f.before(sim.ReadRegistrations)
	return f.Cloud.ReadRegistrations(ctx, ids)
}

func (f faulty) Read(ctx context.Context) (fleet.Kube, error) {
	f.before(sim.Read)
	return f.Cluster.Read(ctx)
}

func TestClustersThatHangDelayNoOtherAndNoShutdown(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var targets []worker.Target
	for i := range 40 {
		target := s.idle(fmt.Sprint("hanging-", i))[0]
		spoil(&target, func(call sim.Call) {
			if (call == sim.Read) == (i%2 == 0) {
				<-t.Context().Done()
			}
		})
		targets = append(targets, target)
	}
	stop := s.launch(worker.Run, s.store.URL+"&pool_max_conns=2", often, append(targets, s.target)...)
	s.approve()
	s.expectCleanRoll()
	stop()
	if held := s.number("SELECT count(holder) FROM leases"); held > 0 || s.terms() != 41 {
		t.Errorf("%d leases were not released, and there were %d terms", held, s.terms())
	}
}

// corrupt is a cluster whose snapshot makes the product's own code panic.
type corrupt struct{ worker.Cluster }

func (corrupt) Read(context.Context) (fleet.Kube, error) {
	return fleet.Kube{Pods: []*fleet.Pod{nil}}, nil
}

func TestAPanicIsShownAndStopsNoOtherCluster(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	broken := s.idle("in-a-read", "in-a-decision")
	spoil(&broken[0], func(sim.Call) { panic("a bug") })
	broken[1].Cluster = corrupt{broken[1].Cluster}
	stuck := s.store.Add(storetest.Rollout("in-a-decision", rollout.Running))
	s.start(often, broken...)
	s.approve()
	s.expectCleanRoll()
	for _, target := range broken {
		if scan := s.nextScan(target.Name); !strings.Contains(scan.Error, "internal error") {
			t.Errorf("the scan of %s has the error %q", target.Name, scan.Error)
		}
	}
	if waits := s.store.Get(stuck.ID).Waits; len(waits) != 1 || !strings.Contains(waits[0].Cause, "internal error") {
		t.Errorf("the waits are %v", waits)
	}
}

func TestACallThatNeverReturnsIsDoubtedAndLeftBehind(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var calls atomic.Int32
	s.target.Cluster = watched{s.checker, func() {
		if calls.Add(1) == 1 {
			<-t.Context().Done()
		}
	}}
	s.start(often)
	s.approve()
	s.expectCleanRoll()
	if doubts := s.events("pod.evict.uncertain"); len(doubts) != 1 || !strings.Contains(doubts[0].Reason, "did not end") {
		t.Errorf("in doubt: %v", doubts)
	}
}

func TestASlowReadHoldsUpNoPauseOrAbort(t *testing.T) {
	t.Parallel()
	for _, slow := range []sim.Call{sim.ReadGroups, sim.ReadRegistrations} {
		t.Run(string(slow), func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			s.Service("shop/web", false)
			hanging, answered := make(chan struct{}), make(chan struct{})
			hang, answer := sync.OnceFunc(func() { close(hanging) }), sync.OnceFunc(func() { close(answered) })
			defer answer()
			spoil(&s.target, func(call sim.Call) {
				if call == slow && len(s.Writes(sim.Evict)) > 0 {
					hang()
					<-answered
				}
			})
			s.start(often)
			s.approve()
			storetest.Receive(t, hanging)
			hungAt := time.Now()
			s.say(rollout.Pause)
			s.eventually("no steering", func() bool { return s.Node("workers-2").Marks == 0 })
			s.say(rollout.Abort)
			s.eventually("no cordon", func() bool { return !s.Node("workers-1").Cordoned() })
			if failures := s.events("scan.failed"); len(failures) > 0 || time.Since(hungAt) >= worker.ReadTimeout {
				t.Errorf("that waited for the read to time out: %v", failures)
			}
			answer()
			s.eventually("the way back", func() bool { return len(s.Writes(sim.ExitStandby)) > 0 })
		})
	}
}
