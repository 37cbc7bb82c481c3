package fleet

import "time"

// NodeEvent is a Kubernetes Event about an instance's node.
type NodeEvent struct {
	// Name is the Event's own. A second one of that name is not written.
	Name       string
	Node       string
	InstanceID string
	At         time.Time
	Warning    bool
	// Reason is one word in UpperCamelCase.
	Reason  string
	Message string
}
