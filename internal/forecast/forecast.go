// Package forecast rehearses a rollout. It runs rollout.Decide against a model of
// the cluster that starts from a live snapshot, on a virtual clock, and reports what
// happened. It does no I/O.
package forecast

import (
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
)

// Forecast is what a rollout would do from a moment on if nobody stepped in. It is no
// part of the plan, and so of the digest. Its JSON is a stored format.
type Forecast struct {
	// At is when the cluster was as the rehearsal found it. Every Seconds counts from then.
	At time.Time `json:"at"`
	// State is the rollout's own at that time. One that waited or was paused is
	// rehearsed as if it went on at once.
	State rollout.State `json:"state"`
	// Error says why there was no rehearsal. Only At, State and Changes are then set.
	Error string `json:"error,omitempty"`
	// Outcome is succeeded, partial or aborted; or paused or superseded, with the reason in Trouble.
	Outcome rollout.State `json:"outcome"`
	Trouble string        `json:"trouble,omitempty"`
	// Duration runs to the last termination. Until runs to the outcome, which may wait
	// for blocked nodes and for instances to shut down.
	Duration Seconds `json:"duration_seconds"`
	Until    Seconds `json:"until_outcome_seconds"`
	// Replaced counts the terminations, and Evictions the pods moved.
	Replaced  int `json:"replaced"`
	Evictions int `json:"evictions"`
	// PeakExtra is the most instances that run beyond the groups' own sizes, leaving out
	// those that are shutting down. ExtraHours is their sum over time.
	PeakExtra  int     `json:"peak_extra_instances"`
	ExtraHours float64 `json:"extra_instance_hours"`
	// Timeline has each node that had yet to go, in the order in which they start.
	// Those that never start come last.
	Timeline []Turn `json:"timeline"`
	// Blockers are those of the nodes that end up held, such as a lack of room. They leave
	// out what the rollout had already: each scan keeps that current.
	Blockers []rollout.Blocker `json:"blockers"`
	// Changes are the scene's.
	Changes []Change `json:"changes"`
	// Timings has an entry for each group of the plan.
	Timings []GroupTimings `json:"timings"`
	// Caveats are whole sentences on what could not be foreseen in this cluster.
	Caveats []string `json:"caveats"`
}

// Turn is one node's part in a rehearsal.
type Turn struct {
	rollout.Place
	Zone   string `json:"zone"`
	Canary bool   `json:"canary,omitempty"`
	// Outcome is replaced, held, skipped, kept or gone, or the step at which a pause finds it.
	Outcome rollout.Step `json:"outcome"`
	// Started is false for a node that never starts; its times are then 0. Drain is End
	// for one that is never cordoned. End is its termination, or its return to service.
	Started   bool    `json:"started"`
	Start     Seconds `json:"start_seconds"`
	Drain     Seconds `json:"drain_seconds"`
	End       Seconds `json:"end_seconds"`
	Evictions int     `json:"evictions"`
}

// Seconds is a span of time, to a tenth of a second.
type Seconds float64

func secondsOf(d time.Duration) Seconds {
	return Seconds(d.Round(100*time.Millisecond).Milliseconds()) / 1000
}

// Duration converts s.
func (s Seconds) Duration() time.Duration {
	return time.Duration(float64(s) * float64(time.Second)).Round(time.Millisecond)
}

// TimeLeft is how much of Duration remains for a rollout that is now in that state.
// The clock runs only while the rollout does, and did when it was rehearsed.
func (f *Forecast) TimeLeft(state rollout.State, now time.Time) time.Duration {
	if state != rollout.Running || f.State != rollout.Running {
		return f.Duration.Duration()
	}
	return max(0, f.Duration.Duration()-max(0, now.Sub(f.At)))
}

// GroupTimings is how long the rehearsal let things take in one group.
type GroupTimings struct {
	Group   string   `json:"group"`
	Timings []Timing `json:"timings"`
}

// Timing is how long one phase takes.
type Timing struct {
	Phase   rollout.Phase `json:"phase"`
	Seconds Seconds       `json:"seconds"`
	// Samples is how many measurements that is the mean of. With none it is a default.
	Samples int `json:"samples"`
}
