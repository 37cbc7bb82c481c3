package forecast

import (
	"fmt"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

// caveatsOf names the assumptions that this cluster makes the model rely on.
func caveatsOf(m *Model, r *rollout.Rollout) []string {
	tasks, operated, busy := 0, map[*fleet.Budget]bool{}, false
	for i := range r.Nodes {
		node := m.x.NodeOf(r.Nodes[i].InstanceID)
		if node == nil || r.Nodes[i].Step.Final() {
			continue
		}
		busy = busy || r.State.Open() && node.OwnMarks != 0
		for _, p := range m.x.Occupants(node) {
			if p.IsTask() {
				tasks++
			}
			for _, b := range m.x.BudgetsOf(p) {
				if b.OperatorOwned && b.Allowed == 0 {
					operated[b] = true
				}
			}
		}
	}
	caveats := []string{}
	if tasks > 0 {
		caveats = append(caveats, fmt.Sprintf("No time is counted for %s on the planned nodes. A node waits up to %s for a task to finish, and is then held.",
			rollout.Count(tasks, "running task"), r.Plan.Policy.DrainTimeout))
	}
	if len(operated) > 0 {
		caveats = append(caveats, fmt.Sprintf("Operators are expected to lift %s that now allow no disruption.", rollout.Count(len(operated), "budget")))
	}
	if busy {
		caveats = append(caveats, "Another rollout is at work on these nodes. The time that it takes to end is not counted.")
	}
	for _, g := range m.groups {
		caveats = append(caveats, g.caveats(m.base.Groups[g.at].Name)...)
		if g.unknownType != "" {
			caveats = append(caveats, fmt.Sprintf("Group %s now launches %s, which no node is yet. It is taken to be as large as the old nodes.",
				m.base.Groups[g.at].Name, g.unknownType))
		}
	}
	return caveats
}
