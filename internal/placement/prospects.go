package placement

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// prospect is a node and how much the scheduler would like it.
type prospect struct {
	node        *fleet.Node
	discouraged int
	freeCPU     int64
}

func (a prospect) compare(b prospect) int {
	if order := cmp.Or(cmp.Compare(a.discouraged, b.discouraged), cmp.Compare(b.freeCPU, a.freeCPU)); order != 0 {
		return order
	}
	return cmp.Compare(a.node.Name, b.node.Name)
}

// rank orders those of the nodes that were open at first, as they stood then and for a
// pod that tolerates nothing. Bookings can only make a node worse than that.
func (r *Room) rank(nodes []*fleet.Node, wanted func(discouraged int) bool) []prospect {
	var ranked []prospect
	for _, n := range nodes {
		if discouraged := discouragement(n, nil); wanted(discouraged) && r.wasOpen(n) {
			ranked = append(ranked, prospect{n, discouraged, n.Allocatable.MilliCPU - r.index.LoadOf(n).Requests.MilliCPU})
		}
	}
	slices.SortFunc(ranked, prospect.compare)
	return ranked
}

// tiers ranks the nodes on first use, the discouraged ones apart: few pods get that far.
func (r *Room) tiers(nodes []*fleet.Node) [2]func() []prospect {
	return [2]func() []prospect{
		sync.OnceValue(func() []prospect { return r.rank(nodes, func(discouraged int) bool { return discouraged == 0 }) }),
		sync.OnceValue(func() []prospect { return r.rank(nodes, func(discouraged int) bool { return discouraged > 0 }) }),
	}
}

// prospects yields, in rank's order, the real open nodes that may suit a pod.
func (r *Room) prospects(p *fleet.Pod) iter.Seq[prospect] {
	tiers, cpu := r.everyNode, p.NextRequests().MilliCPU
	if tightest, few := r.tightest(pinsOf(p)); few {
		key := tightest.key + "=" + strings.Join(tightest.values, ",")
		if _, known := r.pinned[key]; !known {
			r.pinned[key] = r.tiers(r.allowedBy(tightest))
		}
		tiers = r.pinned[key]
	}
	return func(yield func(prospect) bool) {
		for _, tier := range tiers {
			for _, c := range tier() {
				if cpu > 0 && c.freeCPU < cpu {
					break
				}
				if !r.shut(c.node) && !yield(c) {
					return
				}
			}
		}
	}
}

// favourite returns the node that the scheduler would choose of those that pass, or nil.
func (r *Room) favourite(p *fleet.Pod, f filter) *fleet.Node {
	var best prospect
	consider := func(n *fleet.Node) {
		c := prospect{n, discouragement(n, p.Tolerations), n.Allocatable.MilliCPU - r.index.LoadOf(n).Requests.MilliCPU - r.taken[n].MilliCPU}
		if (best.node == nil || c.compare(best) < 0) && f(n) == nil {
			best = c
		}
	}
	for n := range r.openImagined() {
		consider(n)
	}
	ranksAlike := !slices.ContainsFunc(p.Tolerations, func(t corev1.Toleration) bool {
		return t.Effect == "" || t.Effect == corev1.TaintEffectPreferNoSchedule
	})
	for c := range r.prospects(p) {
		if ranksAlike && best.node != nil && c.compare(best) > 0 {
			break
		}
		consider(c.node)
	}
	return best.node
}

// some returns up to limit open nodes that pass, the roomier ones by preference.
func (r *Room) some(p *fleet.Pod, f filter, limit int) []*fleet.Node {
	nodes := slices.DeleteFunc(slices.Collect(r.openImagined()), func(n *fleet.Node) bool { return f(n) != nil })
	for c := range r.prospects(p) {
		if len(nodes) >= limit {
			break
		}
		if f(c.node) == nil {
			nodes = append(nodes, c.node)
		}
	}
	return nodes
}
