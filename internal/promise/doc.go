// Package promise checks noderoll's nine promises while it works on a model. It
// is for tests.
//
//	checker := promise.Watch(world, journal)
//	... // noderoll has checker as its cloud and its cluster
//	violations := checker.Check()
//
// Every call that goes through the checker is noderoll's, and is judged at the
// instant it is made. Whatever changes the model in another way is someone else.
// The evidence is the model's truth, the stored rollouts and the audit log. None of
// the product's logic is used: no placement, no drift, no Decide.
//
// Noderoll cannot know what others have just done, but it knows all that it has
// done itself. So a condition must hold either in truth, or in the lagging read
// that the model last gave it, once its own later writes are counted in.
package promise

import (
	"fmt"
	"time"
)

// Promise is one of the nine, or one of the further rules.
type Promise int

// The promises, in their order, and the further rules.
const (
	Approval Promise = iota + 1
	Readiness
	Budgets
	Emptiness
	Window
	Stop
	PutBack
	Crashes
	Audit

	// Deadlines is that every wait has one, and asks for a person once it is past.
	Deadlines
	// Extra is the limit on the instances that a group has beyond its owner's wish.
	Extra
	// Patience is that a pod which nothing would restart, or which asks to finish, stays,
	// and so does the data of a local volume.
	Patience
	// Release is that a node's volumes and connections get their time to let go.
	Release
	// Liveness is that, once faults stop, a rollout ends or names a true obstacle.
	Liveness
)

func (p Promise) String() string {
	if p <= Audit {
		return fmt.Sprintf("promise %d", int(p))
	}
	return [...]string{
		"the rule on deadlines", "the rule on extra instances", "the rule on pods that cannot move", "the rule on volumes and connections", "liveness",
	}[p-Deadlines]
}

// Violation is a broken promise.
type Violation struct {
	Promise Promise
	At      time.Time
	What    string
}

func (v Violation) String() string {
	return fmt.Sprintf("%s is broken at %s: %s", v.Promise, v.At.Format(time.TimeOnly), v.What)
}
