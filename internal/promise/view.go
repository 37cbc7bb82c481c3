package promise

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// view is the model at one moment. Its look-ups return nil for what is not there.
type view struct{ *fleet.Snapshot }

func find[T any](list []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i]
	}
	return nil
}

func count[T any](list []T, match func(T) bool) int {
	n := 0
	for _, item := range list {
		if match(item) {
			n++
		}
	}
	return n
}

func (v view) group(name string) *fleet.Group {
	for i := range v.Groups {
		if v.Groups[i].Name == name {
			return &v.Groups[i]
		}
	}
	return nil
}

func (v view) instance(id string) (*fleet.Group, *fleet.Instance) {
	for i := range v.Groups {
		if instance := v.Groups[i].Instance(id); instance != nil {
			return &v.Groups[i], instance
		}
	}
	return nil, nil
}

// staying reports whether an instance is a member that is not on its way out.
func (v view) staying(id string) bool {
	_, instance := v.instance(id)
	return instance != nil && !instance.Lifecycle.Leaving()
}

// anyJoined reports whether the groups and the nodes are those of one cluster.
func (v view) anyJoined() bool {
	return slices.ContainsFunc(v.Nodes, func(n *fleet.Node) bool {
		g, _ := v.instance(n.InstanceID)
		return g != nil
	})
}

// adopted reports whether a machine other than the one that a Node names runs under its name.
func (v view) adopted(n *fleet.Node) bool {
	return slices.ContainsFunc(v.Groups, func(g fleet.Group) bool {
		return slices.ContainsFunc(g.Instances, func(i fleet.Instance) bool { return i.ID != n.InstanceID && nodeName(&i) == n.Name })
	})
}

func nodeName(i *fleet.Instance) string {
	name, _, _ := strings.Cut(i.Hostname, ".")
	return name
}

func (v view) nodeOf(instanceID string) *fleet.Node {
	return find(v.Nodes, func(n *fleet.Node) bool { return n.InstanceID == instanceID })
}

func (v view) node(ref fleet.NodeRef) *fleet.Node {
	return find(v.Nodes, func(n *fleet.Node) bool { return n.NodeRef == ref })
}

func (v view) nodeNamed(name string) *fleet.Node {
	return find(v.Nodes, func(n *fleet.Node) bool { return n.Name == name })
}

func (v view) pod(uid string) *fleet.Pod {
	return find(v.Pods, func(p *fleet.Pod) bool { return p.UID == uid })
}

func (v view) budgetsOf(p *fleet.Pod) []*fleet.Budget {
	return slices.DeleteFunc(slices.Clone(v.Budgets), func(b *fleet.Budget) bool { return !b.Covers(p) })
}

func finished(p *fleet.Pod) bool {
	return p.Phase == corev1.PodSucceeded || p.Phase == corev1.PodFailed
}

// occupants are the pods on a node but for DaemonSet, mirror and finished ones.
func (v view) occupants(n *fleet.Node) []*fleet.Pod {
	var pods []*fleet.Pod
	for _, p := range v.Pods {
		if n != nil && p.Node == n.Name && p.Owner.Kind != fleet.KindDaemonSet && !p.Mirror && !finished(p) {
			pods = append(pods, p)
		}
	}
	return pods
}

// runs reports whether an instance is one that the target would launch.
func runs(instance *fleet.Instance, target fleet.Target) bool {
	has := instance.Launch
	return slices.ContainsFunc(target, func(l fleet.Launch) bool {
		return l.Configuration == has.Configuration && l.TemplateID == has.TemplateID && l.Version == has.Version &&
			(l.InstanceType == "" || l.InstanceType == has.InstanceType) && (l.Image == "" || l.Image == has.Image)
	})
}

// excess is how many instances a group is about to end of its own choosing.
func excess(g *fleet.Group) int { return max(0, g.Active()-g.Desired) }

func lopsided(g *fleet.Group) bool {
	var sizes []int
	for _, zone := range g.Zones {
		sizes = append(sizes, count(g.Instances, func(i fleet.Instance) bool { return i.Zone == zone && i.Lifecycle.Active() }))
	}
	return slices.Max(sizes)-slices.Min(sizes) > 1
}
