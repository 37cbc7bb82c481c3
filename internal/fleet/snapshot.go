// Package fleet is noderoll's vocabulary: groups, instances, nodes, pods and
// the snapshot that holds them. It does no I/O.
package fleet

import "time"

// Snapshot is what was last observed of one cluster. Nothing writes to a
// snapshot, or to what it points at, once it is handed out.
type Snapshot struct {
	Cluster string
	Groups  []Group
	// GroupsReadAt is when the read of Groups began.
	GroupsReadAt time.Time
	// GroupsFresh is set when Groups was read for this very decision. Steps
	// that launch or end a machine insist on it.
	GroupsFresh bool
	// GroupsError is set when a later read failed. Such groups are good for taking
	// marks off nodes, and not for going on with a rollout.
	GroupsError string
	// Registrations are read only while a decision asks for them.
	Registrations Registrations
	// OwnAddresses are the IP addresses of noderoll's replicas and of its database.
	OwnAddresses []string
	Kube
}

// Kube is the Kubernetes half of a snapshot, in no particular order.
type Kube struct {
	Nodes       []*Node
	Pods        []*Pod
	Budgets     []*Budget
	DaemonSets  []*DaemonSet
	Services    []*Service
	Attachments []Attachment
	// Replicas is the wanted replica count of every Deployment, StatefulSet
	// and ReplicaSet that no Deployment owns.
	Replicas map[Workload]int
	// Namespaces holds the labels of each namespace.
	Namespaces map[string]map[string]string
}

// Attachment says that a persistent volume is attached to a node.
type Attachment struct {
	Volume string
	Node   string
	Driver string
}
