package worker_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/internal/worker"
)

// pausable is a cache that shows nothing new while it is paused.
type pausable struct {
	worker.Cluster
	paused func() bool
	kube   fleet.Kube
}

func (p *pausable) Read(ctx context.Context) (_ fleet.Kube, err error) {
	if !p.paused() {
		p.kube, err = p.Cluster.Read(ctx)
	}
	return p.kube, err
}

// The canary has two pods. A read of AWS begins after the first eviction, and is answered
// only during the second, whose call then lasts until the node could be terminated.
func TestADrainGoesOnBesideASlowReadWhoseAnswerIsNotActedOnLate(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var evictions, laterReads atomic.Int32
	asked, answered, terminatedBeforeNextRead := make(chan struct{}), make(chan struct{}), make(chan int, 1)
	cache := &pausable{Cluster: s.checker, paused: func() bool { return evictions.Load() > 0 && laterReads.Load() == 0 }}
	s.target.Cluster = watched{cache, func() {
		switch evictions.Add(1) {
		case 1:
			s.store.Change(sim.Cluster, func(ctx context.Context, tx *store.Tx) error {
				_, err := tx.AddRequest(ctx, nil)
				return err
			})
		case 2:
			<-asked
			close(answered)
			time.Sleep(2 * worker.ShelfLife)
		}
	}}
	spoil(&s.target, func(call sim.Call) {
		if call != sim.ReadGroups || evictions.Load() == 0 {
			return
		}
		switch laterReads.Add(1) {
		case 1:
			close(asked)
			<-answered
		case 2:
			terminatedBeforeNextRead <- len(s.Writes(sim.Terminate))
		}
	})
	s.start(time.Hour)
	s.approve()
	if storetest.Receive(t, terminatedBeforeNextRead) > 0 {
		t.Error("a termination rested on the answer that had waited")
	}
	s.expectCleanRoll()
}

func TestNoCallToAWSRestsOnAnAnswerThatKubernetesKeptWaiting(t *testing.T) {
	t.Parallel()
	s, slow := newStage(t), false
	oneNode(s, sim.Group{})
	spoil(&s.target, func(call sim.Call) {
		if call == sim.Read && slow {
			slow = false
			s.Advance(worker.Expiry + time.Second)
		}
	})
	s.begin(sim.Image{})
	s.until("the last step before standby", func() bool { return len(s.Writes(sim.SuspendProcess)) > 0 })
	slow = true
	if err := s.leader.Pass(t.Context()); err != nil || slow || len(s.Writes(sim.EnterStandby)) > 0 {
		t.Fatalf("%v, after %v", err, s.Writes())
	}
	s.wait(0)
	s.takeOver()
	if s.step(); len(s.Writes(sim.EnterStandby)) != 1 {
		t.Errorf("with a prompt answer, the writes are %v", s.Writes())
	}
}
