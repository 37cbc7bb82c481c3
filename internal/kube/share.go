package kube

import (
	"reflect"
	"slices"
	"unique"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// commons finds equal values that the caches already hold. Replicas are nearly alike,
// and their labels and constraints would outweigh all else that is kept of them.
type commons struct {
	// siblings holds the latest pod of each controller. When it reaches limit, the
	// controllers that have no pods left are forgotten.
	siblings map[fleet.Workload]*fleet.Pod
	limit    int

	// These are often the same in different workloads too.
	selectors   recent[map[string]string]
	affinities  recent[*corev1.Affinity]
	tolerations recent[[]corev1.Toleration]
	amounts     recent[map[string]int64]
}

// admit converts and joins a pod.
func (c *caches) admit(p *corev1.Pod) podRecord {
	record := toPod(p)
	pod, owner := record.Pod, &record.owner
	pod.Namespace, pod.Phase = intern(pod.Namespace), intern(pod.Phase)
	owner.Kind, owner.Namespace, owner.Name = intern(owner.Kind), intern(owner.Namespace), intern(owner.Name)
	if node := c.nodes.get("", pod.Node); node != nil {
		pod.Node = (*node).Name
	}
	c.commons.share(pod, c.commons.siblings[*owner])
	record = c.joinPod(record)
	c.commons.remember(record, c.pods.values)
	return record
}

func (c *commons) share(pod, sibling *fleet.Pod) {
	if sibling == nil {
		sibling = &fleet.Pod{}
	}
	if !borrow(&pod.Labels, sibling.Labels) {
		pod.Labels = interned(pod.Labels)
	}
	borrow(&pod.Spread, sibling.Spread)
	borrow(&pod.HostPorts, sibling.HostPorts)
	borrow(&pod.EmptyDirs, sibling.EmptyDirs)
	c.selectors.lend(&pod.NodeSelector, sibling.NodeSelector)
	c.affinities.lend(&pod.Affinity, sibling.Affinity)
	c.tolerations.lend(&pod.Tolerations, sibling.Tolerations)
	c.amounts.lend(&pod.Requests.Other, sibling.Requests.Other)
}

func (c *commons) remember(record podRecord, live []podRecord) {
	if len(c.siblings) >= c.limit {
		c.siblings = map[fleet.Workload]*fleet.Pod{}
		for i := range live {
			c.siblings[live[i].owner] = live[i].Pod
		}
		c.limit = 2*len(c.siblings) + 1000
	}
	c.siblings[record.owner] = record.Pod
}

// shareRequests is for ReplicaSets, of which each Deployment keeps up to ten old ones.
func (c *commons) shareRequests(set controller) controller {
	c.amounts.lend(&set.requests.Other, nil)
	return set
}

// recent holds the last few distinct values, the latest first.
type recent[T any] []T

const mostRecent = 16

// lend replaces own with an equal value, the likeliest or a recent one, if there is one.
func (r *recent[T]) lend(own *T, likeliest T) {
	if borrow(own, likeliest) {
		return
	}
	leaving := slices.IndexFunc(*r, func(other T) bool { return borrow(own, other) })
	if leaving < 0 && len(*r) == mostRecent {
		leaving = mostRecent - 1
	}
	if leaving >= 0 {
		*r = slices.Delete(*r, leaving, leaving+1)
	}
	*r = slices.Insert(*r, 0, *own)
}

func borrow[T any](own *T, other T) bool {
	equal := reflect.DeepEqual(*own, other)
	if equal {
		*own = other
	}
	return equal
}

// intern returns a copy of a common string that others are likely to hold too.
func intern[S ~string](s S) S { return unique.Make(s).Value() }

func interned(labels map[string]string) map[string]string {
	if labels == nil {
		return nil
	}
	copied := make(map[string]string, len(labels))
	for key, value := range labels {
		copied[intern(key)] = intern(value)
	}
	return copied
}
