package kube

import (
	"reflect"
	"unique"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// siblings remembers the latest pod of each controller. Replicas are nearly alike, and
// their labels and constraints outweigh all else that is kept of them.
type siblings struct {
	latest map[fleet.Workload]podRecord
	// limit is the size at which controllers that have no pods left are forgotten.
	limit int
}

// admit converts and joins a pod, which then points at values that the cache already has.
func (c *caches) admit(p *corev1.Pod) podRecord {
	record := toPod(p)
	pod := record.Pod
	pod.Namespace, pod.Phase = intern(pod.Namespace), intern(pod.Phase)
	if node := c.nodes.get("", pod.Node); node != nil {
		pod.Node = (*node).Name
	}
	if sibling, found := c.siblings.latest[record.owner]; found {
		borrow(&record.owner, sibling.owner)
		borrow(&pod.Labels, sibling.Labels)
		borrow(&pod.NodeSelector, sibling.NodeSelector)
		borrow(&pod.Affinity, sibling.Affinity)
		borrow(&pod.Tolerations, sibling.Tolerations)
		borrow(&pod.Spread, sibling.Spread)
		borrow(&pod.HostPorts, sibling.HostPorts)
		borrow(&pod.EmptyDirs, sibling.EmptyDirs)
		borrow(&pod.Requests, sibling.Requests)
	}
	record = c.joinPod(record)
	c.siblings.remember(record, c.pods.values)
	return record
}

func borrow[T any](own *T, other T) {
	if reflect.DeepEqual(*own, other) {
		*own = other
	}
}

func (s *siblings) remember(record podRecord, live []podRecord) {
	if len(s.latest) >= s.limit {
		s.latest = map[fleet.Workload]podRecord{}
		for _, r := range live {
			s.latest[r.owner] = r
		}
		s.limit = 2*len(s.latest) + 1000
	}
	s.latest[record.owner] = record
}

// intern returns a copy of a common string that others are likely to hold too.
func intern[S ~string](s S) S { return unique.Make(s).Value() }
