package referee

import (
	"fmt"
	"time"
)

// Kind is a kind of foul, after the number of the promise that it breaks.
type Kind string

// The fouls.
const (
	Unapproved       Kind = "1 no approval"
	Unplanned        Kind = "1 not in the plan"
	NoReplacement    Kind = "2 no usable replacement"
	PodUnschedulable Kind = "2 pod unschedulable"
	PodDeleted       Kind = "3 pod deleted"
	BudgetBroken     Kind = "3 budget broken"
	TwoReplicasDown  Kind = "3 two replicas down"
	NotCordoned      Kind = "4 not cordoned"
	NotEmpty         Kind = "4 not empty"
	Harm             Kind = "4 harm in AWS"
	TooManyInFlight  Kind = "5 too many in flight"
	StartedAfterStop Kind = "6 started after a stop"
	LateCall         Kind = "6 call outlived the lease"
	SizeChanged      Kind = "7 size changed"
	SettingsChanged  Kind = "7 settings changed"
	MarkLeft         Kind = "7 mark left"
	MarkRemoved      Kind = "7 owner's mark removed"
	Repeated         Kind = "8 step repeated"
	StepLost         Kind = "8 step lost"
	Unaudited        Kind = "9 not audited"
)

// Foul is something that a rollout must not do.
type Foul struct {
	Kind   Kind
	Detail string
}

func (f Foul) String() string { return string(f.Kind) + ": " + f.Detail }

func foul(kind Kind, format string, args ...any) Foul {
	return Foul{kind, fmt.Sprintf(format, args...)}
}

// charge is a foul against promise 2, 3 or 4. It is dropped if the audit log turns
// out to hold an earlier override that accepts it.
type charge struct {
	Foul
	at        time.Time
	node, pod string
}
