package fleet

import (
	"fmt"
	"strings"
)

// Marks is a set of the changes that noderoll makes to a node.
type Marks uint8

// The marks.
const (
	// KeepFromScaleDown is cluster-autoscaler's scale-down-disabled annotation.
	KeepFromScaleDown Marks = 1 << iota
	// Steer is a PreferNoSchedule taint that sends moved pods to new nodes.
	Steer
	// Cordon is spec.unschedulable.
	Cordon
	// LeaveLoadBalancers is the exclude-from-external-load-balancers label.
	LeaveLoadBalancers
)

// How the marks are spelled on a Node.
const (
	ScaleDownAnnotation = "cluster-autoscaler.kubernetes.io/scale-down-disabled"
	SteerTaint          = "noderoll.io/outdated"
	LoadBalancerLabel   = "node.kubernetes.io/exclude-from-external-load-balancers"
	// OwnMarksAnnotation lists the marks that noderoll set. It changes in the
	// same write as the marks, so no crash can leave their owner in doubt.
	OwnMarksAnnotation = "noderoll.io/marks"
)

var markNames = [...]string{"scale-down-disabled", "steering-taint", "cordon", "load-balancer-exclusion"}

// Has reports whether m holds every mark of other.
func (m Marks) Has(other Marks) bool { return m&other == other }

// String lists the marks, separated by commas.
func (m Marks) String() string {
	var names []string
	for i, name := range markNames {
		if m.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// MarshalText implements encoding.TextMarshaler.
func (m Marks) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what String wrote. It keeps the marks that it knows even
// when it reports one that it does not.
func (m *Marks) UnmarshalText(text []byte) error {
	*m = 0
	var err error
	for name := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == ',' }) {
		known := false
		for i := range markNames {
			if markNames[i] == name {
				*m, known = *m|1<<i, true
			}
		}
		if !known {
			err = fmt.Errorf("unknown mark %q", name)
		}
	}
	return err
}

// Remark returns the marks a node carries, and those of them that are
// noderoll's, once noderoll wants exactly want. A mark that someone else set
// first is neither claimed nor removed.
func Remark(present, own, want Marks) (nextPresent, nextOwn Marks) {
	foreign := present &^ own
	return foreign | want, want &^ foreign
}
