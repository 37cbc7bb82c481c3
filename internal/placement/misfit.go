package placement

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Misfit is a pod that fits nowhere.
type Misfit struct {
	Pod *fleet.Pod
	// objections counts the open nodes by the first reason each gave.
	objections map[string]int
	bySpread   bool
}

// BySpread reports whether the pod would fit, were it not that its topology
// spread counts nodes that take no pods, such as a drained one.
func (m *Misfit) BySpread() bool { return m.bySpread }

// Cause says what the pod needs and why each open node will not do.
func (m *Misfit) Cause() string {
	if len(m.objections) == 0 {
		return "no other node is ready and schedulable"
	}
	var parts []string
	for _, objection := range slices.Sorted(maps.Keys(m.objections)) {
		parts = append(parts, fmt.Sprintf("%d %s", m.objections[objection], objection))
	}
	return fmt.Sprintf("it requests %s and fits no other node (%s)", m.Pod.Requests, strings.Join(parts, ", "))
}

// Remedy says what a person can do about it.
func (m *Misfit) Remedy() string {
	if m.bySpread {
		return "Set nodeTaintsPolicy: Honor on the constraint, raise its maxSkew, or add a node where this one is."
	}
	return "Add a node that suits it, or free up room on one."
}
