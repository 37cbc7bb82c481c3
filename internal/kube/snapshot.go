package kube

import (
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// snapshot shares with the one before whatever has not changed. Cached values are
// replaced and never changed, and its lists are copies, so it stays as it is.
func (c *caches) snapshot() fleet.Kube {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.rejoinNodes()
	c.rejoinPods()
	k := &c.latest
	refresh(&k.Nodes, c.nodes)
	refresh(&k.Budgets, c.budgets)
	refresh(&k.DaemonSets, c.daemonSets)
	refresh(&k.Services, c.services)
	refresh(&k.Attachments, c.attachments)
	if c.pods.changed.some() {
		k.Pods = make([]*fleet.Pod, len(c.pods.values))
		for i := range k.Pods {
			k.Pods[i] = c.pods.values[i].Pod
		}
	}
	if c.deployments.changed.some() || c.statefulSets.changed.some() || c.replicaSets.changed.some() {
		k.Replicas = c.replicas()
	}
	if c.namespaces.changed.some() {
		k.Namespaces = make(map[string]map[string]string, len(c.namespaces.values))
		for i, labels := range c.namespaces.values {
			k.Namespaces[c.namespaces.names[i].Name] = labels
		}
	}
	for _, changed := range c.changes {
		*changed = changes{}
	}
	return *k
}

// refresh leaves no spare capacity, in which two readers' appends would meet.
func refresh[T any](list *[]T, m *mirror[T]) {
	if m.changed.some() {
		*list = slices.Clip(slices.Clone(m.values))
	}
}

func (c *caches) replicas() map[fleet.Workload]int {
	replicas := make(map[fleet.Workload]int, len(c.latest.Replicas))
	for kind, controllers := range map[string]*mirror[controller]{
		fleet.KindDeployment: c.deployments, fleet.KindStatefulSet: c.statefulSets, fleet.KindReplicaSet: c.replicaSets,
	} {
		for i := range controllers.values {
			if set, name := &controllers.values[i], &controllers.names[i]; set.deployment == "" {
				replicas[fleet.Workload{Kind: kind, Namespace: name.Namespace, Name: name.Name}] = int(set.replicas)
			}
		}
	}
	return replicas
}
