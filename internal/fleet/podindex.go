package fleet

import (
	"cmp"
	"slices"
)

// podIndex is the part of an Index that grows with pods.
type podIndex struct {
	podByUID    map[string]*Pod
	hosted      map[string]*hosted
	podsByOwner map[Workload][]*Pod
	namespaces  map[string]*namespace
	// repellers are by the namespace whose pods they may repel, which is "" for any.
	repellers   map[string][]*Pod
	autoscalers int
}

type hosted struct {
	pods []*Pod
	load Load
	// summed is false until load is worked out.
	summed bool
}

// Load is what a node's unfinished pods take of it.
type Load struct {
	Requests Resources
	Pods     int
	// Occupants counts those that keep it from being empty.
	Occupants int
}

func newPodIndex(s *Snapshot) podIndex {
	return podIndex{
		podByUID: make(map[string]*Pod, len(s.Pods)), hosted: make(map[string]*hosted, len(s.Nodes)),
		podsByOwner: make(map[Workload][]*Pod, len(s.Replicas)), namespaces: map[string]*namespace{}, repellers: map[string][]*Pod{},
	}
}

func comparePods(a, b *Pod) int {
	if a.Namespace != b.Namespace {
		return cmp.Compare(a.Namespace, b.Namespace)
	}
	return cmp.Compare(a.Name, b.Name)
}

func (x *podIndex) updatePods(gone, come []*Pod) {
	for _, p := range gone {
		x.removePod(p)
	}
	slices.SortFunc(come, comparePods)
	for _, p := range come {
		x.addPod(p)
	}
}

func (x *podIndex) addPod(p *Pod) {
	x.podByUID[p.UID] = p
	host := x.hosted[p.Node]
	if host == nil {
		host = &hosted{}
		x.hosted[p.Node] = host
	}
	host.pods, host.summed = insert(host.pods, p, comparePods), false
	x.podsByOwner[p.Owner] = insert(x.podsByOwner[p.Owner], p, comparePods)
	x.namespace(p.Namespace).addPod(p)
	if reach, repels := p.RepelsIn(); repels {
		x.repellers[reach] = insert(x.repellers[reach], p, comparePods)
	}
	if p.isAutoscaler() {
		x.autoscalers++
	}
}

func (x *podIndex) removePod(p *Pod) {
	delete(x.podByUID, p.UID)
	host := x.hosted[p.Node]
	if host.pods, host.summed = remove(host.pods, p, comparePods), false; len(host.pods) == 0 {
		delete(x.hosted, p.Node)
	}
	removeFrom(x.podsByOwner, p.Owner, p, comparePods)
	x.namespaces[p.Namespace].removePod(p)
	x.forgetIfEmpty(p.Namespace)
	if reach, repels := p.RepelsIn(); repels {
		removeFrom(x.repellers, reach, p, comparePods)
	}
	if p.isAutoscaler() {
		x.autoscalers--
	}
}

// Pod returns the pod with that UID, or nil.
func (x *podIndex) Pod(uid string) *Pod { return x.podByUID[uid] }

// PodsOn returns the pods bound to a node, which may be nil.
func (x *podIndex) PodsOn(n *Node) []*Pod {
	if n == nil {
		return nil
	}
	return x.podsAt(n.Name)
}

// Unbound returns the pods that have no node yet.
func (x *podIndex) Unbound() []*Pod { return x.podsAt("") }

func (x *podIndex) podsAt(node string) []*Pod {
	if host := x.hosted[node]; host != nil {
		return host.pods
	}
	return nil
}

// Occupants returns the pods that keep a node from being empty.
func (x *podIndex) Occupants(n *Node) []*Pod {
	return slices.DeleteFunc(slices.Clone(x.PodsOn(n)), func(p *Pod) bool { return !p.Occupies() })
}

// LoadOf sums the pods of a node, which may be nil.
func (x *podIndex) LoadOf(n *Node) Load {
	if n == nil {
		return Load{}
	}
	host := x.hosted[n.Name]
	if host == nil {
		return Load{}
	}
	if !host.summed {
		host.load, host.summed = sum(host.pods), true
	}
	return host.load
}

func sum(pods []*Pod) (load Load) {
	for _, p := range pods {
		if !p.Finished() {
			load.Requests = load.Requests.Plus(p.Requests)
			load.Pods++
		}
		if p.Occupies() {
			load.Occupants++
		}
	}
	return load
}

// PodsOf returns a workload's pods.
func (x *podIndex) PodsOf(w Workload) []*Pod { return x.podsByOwner[w] }

// Repellers returns the pods for which RepelsIn gives that namespace, or "".
func (x *podIndex) Repellers(namespace string) []*Pod { return x.repellers[namespace] }

// HasAutoscaler reports whether cluster-autoscaler runs in the cluster.
func (x *podIndex) HasAutoscaler() bool { return x.autoscalers > 0 }
