// Package placement answers where pods would go. It does not bind the
// scheduler, so wherever it is unsure it says that there is no room.
package placement

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Room is an account of the free room on a cluster's open nodes. It and its forks
// are for one goroutine.
type Room struct {
	index  *fleet.Index
	closed func(*fleet.Node) bool
	// everyNode is the tiers of all nodes, and pinned those of the nodes that a pin allows.
	everyNode [2]func() []prospect
	pinned    map[string][2]func() []prospect
	// nominees are, by node, the pods that the scheduler is making room for.
	nominees  map[string][]*fleet.Pod
	selectors selectors

	// Forks share the fields above. They copy the maps below, and never write to
	// the slices in place.
	imagined []*fleet.Node
	removed  []*fleet.Node
	cordoned []*fleet.Node
	// repelling are those of booked that have required anti-affinity.
	booked, repelling []resident
	taken             map[*fleet.Node]space
	lifted            map[string]bool
}

type space struct {
	fleet.Resources
	pods int
}

func (s space) plus(requests fleet.Resources) space  { return space{s.Plus(requests), s.pods + 1} }
func (s space) minus(requests fleet.Resources) space { return space{s.Minus(requests), s.pods - 1} }

type resident struct {
	pod  *fleet.Pod
	node *fleet.Node
}

// NewRoom opens the account. Nodes that are unready, cordoned, being scaled down
// or closed by the caller offer no room. What closed says must not change.
func NewRoom(x *fleet.Index, closed func(*fleet.Node) bool) *Room {
	r := &Room{
		index: x, closed: closed, nominees: map[string][]*fleet.Pod{}, selectors: selectors{},
		taken: map[*fleet.Node]space{}, lifted: map[string]bool{},
	}
	r.everyNode, r.pinned = r.tiers(x.SortedNodes), map[string][2]func() []prospect{}
	for _, p := range x.Unbound() {
		if p.Nominated != "" && !p.Finished() {
			r.nominees[p.Nominated] = append(r.nominees[p.Nominated], p)
		}
	}
	return r
}

// Fork returns an account whose changes do not affect r.
func (r *Room) Fork() *Room {
	fork := *r
	fork.taken, fork.lifted = maps.Clone(r.taken), maps.Clone(r.lifted)
	fork.booked, fork.repelling = slices.Clip(r.booked), slices.Clip(r.repelling)
	return &fork
}

func (r *Room) wasOpen(n *fleet.Node) bool {
	return n.Ready && !n.Cordoned() && !n.BeingScaledDown() && !r.closed(n)
}

// shut reports whether a node has been supposed cordoned or removed.
func (r *Room) shut(n *fleet.Node) bool {
	return slices.Contains(r.cordoned, n) || slices.Contains(r.removed, n)
}

func (r *Room) isOpen(n *fleet.Node) bool {
	return !r.shut(n) && (slices.Contains(r.imagined, n) || r.wasOpen(n))
}

func (r *Room) openImagined() iter.Seq[*fleet.Node] { return only(r.isOpen, r.imagined) }

func only(wanted func(*fleet.Node) bool, lists ...[]*fleet.Node) iter.Seq[*fleet.Node] {
	return func(yield func(*fleet.Node) bool) {
		for _, nodes := range lists {
			for _, n := range nodes {
				if wanted(n) && !yield(n) {
					return
				}
			}
		}
	}
}

// Lift treats a pod as having left its node.
func (r *Room) Lift(p *fleet.Pod) { r.lifted[p.UID] = true }

// Place books room for a pod on the node that the scheduler would favour, or says why
// there is none.
func (r *Room) Place(p *fleet.Pod) (*fleet.Node, *Misfit) {
	if node := r.TryToPlace(p); node != nil {
		return node, nil
	}
	return nil, r.misfit(p)
}

// TryToPlace is Place without the explanation, which takes a look at every node.
func (r *Room) TryToPlace(p *fleet.Pod) *fleet.Node {
	if r.hopeless(p) != nil {
		return nil
	}
	node := r.favourite(p, r.sureFilter(p))
	if node != nil {
		r.book(p, node)
		r.Lift(p)
	}
	return node
}

// Fits reports whether Place would find a node.
func (r *Room) Fits(p *fleet.Pod) bool {
	return r.hopeless(p) == nil && len(r.some(p, r.sureFilter(p), 1)) > 0
}

func (r *Room) book(p *fleet.Pod, n *fleet.Node) {
	if p.Deleting {
		successor := *p
		successor.Deleting = false
		p = &successor
	}
	r.taken[n] = r.taken[n].plus(p.NextRequests())
	r.booked = append(r.booked, resident{p, n})
	if len(p.AntiAffinityTerms()) > 0 {
		r.repelling = append(r.repelling, resident{p, n})
	}
}

// PlaceAll books room for every pod that fits, and reports the first that does
// not.
func (r *Room) PlaceAll(pods []*fleet.Pod) *Misfit {
	left := HardestFirst(pods)
	// A pod with required affinity may fit once its partner has been placed.
	for {
		var first *Misfit
		before := len(left)
		left = slices.DeleteFunc(left, func(p *fleet.Pod) bool {
			placed := r.TryToPlace(p) != nil
			if !placed && first == nil {
				first = r.misfit(p)
			}
			return placed
		})
		if len(left) == 0 || len(left) == before {
			return first
		}
	}
}

// HardestFirst returns the pods with the most constrained and largest first, so
// that easy pods do not take the only room the others have.
func HardestFirst(pods []*fleet.Pod) []*fleet.Pod {
	return slices.SortedStableFunc(slices.Values(pods), func(a, b *fleet.Pod) int {
		return cmp.Or(
			cmp.Compare(constraintCount(b), constraintCount(a)),
			cmp.Compare(b.Requests.MilliCPU, a.Requests.MilliCPU),
			cmp.Compare(b.Requests.Memory, a.Requests.Memory))
	})
}

func constraintCount(p *fleet.Pod) int {
	count := len(p.Volumes) + len(p.HostPorts) + len(p.NodeSelector) + len(hardSpread(p)) + len(p.AntiAffinityTerms()) + len(affinityTerms(p))
	if p.Affinity != nil && p.Affinity.NodeAffinity != nil {
		count++
	}
	return count
}

// residents yields the pods that hold a node's resources, ports and volumes. One
// that is stopping holds them until it is gone.
func (r *Room) residents(n *fleet.Node) iter.Seq[*fleet.Pod] {
	return func(yield func(*fleet.Pod) bool) {
		for _, p := range r.index.PodsOn(n) {
			if !p.Finished() && !yield(p) {
				return
			}
		}
		for _, b := range r.booked {
			if b.node == n && !yield(b.pod) {
				return
			}
		}
	}
}

// neighbours yields the pods that match, out of those of pods that have not left
// their nodes, and of booked. It leaves out the one being placed.
func (r *Room) neighbours(pods []*fleet.Pod, booked []resident, placing *fleet.Pod, match func(*fleet.Pod) bool) iter.Seq[resident] {
	return func(yield func(resident) bool) {
		for _, p := range pods {
			if !match(p) || p.UID == placing.UID || p.Finished() || r.lifted[p.UID] {
				continue
			}
			if node := r.index.Node(p.Node); node != nil && !slices.Contains(r.removed, node) && !yield(resident{p, node}) {
				return
			}
		}
		for _, b := range booked {
			if match(b.pod) && b.pod.UID != placing.UID && !yield(b) {
				return
			}
		}
	}
}
