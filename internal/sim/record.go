package sim

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Write is one of the product's attempts to change something.
type Write struct {
	At   time.Time
	Call Call
	// Subject is an instance id, a group, a node or a pod's namespace/name.
	Subject string
	// Detail is the process, size, pool settings or marks, or "decrement".
	Detail string
	// Applied says whether it took effect; Err is what the caller was told.
	Applied bool
	Err     error
}

func (w Write) String() string {
	text := strings.TrimSpace(fmt.Sprintf("%s %s %s", w.Call, w.Subject, w.Detail))
	if w.Err != nil {
		text += fmt.Sprintf(" (%v)", w.Err)
	}
	return text
}

// Writes returns the log of the given calls, or of all.
func (c *Cloud) Writes(calls ...Call) []Write {
	defer c.lock()()
	return slices.DeleteFunc(slices.Clone(c.writes), func(w Write) bool {
		return len(calls) > 0 && !slices.Contains(calls, w.Call)
	})
}

// HarmKind is a kind of damage.
type HarmKind string

// The kinds of harm.
const (
	// PodKilled is a pod that occupied an instance while that was terminated.
	PodKilled HarmKind = "pod killed"
	// EndedUndrained is an instance that its group chose to end while its node
	// was not both cordoned and empty.
	EndedUndrained HarmKind = "undrained instance ended by its group"
	// PodUnschedulable is the successor of an evicted or killed pod finding no
	// node, however briefly.
	PodUnschedulable HarmKind = "pod unschedulable"
	// BudgetBroken is a termination that left a budget short of healthy pods.
	BudgetBroken HarmKind = "budget broken"
	// VolumeStranded is a termination before a volume had detached.
	VolumeStranded HarmKind = "volume stranded"
	// ConnectionsCut is a termination, by the product or by a group's own choice,
	// of a node that a Balancer still sent connections to or let them finish on.
	ConnectionsCut HarmKind = "connections cut"
)

// Harm is damage that a careful rollout never causes. The pods that a scenario
// destroys with Kill are not counted.
type Harm struct {
	At      time.Time
	Kind    HarmKind
	Subject string
}

func (h Harm) String() string { return fmt.Sprintf("%s: %s", h.Kind, h.Subject) }

// Harms returns the harm done so far.
func (c *Cloud) Harms() []Harm {
	defer c.lock()()
	return slices.Clone(c.harms)
}

func (c *Cloud) harm(kind HarmKind, subject string) {
	c.harms = append(c.harms, Harm{c.now, kind, subject})
}

// LowestInService is the fewest InService members that a group has had.
func (c *Cloud) LowestInService(group string) int {
	defer c.lock()()
	return must(c.group(group)).lowestInService
}

// LowestHealthy is the fewest healthy members that any of a group's attached load
// balancers has had. With none attached, it is LowestInService.
func (c *Cloud) LowestHealthy(group string) int {
	defer c.lock()()
	return must(c.group(group)).lowestHealthy
}

func must[T any](found T, err error) T {
	if err != nil {
		panic("sim: " + err.Error())
	}
	return found
}
