// Package placement answers where pods would go. It does not bind the
// scheduler, so wherever it is unsure it says that there is no room.
package placement

import (
	"cmp"
	"maps"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Room is an account of the free room on a cluster's open nodes.
type Room struct {
	index *fleet.Index
	used  map[*fleet.Node]space
	// repellers are the bound pods that have required anti-affinity.
	repellers []*fleet.Pod

	// Forks share the fields above and copy the ones below.
	nodes    []*fleet.Node
	open     []*fleet.Node
	removed  []*fleet.Node
	cordoned []*fleet.Node
	taken    map[*fleet.Node]space
	booked   []resident
	lifted   map[string]bool
}

type space struct {
	fleet.Resources
	pods int
}

type resident struct {
	pod  *fleet.Pod
	node *fleet.Node
}

// NewRoom opens the account. Nodes that are unready, cordoned, being scaled down
// or closed by the caller offer no room.
func NewRoom(x *fleet.Index, closed func(*fleet.Node) bool) *Room {
	r := &Room{index: x, nodes: x.SortedNodes, used: map[*fleet.Node]space{}, taken: map[*fleet.Node]space{}, lifted: map[string]bool{}}
	for _, n := range x.SortedNodes {
		var used space
		for _, p := range x.PodsOn(n) {
			if p.Finished() {
				continue
			}
			used = space{used.Plus(p.Requests), used.pods + 1}
			if len(antiAffinityTerms(p)) > 0 {
				r.repellers = append(r.repellers, p)
			}
		}
		if n.Ready && !n.Cordoned() && !n.BeingScaledDown() && !closed(n) {
			r.open = append(r.open, n)
			r.used[n] = used
		}
	}
	return r
}

// Fork returns an account whose changes do not affect r.
func (r *Room) Fork() *Room {
	fork := *r
	fork.taken, fork.booked, fork.lifted = maps.Clone(r.taken), slices.Clip(r.booked), maps.Clone(r.lifted)
	return &fork
}

// Close takes a node's room out of the account.
func (r *Room) Close(n *fleet.Node) {
	r.open = without(r.open, n)
}

// Lift treats a pod as having left its node.
func (r *Room) Lift(p *fleet.Pod) { r.lifted[p.UID] = true }

// Place books room for a pod on the node that the scheduler would favour.
func (r *Room) Place(p *fleet.Pod) (*fleet.Node, *Misfit) {
	nodes, misfit := r.candidates(p)
	if misfit != nil {
		return nil, misfit
	}
	node := slices.MinFunc(nodes, func(a, b *fleet.Node) int {
		return cmp.Or(
			cmp.Compare(discouragement(a, p), discouragement(b, p)),
			cmp.Compare(r.freeOn(b).MilliCPU, r.freeOn(a).MilliCPU))
	})
	r.book(p, node)
	r.Lift(p)
	return node, nil
}

func (r *Room) book(p *fleet.Pod, n *fleet.Node) {
	taken := r.taken[n]
	r.taken[n] = space{taken.Plus(p.Requests), taken.pods + 1}
	r.booked = append(r.booked, resident{p, n})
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
			_, misfit := r.Place(p)
			first = cmp.Or(first, misfit)
			return misfit == nil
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
	count := len(p.Volumes) + len(p.HostPorts) + len(p.NodeSelector) + len(hardSpread(p)) + len(antiAffinityTerms(p)) + len(affinityTerms(p))
	if p.Affinity != nil && p.Affinity.NodeAffinity != nil {
		count++
	}
	return count
}

func (r *Room) freeOn(n *fleet.Node) space {
	used, taken := r.used[n], r.taken[n]
	return space{n.Allocatable.Minus(used.Resources).Minus(taken.Resources), n.MaxPods - used.pods - taken.pods}
}

// candidates returns the open nodes that pass every filter, or why none does.
func (r *Room) candidates(p *fleet.Pod) ([]*fleet.Node, *Misfit) {
	nodes, misfit := r.sift(p)
	if misfit != nil && HasHardSpread(p) {
		_, still := r.sift(honouringTaints(p))
		misfit.bySpread = still == nil
	}
	return nodes, misfit
}

func (r *Room) sift(p *fleet.Pod) ([]*fleet.Node, *Misfit) {
	filters := []filter{nodeFilter(p.Constraints), volumeFilter(p), r.spaceFilter(p), r.portFilter(p), r.affinityFilter(p), r.spreadFilter(p)}
	var nodes []*fleet.Node
	objections := map[string]int{}
	for _, n := range r.open {
		if objection := firstObjection(filters, n); objection != "" {
			objections[objection]++
		} else {
			nodes = append(nodes, n)
		}
	}
	if len(nodes) == 0 {
		return nil, &Misfit{Pod: p, objections: objections}
	}
	return nodes, nil
}
