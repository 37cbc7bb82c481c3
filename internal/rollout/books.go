package rollout

import (
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// books spare a decision from searching thousands of nodes and attempts for each
// question. They follow the rollout as the decision changes it.
type books struct {
	nodesOf map[string][]*Node
	// inFlight counts the cluster's nodes in flight, and inFlightOf each group's.
	inFlight   int
	inFlightOf map[string]int
	// movers include every node whose Moved has the workload.
	movers map[fleet.Workload][]*Node
	// cloudKeys include, by group, the key of every attempt at a call to AWS.
	cloudKeys map[string][]string
	// intents counts this decision's actions.
	intents map[Kind]int
}

func newBooks(r *Rollout) books {
	b := books{
		nodesOf: make(map[string][]*Node, len(r.Plan.Groups)), inFlightOf: map[string]int{},
		movers: map[fleet.Workload][]*Node{}, cloudKeys: map[string][]string{}, intents: map[Kind]int{},
	}
	for i := range r.Nodes {
		n := &r.Nodes[i]
		b.nodesOf[n.Group] = append(b.nodesOf[n.Group], n)
		if n.Step.InFlight() {
			b.inFlight++
			b.inFlightOf[n.Group]++
		}
		for j := range n.Moved {
			b.noteMover(n, n.Moved[j].Workload)
		}
	}
	for key, attempt := range r.Attempts {
		b.noteAttempt(key, &attempt.Action)
	}
	return b
}

func (b *books) noteStep(n *Node, next Step) {
	change := compareBools(next.InFlight(), n.Step.InFlight())
	b.inFlight += change
	b.inFlightOf[n.Group] += change
}

func (b *books) noteMover(n *Node, w fleet.Workload) { b.movers[w] = append(b.movers[w], n) }

func (b *books) noteAttempt(key string, a *Action) {
	if a.Kind.OnCloud() && !slices.Contains(b.cloudKeys[a.Group], key) {
		b.cloudKeys[a.Group] = append(b.cloudKeys[a.Group], key)
	}
}
