package worker_test

import (
	"context"
	"errors"
	"testing"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/worker"
)

// drowsy is a cluster that calls a function after each fresh check of a node.
type drowsy struct {
	worker.Cluster
	checked func()
}

func (d drowsy) ConfirmEmpty(ctx context.Context, node fleet.NodeRef, abandoned ...fleet.PodRef) error {
	defer d.checked()
	return d.Cluster.ConfirmEmpty(ctx, node, abandoned...)
}

// The holder's machine is paused: none of its own clocks or timers shows the time that passes.
func TestAHolderFrozenAfterItsFreshCheckDoesNotTerminate(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	oneNode(s, sim.Group{})
	frozen, thawed := make(chan struct{}), make(chan struct{})
	s.target.Cluster = drowsy{s.checker, func() {
		close(frozen)
		<-thawed
	}}
	s.begin(sim.Image{})
	s.target.Cluster = s.checker
	old, result := s.leader, make(chan error)
	for awake := true; awake; {
		go func() { result <- old.Pass(t.Context()) }()
		select {
		case err := <-result:
			if s.wait(stride); err != nil || len(s.Writes(sim.Terminate)) > 0 {
				t.Fatalf("%v, after %v", err, s.Writes())
			}
		case <-frozen:
			awake = false
		}
	}
	s.takeOver()
	s.command(service.Command{Verb: rollout.Abort})
	s.untilState(rollout.Aborted)
	close(thawed)
	if err := <-result; !errors.Is(err, store.ErrDeposed) || len(s.Writes(sim.Terminate)) > 0 {
		t.Errorf("its pass ended with %v, after %v", err, s.Writes(sim.Terminate))
	}
}
