package kube

import (
	"cmp"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// snapshot joins the caches. Cached values are replaced and never changed, so
// it may share them.
func (s *session) snapshot() fleet.Kube {
	k := fleet.Kube{
		Budgets:     slices.Collect(s.budgets.values()),
		DaemonSets:  slices.DeleteFunc(slices.Collect(s.daemonSets.values()), func(d *fleet.DaemonSet) bool { return d == nil }),
		Services:    slices.DeleteFunc(slices.Collect(s.services.values()), func(s *fleet.Service) bool { return s == nil }),
		Attachments: slices.DeleteFunc(slices.Collect(s.attachments.values()), func(a fleet.Attachment) bool { return a.Volume == "" }),
		Replicas:    map[fleet.Workload]int{},
		Namespaces:  s.namespaces.byName(),
	}
	pinned := s.pinnedVolumes()
	for n := range s.nodes.values() {
		joined := *n
		joined.LocalVolumes = pinned.on(n)
		if limits := s.csiNodes.get("", n.Name); limits != nil {
			joined.AttachLimits = limits.value
		}
		k.Nodes = append(k.Nodes, &joined)
	}
	for _, controllers := range []*mirror[controller]{s.deployments, s.statefulSets, s.replicaSets} {
		for c := range controllers.values() {
			if c.deployment == (fleet.Workload{}) {
				k.Replicas[c.Workload] = c.replicas
			}
		}
	}
	for record := range s.pods.values() {
		k.Pods = append(k.Pods, s.pod(record))
	}
	return k
}

func (s *session) pod(record podRecord) *fleet.Pod {
	pod := record.Pod
	if record.changed && pod.Node != "" {
		pod.TemplateRequests = s.templateRequests(pod.Owner)
	}
	if !record.pleaEnds.IsZero() && time.Now().After(record.pleaEnds) {
		pod.DoNotDisrupt = ""
	}
	pod.Owner = s.workload(pod.Owner)
	for _, m := range record.mounts {
		volume, doubt := s.volume(&pod, m)
		pod.Volumes, pod.Doubt = append(pod.Volumes, volume), cmp.Or(pod.Doubt, doubt)
	}
	return &pod
}

func (s *session) templateRequests(owner fleet.Workload) fleet.Resources {
	for _, controllers := range []*mirror[controller]{s.replicaSets, s.statefulSets} {
		if c := controllers.get(owner.Namespace, owner.Name); c != nil && c.value.Workload == owner {
			return c.value.requests
		}
	}
	return fleet.Resources{}
}

func (s *session) workload(owner fleet.Workload) fleet.Workload {
	if owner.Kind != fleet.KindReplicaSet {
		return owner
	}
	if set := s.replicaSets.get(owner.Namespace, owner.Name); set != nil && set.value.deployment != (fleet.Workload{}) {
		return set.value.deployment
	}
	return owner
}
