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
	runners         []*runner
}

// mostPlaces bounds the nodes that are looked at for one pod. With fewer, it only
// waits for its turn sooner.
const mostPlaces = 64

// NewRace starts a race for the room that r has left.
func (r *Room) NewRace() *Race {
	race := &Race{room: r.Fork(), meanwhile: r.Fork()}
	clear(race.meanwhile.lifted)
	return race
}

// Add enters a pod that is already looking, unless it fits nowhere and so takes
// nobody's room. Later entrants leave room for a protected pod.
func (c *Race) Add(p *fleet.Pod, protected bool) {
	var nodes []*fleet.Node
	if c.room.hopeless(p) == nil {
		nodes = c.room.some(p, c.room.sureFilter(p), mostPlaces)
	}
	if len(nodes) == 0 && p.Unschedulable == "" {
		// Until the scheduler has refused it, it may take room that is only in doubt.
		nodes = c.room.some(p, c.room.schedulerFilter(p), mostPlaces)
	}
	if len(nodes) == 0 && protected && p.Unschedulable == "" {
		// The node that it was evicted for may have been closed since, though not to the scheduler.
		suits := c.room.schedulerFilter(p)
		nodes = slices.DeleteFunc(slices.Clone(c.room.index.SortedNodes), func(n *fleet.Node) bool { return !n.Ready || n.Cordoned() || suits(n) != nil })
	}
	if len(nodes) > 0 {
		c.add(c.runner(p, nodes, protected))
	}
}

// Enter adds a pod that is about to be evicted, if that is safe. Otherwise it
// reports false, with a Misfit if the pod would not fit even alone.
func (c *Race) Enter(p *fleet.Pod) (bool, *Misfit) {
	if misfit := c.room.hopeless(p); misfit != nil {
		return false, misfit
	}
	sure := c.room.sureFilter(p)
	nodes := c.room.some(p, all(sure, c.meanwhile.repulsion(p)), mostPlaces)
	if len(nodes) == 0 && len(c.room.some(p, sure, 1)) == 0 {
		return false, c.room.misfit(p)
	}
	entrant := c.runner(p, nodes, true)
	endangered := func(r *runner) bool {
		return c.entangled(entrant, r.pod) || c.entangled(r, p) || r.protected && !apart(r.pins, entrant.pins) && !r.outlastsAlso(entrant.demand)
	}
	if !entrant.outlasts(entrant.rivals) || slices.ContainsFunc(c.runners, endangered) {
		return false, nil
	}
	c.add(entrant)
	return true, nil
}

func (c *Race) runner(p *fleet.Pod, nodes []*fleet.Node, protected bool) *runner {
	r := &runner{pod: p, protected: protected, pins: pinsOf(p), places: make([]space, 0, len(nodes))}
	r.particular = len(p.HostPorts)+len(p.Volumes)+len(p.Spread) > 0 || p.Affinity != nil
	for _, other := range c.runners {
		if !apart(r.pins, other.pins) {
			r.meet(other.demand)
		}
	}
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

func (c *Race) add(entrant *runner) {
	for _, r := range c.runners {
		if !apart(r.pins, entrant.pins) {
			r.meet(entrant.demand)
		}
	}
	c.runners = append(c.runners, entrant)
	c.room.Lift(entrant.pod)
}

// entangled reports whether b's place can rule out nodes for r other than by taking
// their resources.
func (c *Race) entangled(r *runner, b *fleet.Pod) bool {
	a := r.pod
	return r.particular && (clashingPort(a, b) != nil || contestedClaim(a, b) != "" ||
		c.room.anySelects(a, a.AntiAffinityTerms(), b) || c.room.anySelects(a, affinityTerms(a), b) ||
		a.Namespace == b.Namespace && slices.ContainsFunc(hardSpread(a), func(s corev1.TopologySpreadConstraint) bool { return c.room.spreadSelection(a, s)(b) }))
}
