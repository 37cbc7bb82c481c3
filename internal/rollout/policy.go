package rollout

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Policy is the pace, the deadlines and the approval rules of a rollout. It is part of the plan.
type Policy struct {
	// MaxSurge is how many of a group's nodes may be in flight after its canary.
	MaxSurge Amount `json:"max_surge"`
	// MaxInFlight limits the nodes in flight across the cluster.
	MaxInFlight int `json:"max_in_flight"`
	// JoinTimeout is how long a replacement may take to become usable.
	JoinTimeout Duration `json:"join_timeout"`
	// DrainTimeout is how long a node may wait for room, or drain with no progress.
	DrainTimeout Duration `json:"drain_timeout"`
	// ReadyTimeout is how long moved pods may take to become ready.
	ReadyTimeout Duration `json:"ready_timeout"`
	// BlockedTimeout is how long a blocked node keeps the rollout from ending.
	BlockedTimeout Duration `json:"blocked_timeout"`
	// DeregistrationDelay is how long load balancers take to let go of a node.
	DeregistrationDelay Duration `json:"deregistration_delay"`
	// KeepEmptyDirData makes a pod with an emptyDir volume a blocker.
	KeepEmptyDirData bool  `json:"keep_empty_dir_data,omitempty"`
	Approval         Rules `json:"approval,omitzero"`
	// Limit is how far an edit may raise the pace. A zero field allows no rise.
	Limit Pace `json:"limit,omitzero"`
}

// Pace is the part of a policy that an edit can set.
type Pace struct {
	MaxSurge    Amount `json:"max_surge,omitzero"`
	MaxInFlight int    `json:"max_in_flight,omitzero"`
}

func (p Policy) pace() Pace { return Pace{p.MaxSurge, p.MaxInFlight} }

// DefaultPolicy is the policy of a cluster that sets nothing.
func DefaultPolicy() Policy {
	return Policy{
		MaxSurge:       Amount{Value: 25, Percent: true},
		MaxInFlight:    50,
		JoinTimeout:    Duration(15 * time.Minute),
		DrainTimeout:   Duration(30 * time.Minute),
		ReadyTimeout:   Duration(10 * time.Minute),
		BlockedTimeout: Duration(30 * time.Minute),
		// This is AWS's own default for a target group.
		DeregistrationDelay: Duration(5 * time.Minute),
		Approval:            Rules{Approvers: 1, LapseAfter: Duration(24 * time.Hour)},
	}
}

// Amount is a number of nodes or a percentage of a group.
type Amount struct {
	Value   int
	Percent bool
}

// Of returns the amount for a group of that size, rounded up and at least 1.
func (a Amount) Of(size int) int {
	if a.Percent {
		return max(1, (size*a.Value+99)/100)
	}
	return max(1, a.Value)
}

// String is "3" or "25%".
func (a Amount) String() string {
	if a.Percent {
		return strconv.Itoa(a.Value) + "%"
	}
	return strconv.Itoa(a.Value)
}

// MarshalText implements encoding.TextMarshaler.
func (a Amount) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (a *Amount) UnmarshalText(text []byte) error {
	digits, percent := strings.CutSuffix(strings.TrimSpace(string(text)), "%")
	value, err := strconv.Atoi(strings.TrimSpace(digits))
	if err != nil || value < 1 || percent && value > 100 {
		return fmt.Errorf("%q is not a number of nodes or a percentage; use one like 3 or 25%%", text)
	}
	*a = Amount{Value: value, Percent: percent}
	return nil
}

// Duration is a positive time.Duration that is written as text, such as "15m".
type Duration time.Duration

// String is the duration in its two largest units at most.
func (d Duration) String() string { return Brief(time.Duration(d)) }

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(strings.TrimSpace(string(text)))
	if err != nil {
		return fmt.Errorf("%q is not a duration; use one like 90s, 15m or 1h30m", text)
	}
	if parsed <= 0 {
		return errors.New("a duration must be above zero; use one like 90s, 15m or 1h30m")
	}
	*d = Duration(parsed)
	return nil
}
