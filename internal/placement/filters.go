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
	if len(r.nominees) == 0 {
		return anyNode
	}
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

// sureFilter passes the nodes on which the pod is sure to have room.
func (r *Room) sureFilter(p *fleet.Pod) filter {
	return all(r.schedulerFilter(p), r.withNominees(p), r.driverFilter(p))
}

// hopeless says why no node at all would do, or returns nil.
func (r *Room) hopeless(p *fleet.Pod) *Misfit {
	if p.Doubt != "" {
		return &Misfit{Pod: p, obstacle: "no node is known to take it: " + p.Doubt, remedy: doubtRemedy}
	}
	return r.volumeInUse(p)
}

// misfit explains a pod that does not fit.
func (r *Room) misfit(p *fleet.Pod) *Misfit {
	if misfit := r.hopeless(p); misfit != nil {
		return misfit
	}
	misfit, sure := &Misfit{Pod: p}, r.sureFilter(p)
	for n := range only(r.isOpen, r.index.SortedNodes, r.imagined) {
		misfit.objections = append(misfit.objections, sure(n))
	}
	misfit.bySpread = len(hardSpread(p)) > 0 && len(r.some(p, r.sureFilter(honouringTaints(p)), 1)) > 0
	return misfit
}
