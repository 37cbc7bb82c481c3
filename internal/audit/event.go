// Package audit defines the entries of the audit log.
package audit

import "time"

// Channel is the door through which an actor came.
type Channel string

// The channels.
const (
	Web    Channel = "web"
	API    Channel = "api"
	CLI    Channel = "cli"
	Worker Channel = "worker"
)

// Actor is who did something.
type Actor struct {
	// ID is stable and unique: issuer and subject for a person.
	ID      string  `json:"id"`
	Name    string  `json:"name"`
	Channel Channel `json:"channel"`
}

// System is noderoll acting by itself.
func System() Actor { return Actor{ID: "noderoll", Name: "noderoll", Channel: Worker} }

// Event is one decision or side effect.
type Event struct {
	// ID is assigned by the store. It rises in commit order within a cluster.
	ID      int64     `json:"id"`
	At      time.Time `json:"at"`
	Cluster string    `json:"cluster,omitempty"`
	// RolloutID is 0 for an event that belongs to no rollout.
	RolloutID int64 `json:"rollout_id,omitempty"`
	Actor     Actor `json:"actor"`
	// Action is a dotted name, such as rollout.approved or pod.evict.done.
	Action string `json:"action"`
	// Subject is the group, instance, node or pod concerned.
	Subject string `json:"subject,omitempty"`
	// Message says what happened and Reason why.
	Message string `json:"message"`
	Reason  string `json:"reason,omitempty"`
}
