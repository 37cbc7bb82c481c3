package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Race is the pods that are looking for a node at the same time. Nobody can tell
// in which order the scheduler will take them, or where it will put them, so a
// pod may enter only if every order leaves room for it.
type Race struct {
	// room is what there will be once the evicted pods have stopped, and meanwhile
	// is what the scheduler sees until then.
	room, meanwhile *Room
	runners         []runner
	largest         fleet.Resources
}

type runner struct {
	pod *fleet.Pod
	// demand has its requests and the attach slots that it takes.
	demand fleet.Resources
	// places is what is free on each node where it fits.
	places []space
	// protected is set where entrants must leave room for it.
	protected bool
}

// NewRace starts a race for the room that r has left.
func (r *Room) NewRace() *Race {
	race := &Race{room: r.Fork(), meanwhile: r.Fork()}
	clear(race.meanwhile.lifted)
	return race
}

// Add enters a pod that is already looking, unless it fits nowhere and so takes
// nobody's room. Later entrants leave room for a protected pod.
func (c *Race) Add(p *fleet.Pod, protected bool) {
	nodes, misfit := c.room.candidates(p)
	if misfit != nil && p.Unschedulable == "" {
		// Until the scheduler has refused it, it may take room that is only in doubt.
		nodes, _ = c.room.sift(c.room.schedulerFilter(p))
	}
	if len(nodes) > 0 {
		c.add(c.runner(p, nodes, protected))
	}
}

// Enter adds a pod that is about to be evicted, if that is safe. Otherwise it
// reports false, with a Misfit if the pod would not fit even alone.
func (c *Race) Enter(p *fleet.Pod) (bool, *Misfit) {
	nodes, misfit := c.room.candidates(p)
	if misfit != nil {
		return false, misfit
	}
	notYet := c.meanwhile.repulsion(p)
	entrant := c.runner(p, slices.DeleteFunc(nodes, func(n *fleet.Node) bool { return notYet(n) != nil }), true)
	largest := c.largest.Max(entrant.demand)
	endangered := func(r runner) bool {
		return c.entangled(p, r.pod) || c.entangled(r.pod, p) || r.protected && !r.outlasts(len(c.runners), largest)
	}
	if !entrant.outlasts(len(c.runners), c.largest) || slices.ContainsFunc(c.runners, endangered) {
		return false, nil
	}
	c.add(entrant)
	return true, nil
}

func (c *Race) runner(p *fleet.Pod, nodes []*fleet.Node, protected bool) runner {
	r := runner{pod: p, protected: protected}
	r.demand = p.NextRequests().Plus(slots(p, func(driver string) int { return len(volumeIDs(p, driver)) }))
	for _, n := range nodes {
		free := c.room.freeOn(n)
		for _, nominee := range c.room.nomineesOn(n, p) {
			free = free.minus(nominee.Requests)
		}
		free.Resources = free.Plus(slots(p, func(driver string) int {
			limit, limited := n.AttachLimits[driver]
			if !limited {
				return fleet.NoAttachLimit
			}
			// The pod fits, so any shortfall is of volumes that are there already.
			_, taken := c.room.slotsTaken(n, driver)
			return max(limit-taken, len(volumeIDs(p, driver)))
		}))
		r.places = append(r.places, free)
	}
	return r
}

// slots expresses a count for each of a pod's volume drivers as a resource.
func slots(p *fleet.Pod, count func(driver string) int) fleet.Resources {
	var slots fleet.Resources
	for _, v := range p.Volumes {
		if v.Driver == "" {
			continue
		}
		if slots.Other == nil {
			slots.Other = map[string]int64{}
		}
		slots.Other["slots of "+v.Driver] = int64(count(v.Driver))
	}
	return slots
}

func (c *Race) add(r runner) {
	c.runners = append(c.runners, r)
	c.largest = c.largest.Max(r.demand)
	c.room.Lift(r.pod)
}

// outlasts counts the rivals of that size that it would take to fill every node
// open to r. If there are fewer, one of those nodes stays free.
func (r runner) outlasts(rivals int, size fleet.Resources) bool {
	for _, free := range r.places {
		for ; free.pods > 0 && free.Lacks(r.demand) == ""; free = free.minus(size) {
			if rivals--; rivals < 0 {
				return true
			}
		}
	}
	return false
}

// entangled reports whether b's place can rule out nodes for a other than by
// taking their resources.
func (c *Race) entangled(a, b *fleet.Pod) bool {
	return clashingPort(a, b) != nil || contestedClaim(a, b) != "" ||
		c.room.anySelects(a, antiAffinityTerms(a), b) || c.room.anySelects(a, affinityTerms(a), b) ||
		slices.ContainsFunc(hardSpread(a), func(s corev1.TopologySpreadConstraint) bool { return c.room.spreadSelection(a, s)(b) })
}
