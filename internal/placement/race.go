package placement

import (
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Race is the pods that are looking for a node at the same time. Nobody can tell
// in which order the scheduler will take them, or where it will put them, so a
// pod may enter only if every order leaves room for it.
type Race struct {
	room    *Room
	runners []runner
	largest fleet.Resources
}

type runner struct {
	pod   *fleet.Pod
	nodes []*fleet.Node
	// protected is set where entrants must leave room for it.
	protected bool
}

// NewRace starts a race for the room that r has left.
func (r *Room) NewRace() *Race { return &Race{room: r.Fork()} }

// Add enters a pod that is already looking, unless it fits nowhere and so takes
// nobody's room. Later entrants leave room for a protected pod.
func (c *Race) Add(p *fleet.Pod, protected bool) {
	if nodes, misfit := c.room.candidates(p); misfit == nil {
		c.add(runner{p, nodes, protected})
	}
}

// Enter adds a pod that is about to be evicted, if that is safe. Otherwise it
// reports false, with a Misfit if the pod would not fit even alone.
func (c *Race) Enter(p *fleet.Pod) (bool, *Misfit) {
	nodes, misfit := c.room.candidates(p)
	if misfit != nil {
		return false, misfit
	}
	entrant, largest := runner{p, nodes, true}, c.largest.Max(p.Requests)
	endangered := func(r runner) bool {
		return entangled(p, r.pod) || entangled(r.pod, p) || r.protected && !c.outlasts(r, len(c.runners), largest)
	}
	if !c.outlasts(entrant, len(c.runners), c.largest) || slices.ContainsFunc(c.runners, endangered) {
		return false, nil
	}
	c.add(entrant)
	return true, nil
}

func (c *Race) add(r runner) {
	c.runners = append(c.runners, r)
	c.largest = c.largest.Max(r.pod.Requests)
	c.room.Lift(r.pod)
}

// outlasts counts the rivals of that size that it would take to fill every node
// open to r. If there are fewer, one of those nodes stays free.
func (c *Race) outlasts(r runner, rivals int, size fleet.Resources) bool {
	for _, n := range r.nodes {
		for free := c.room.freeOn(n); free.pods > 0 && free.Lacks(r.pod.Requests) == ""; free = (space{free.Minus(size), free.pods - 1}) {
			if rivals--; rivals < 0 {
				return true
			}
		}
	}
	return false
}
