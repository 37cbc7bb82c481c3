package rollout

import (
	"fmt"
	"strings"
	"time"
)

// Obstacle is what stands in the way, with the numbers and the way out.
type Obstacle struct {
	// Code names the kind of obstacle, such as tight_budget.
	Code string `json:"code"`
	// Subject is the thing concerned, such as "pod shop/cart-7d9f".
	Subject string `json:"subject"`
	// Cause is a clause without a full stop; Remedy is a whole sentence, or empty.
	Cause  string `json:"cause"`
	Remedy string `json:"remedy,omitempty"`
	// NeedsPerson is set for a blocker, also where a node in flight shows it as a wait.
	NeedsPerson bool `json:"needs_person,omitempty"`
	// Override is set where a person can have noderoll go on regardless.
	Override Offer `json:"override,omitzero"`
}

// Place is where in a rollout an obstacle stands. It is empty for the whole.
type Place struct {
	Group      string `json:"group,omitempty"`
	InstanceID string `json:"instance_id,omitempty"`
	Node       string `json:"node,omitempty"`
}

// Wait is an obstacle that is expected to end by itself.
type Wait struct {
	Obstacle
	Place
	Since time.Time `json:"since"`
	// Deadline is when noderoll stops waiting or, where it cannot, asks for a person.
	Deadline time.Time `json:"deadline,omitzero"`
	// Overdue is set once it has asked.
	Overdue bool `json:"overdue,omitempty"`
}

// Sentence is the wait as every page and client shows it.
func (w Wait) Sentence(now time.Time) string {
	return strings.TrimSpace(fmt.Sprintf("Waiting %s for %s: %s. %s", Brief(now.Sub(w.Since)), w.Subject, w.Cause, w.Remedy))
}

// Blocker is an obstacle that needs a person. A blocked node is not started.
type Blocker struct {
	Obstacle
	Place
	Since time.Time `json:"since"`
	// Deadline is when a running rollout gives up on the node.
	Deadline time.Time `json:"deadline,omitzero"`
}

// Sentence is the blocker as every page and client shows it.
func (b Blocker) Sentence() string {
	return strings.TrimSpace(fmt.Sprintf("Blocked by %s: %s. %s", b.Subject, b.Cause, b.Remedy))
}

func (o Obstacle) key() string { return o.Code + " " + o.Subject }

func (o Obstacle) clause() string { return o.Subject + ": " + o.Cause }

func (n *Node) place() Place { return Place{Group: n.Group, InstanceID: n.InstanceID, Node: n.Name} }
