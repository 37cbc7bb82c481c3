package placement

import (
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// filter returns why a node will not do, or nil.
type filter func(*fleet.Node) *objection

func anyNode(*fleet.Node) *objection { return nil }

// all gives the first objection of its filters.
func all(filters ...filter) filter {
	return func(n *fleet.Node) *objection {
		for _, f := range filters {
			if o := f(n); o != nil {
				return o
			}
		}
		return nil
	}
}

// schedulerFilter applies the scheduler's rules. What can run out comes last, so
// that a node said to be short of something suits the pod otherwise.
func (r *Room) schedulerFilter(p *fleet.Pod) filter {
	return all(nodeFilter(p.Constraints), reachFilter(p), r.affinityFilter(p), r.spreadFilter(p), r.portFilter(p), r.attachFilter(p), r.spaceFilter(p))
}

// withNominees repeats the scheduler's rules as if the pods nominated for a node
// were already on it. Their priority is not observed, so all of them go first.
func (r *Room) withNominees(p *fleet.Pod) filter {
	return func(n *fleet.Node) *objection {
		nominees := r.nomineesOn(n, p)
		if len(nominees) == 0 {
			return nil
		}
		after := r.Fork()
		for _, nominee := range nominees {
			after.book(nominee, n)
		}
		return after.schedulerFilter(p)(n)
	}
}

func (r *Room) nomineesOn(n *fleet.Node, placing *fleet.Pod) []*fleet.Pod {
	return slices.DeleteFunc(slices.Clone(r.nominees[n.Name]), func(p *fleet.Pod) bool { return p.UID == placing.UID || r.lifted[p.UID] })
}

// candidates returns the open nodes on which the pod is sure to have room, or why
// there is none.
func (r *Room) candidates(p *fleet.Pod) ([]*fleet.Node, *Misfit) {
	if p.Doubt != "" {
		return nil, &Misfit{Pod: p, obstacle: "no node is known to take it: " + p.Doubt, remedy: doubtRemedy}
	}
	if misfit := r.volumeInUse(p); misfit != nil {
		return nil, misfit
	}
	sure := func(p *fleet.Pod) filter { return all(r.schedulerFilter(p), r.withNominees(p), r.driverFilter(p)) }
	nodes, objections := r.sift(sure(p))
	if len(nodes) > 0 {
		return nodes, nil
	}
	misfit := &Misfit{Pod: p, objections: objections}
	if len(hardSpread(p)) > 0 {
		nodes, _ = r.sift(sure(honouringTaints(p)))
		misfit.bySpread = len(nodes) > 0
	}
	return nil, misfit
}

func (r *Room) sift(f filter) (nodes []*fleet.Node, objections []*objection) {
	for _, n := range r.open {
		if o := f(n); o != nil {
			objections = append(objections, o)
		} else {
			nodes = append(nodes, n)
		}
	}
	return nodes, objections
}
