package kube

import (
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// snapshot joins the caches. Cached values are replaced and never changed, so
// it may share them.
func (s *session) snapshot() fleet.Kube {
	k := fleet.Kube{
		Nodes:       slices.Collect(s.nodes.values()),
		Budgets:     slices.Collect(s.budgets.values()),
		DaemonSets:  slices.DeleteFunc(slices.Collect(s.daemonSets.values()), func(d *fleet.DaemonSet) bool { return d == nil }),
		Services:    slices.DeleteFunc(slices.Collect(s.services.values()), func(s *fleet.Service) bool { return s == nil }),
		Attachments: slices.DeleteFunc(slices.Collect(s.attachments.values()), func(a fleet.Attachment) bool { return a.Volume == "" }),
		Replicas:    map[fleet.Workload]int{},
	}
	for _, controllers := range []*mirror[controller]{s.deployments, s.statefulSets, s.replicaSets} {
		for c := range controllers.values() {
			if c.deployment == (fleet.Workload{}) {
				k.Replicas[c.Workload] = c.replicas
			}
		}
	}
	for record := range s.pods.values() {
		pod := record.Pod
		pod.Owner = s.workload(pod.Owner)
		for _, c := range record.claims {
			pod.Volumes = append(pod.Volumes, s.volume(pod.Namespace, c))
		}
		k.Pods = append(k.Pods, &pod)
	}
	return k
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

func (s *session) volume(namespace string, c claim) fleet.Volume {
	var volume fleet.Volume
	if bound := s.claims.get(namespace, c.name); bound != nil {
		if found := s.volumes.get("", bound.value); found != nil {
			volume = found.value
		}
	}
	if c.ephemeral {
		// It goes with the pod, so it does not tie the next pod to any place.
		volume.Reach, volume.Local = nil, false
	}
	volume.Claim = c.name
	return volume
}
