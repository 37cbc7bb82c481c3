package fleet

import (
	"cmp"
	"slices"
)

// Index answers look-ups on a snapshot. Its lists are sorted by name, so that
// whatever is derived from it does not depend on the order of observation.
type Index struct {
	*Snapshot
	SortedNodes []*Node

	groups         map[string]*Group
	instances      map[string]*Instance
	nodeByInstance map[string]*Node
	nodeByName     map[string]*Node
	podByUID       map[string]*Pod
	podsByNode     map[string][]*Pod
	podsByOwner    map[Workload][]*Pod
	podsByNS       map[string][]*Pod
	budgetsByNS    map[string][]*Budget
	attachedTo     map[string][]Attachment
}

// NewIndex indexes a snapshot.
func NewIndex(s *Snapshot) *Index {
	x := &Index{
		Snapshot:       s,
		groups:         make(map[string]*Group, len(s.Groups)),
		instances:      make(map[string]*Instance, len(s.Nodes)),
		nodeByInstance: make(map[string]*Node, len(s.Nodes)),
		nodeByName:     make(map[string]*Node, len(s.Nodes)),
		podByUID:       make(map[string]*Pod, len(s.Pods)),
		podsByNode:     make(map[string][]*Pod, len(s.Nodes)),
		podsByOwner:    map[Workload][]*Pod{},
		podsByNS:       map[string][]*Pod{},
		budgetsByNS:    map[string][]*Budget{},
		attachedTo:     map[string][]Attachment{},
	}
	for i := range s.Groups {
		g := &s.Groups[i]
		x.groups[g.Name] = g
		for j := range g.Instances {
			x.instances[g.Instances[j].ID] = &g.Instances[j]
		}
	}
	x.SortedNodes = slices.SortedFunc(slices.Values(s.Nodes), func(a, b *Node) int { return cmp.Compare(a.Name, b.Name) })
	for _, n := range x.SortedNodes {
		x.nodeByName[n.Name] = n
		// A renamed kubelet leaves a dead Node behind; the live one counts.
		if earlier := x.nodeByInstance[n.InstanceID]; n.InstanceID != "" && (earlier == nil || !earlier.Ready) {
			x.nodeByInstance[n.InstanceID] = n
		}
	}
	for _, p := range slices.SortedFunc(slices.Values(s.Pods), comparePods) {
		x.podByUID[p.UID] = p
		x.podsByNode[p.Node] = append(x.podsByNode[p.Node], p)
		x.podsByOwner[p.Owner] = append(x.podsByOwner[p.Owner], p)
		x.podsByNS[p.Namespace] = append(x.podsByNS[p.Namespace], p)
	}
	for _, b := range slices.SortedFunc(slices.Values(s.Budgets), func(a, b *Budget) int { return cmp.Compare(a.Name, b.Name) }) {
		x.budgetsByNS[b.Namespace] = append(x.budgetsByNS[b.Namespace], b)
	}
	for _, a := range s.Attachments {
		x.attachedTo[a.Node] = append(x.attachedTo[a.Node], a)
	}
	return x
}

func comparePods(a, b *Pod) int {
	if a.Namespace != b.Namespace {
		return cmp.Compare(a.Namespace, b.Namespace)
	}
	return cmp.Compare(a.Name, b.Name)
}

// Group returns the group of that name, or nil.
func (x *Index) Group(name string) *Group { return x.groups[name] }

// Instance returns the member of any group with that id, or nil.
func (x *Index) Instance(id string) *Instance { return x.instances[id] }

// NodeOf returns an instance's node, or nil.
func (x *Index) NodeOf(instanceID string) *Node { return x.nodeByInstance[instanceID] }

// Node returns the node of that name, or nil.
func (x *Index) Node(name string) *Node { return x.nodeByName[name] }

// Pod returns the pod with that UID, or nil.
func (x *Index) Pod(uid string) *Pod { return x.podByUID[uid] }

// PodsOn returns the pods bound to a node, which may be nil.
func (x *Index) PodsOn(n *Node) []*Pod {
	if n == nil {
		return nil
	}
	return x.podsByNode[n.Name]
}

// Occupants returns the pods that keep a node from being empty.
func (x *Index) Occupants(n *Node) []*Pod {
	return slices.DeleteFunc(slices.Clone(x.PodsOn(n)), func(p *Pod) bool { return !p.Occupies() })
}

// AttachedTo returns a node's attachments, in no particular order.
func (x *Index) AttachedTo(n *Node) []Attachment { return x.attachedTo[n.Name] }

// Unbound returns the pods that have no node yet.
func (x *Index) Unbound() []*Pod { return x.podsByNode[""] }

// PodsOf returns a workload's pods.
func (x *Index) PodsOf(w Workload) []*Pod { return x.podsByOwner[w] }

// PodsIn returns a namespace's pods.
func (x *Index) PodsIn(namespace string) []*Pod { return x.podsByNS[namespace] }

// BudgetsOf returns the budgets that select a pod.
func (x *Index) BudgetsOf(p *Pod) []*Budget {
	var budgets []*Budget
	for _, b := range x.budgetsByNS[p.Namespace] {
		if b.Covers(p) {
			budgets = append(budgets, b)
		}
	}
	return budgets
}

// Wanted returns how many replicas a workload wants, which is none once it is
// deleted. It reports false for kinds whose controllers noderoll does not watch.
func (x *Index) Wanted(w Workload) (int, bool) {
	switch w.Kind {
	case KindDeployment, KindStatefulSet, KindReplicaSet:
		return x.Replicas[w], true
	}
	return 0, false
}

// Joined returns the ids of the groups' instances that have a Node. None at all
// suggests that AWS and Kubernetes are showing different clusters.
func (x *Index) Joined() []string {
	var ids []string
	for _, n := range x.SortedNodes {
		if x.instances[n.InstanceID] != nil {
			ids = append(ids, n.InstanceID)
		}
	}
	return ids
}

// Update makes x the index of another snapshot. That costs little where most pods are
// the same pointers at the same places as in the one before. Nothing that x has
// returned may be used afterwards.
func (x *Index) Update(s *Snapshot) { *x = *NewIndex(s) }
