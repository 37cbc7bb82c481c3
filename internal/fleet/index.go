package fleet

import (
	"cmp"
	"slices"
)

// Index answers look-ups on a snapshot. Its lists are sorted by name, so that
// whatever is derived from it does not depend on the order of observation. It is for
// one goroutine at a time.
type Index struct {
	*Snapshot
	SortedNodes []*Node

	groups          map[string]*Group
	members         map[string]member
	nodeByName      map[string]*Node
	nodesByInstance map[string][]*Node
	// nodesByLabel has the keys that have been asked for.
	nodesByLabel map[string]map[string][]*Node
	attachedTo   map[string][]Attachment
	podIndex
}

type member struct {
	instance *Instance
	group    *Group
}

// NewIndex indexes a snapshot.
func NewIndex(s *Snapshot) *Index {
	x := &Index{}
	x.Update(s)
	return x
}

// Update makes x the index of another snapshot. That costs little where most pods are
// the same pointers at the same places as in the one before. Nothing that x has
// returned may be used afterwards.
func (x *Index) Update(s *Snapshot) {
	x.Snapshot = cmp.Or(x.Snapshot, &Snapshot{})
	gone, come := changes(x.Pods, s.Pods)
	if x.groups == nil || 4*len(gone) > len(x.Pods) {
		*x = Index{
			Snapshot: &Snapshot{}, groups: map[string]*Group{}, members: make(map[string]member, len(s.Nodes)),
			nodeByName: make(map[string]*Node, len(s.Nodes)), nodesByInstance: make(map[string][]*Node, len(s.Nodes)),
			nodesByLabel: map[string]map[string][]*Node{}, attachedTo: map[string][]Attachment{}, podIndex: newPodIndex(s),
		}
		gone, come = changes(nil, s.Pods)
	}
	x.updatePods(gone, come)
	x.updateGroups(s.Groups)
	x.updateNodes(changes(x.Nodes, s.Nodes))
	x.updateBudgets(changes(x.Budgets, s.Budgets))
	x.updateAttachments(changes(x.Attachments, s.Attachments))
	x.Snapshot = s
}

func (x *Index) updateAttachments(gone, come []Attachment) {
	for _, a := range gone {
		i := slices.Index(x.attachedTo[a.Node], a)
		if x.attachedTo[a.Node] = slices.Delete(x.attachedTo[a.Node], i, i+1); len(x.attachedTo[a.Node]) == 0 {
			delete(x.attachedTo, a.Node)
		}
	}
	for _, a := range come {
		x.attachedTo[a.Node] = append(x.attachedTo[a.Node], a)
	}
}

func (x *Index) updateGroups(groups []Group) {
	clear(x.groups)
	clear(x.members)
	for i := range groups {
		g := &groups[i]
		x.groups[g.Name] = g
		for j := range g.Instances {
			x.members[g.Instances[j].ID] = member{&g.Instances[j], g}
		}
	}
}

func (x *Index) updateNodes(gone, come []*Node) {
	for _, n := range gone {
		x.SortedNodes = remove(x.SortedNodes, n, compareNodes)
		delete(x.nodeByName, n.Name)
		removeFrom(x.nodesByInstance, n.InstanceID, n, compareNodes)
		for key, byValue := range x.nodesByLabel {
			removeFrom(byValue, n.Labels[key], n, compareNodes)
		}
	}
	slices.SortFunc(come, compareNodes)
	for _, n := range come {
		x.SortedNodes = insert(x.SortedNodes, n, compareNodes)
		x.nodeByName[n.Name] = n
		if n.InstanceID != "" {
			x.nodesByInstance[n.InstanceID] = insert(x.nodesByInstance[n.InstanceID], n, compareNodes)
		}
		for key, byValue := range x.nodesByLabel {
			if value, ok := n.Labels[key]; ok {
				byValue[value] = insert(byValue[value], n, compareNodes)
			}
		}
	}
}

func compareNodes(a, b *Node) int { return cmp.Compare(a.Name, b.Name) }

// Group returns the group of that name, or nil.
func (x *Index) Group(name string) *Group { return x.groups[name] }

// Instance returns the member of any group with that id, or nil.
func (x *Index) Instance(id string) *Instance { return x.members[id].instance }

// GroupOf returns the group that an instance is in, or nil.
func (x *Index) GroupOf(instanceID string) *Group { return x.members[instanceID].group }

// NodeOf returns an instance's node, or nil.
func (x *Index) NodeOf(instanceID string) *Node {
	var node *Node
	// A renamed kubelet leaves a dead Node behind; the live one counts.
	for _, node = range x.nodesByInstance[instanceID] {
		if node.Ready {
			break
		}
	}
	return node
}

// Node returns the node of that name, or nil.
func (x *Index) Node(name string) *Node { return x.nodeByName[name] }

// NodesBy returns the nodes that have a label, by its value.
func (x *Index) NodesBy(key string) map[string][]*Node {
	if x.nodesByLabel[key] == nil {
		byValue := map[string][]*Node{}
		for _, n := range x.SortedNodes {
			if value, ok := n.Labels[key]; ok {
				byValue[value] = append(byValue[value], n)
			}
		}
		x.nodesByLabel[key] = byValue
	}
	return x.nodesByLabel[key]
}

// AttachedTo returns a node's attachments, in no particular order.
func (x *Index) AttachedTo(n *Node) []Attachment { return x.attachedTo[n.Name] }

// Wanted returns how many replicas a workload wants, which is none once it is
// deleted. It reports false for kinds whose controllers noderoll does not watch.
func (x *Index) Wanted(w Workload) (int, bool) {
	switch w.Kind {
	case KindDeployment, KindStatefulSet, KindReplicaSet:
		return x.Replicas[w], true
	}
	return 0, false
}

// AnyJoined reports whether any of the groups' instances has a Node. If none has, AWS
// and Kubernetes may be showing different clusters.
func (x *Index) AnyJoined() bool {
	return slices.ContainsFunc(x.SortedNodes, func(n *Node) bool { return x.Instance(n.InstanceID) != nil })
}

// Joined returns the ids of the groups' instances that have a Node.
func (x *Index) Joined() []string {
	var ids []string
	for _, n := range x.SortedNodes {
		if x.Instance(n.InstanceID) != nil {
			ids = append(ids, n.InstanceID)
		}
	}
	return ids
}
