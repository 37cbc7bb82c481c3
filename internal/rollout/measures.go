package rollout

import (
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Phase is a part of a node's replacement whose length noderoll does not decide.
type Phase string

// The phases.
const (
	// PhaseReplace runs from a node's start until a replacement is usable.
	PhaseReplace Phase = "replace"
	// PhasePodStop runs from a node's last eviction until it is empty.
	PhasePodStop Phase = "pod_stop"
	// PhasePodMove runs from an eviction until the workload has recovered.
	PhasePodMove Phase = "pod_move"
	// PhaseRelease runs from then until volumes and load balancers have let go.
	PhaseRelease Phase = "release"
	// PhaseShutdown runs from a termination until the instance has ended.
	PhaseShutdown Phase = "shutdown"
)

// Measures is how long things took in one group during one rollout.
type Measures struct {
	Phases map[Phase]Sample `json:"phases,omitempty"`
	// Slow are the workloads that took longest to move. They are not in PhasePodMove.
	Slow []SlowWorkload `json:"slow,omitempty"`
}

// Sample sums measurements.
type Sample struct {
	Total time.Duration `json:"total"`
	Count int           `json:"count"`
}

// SlowWorkload is how long one workload's pods took to move.
type SlowWorkload struct {
	fleet.Workload
	Sample
}
