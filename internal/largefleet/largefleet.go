// Package largefleet makes the clusters that the benchmarks of scale use.
package largefleet

import (
	"fmt"
	"math/rand/v2"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Cluster is the name of every one of them.
const Cluster = "large"

const (
	groupSize   = 25
	podsPerNode = 30
	groupLabel  = "example.com/group"
	driver      = "ebs.csi.aws.com"
)

var (
	zones   = []string{"eu-west-1a", "eu-west-1b", "eu-west-1c"}
	daemons = []string{"cni", "kube-proxy", "logs"}
)

type builder struct {
	fleet.Snapshot
	dice *rand.Rand
}

// Snapshot is a cluster of so many outdated nodes, in groups of 25 over three zones.
// Each node has 30 pods, which request 69% of its CPU. For each hundred nodes, one is
// blocked by a bare pod, and one pod is pending that fits nowhere. The same size always
// gives the same cluster.
func Snapshot(nodes int, now time.Time) *fleet.Snapshot {
	b := &builder{dice: rand.New(rand.NewPCG(1, 1))}
	b.Snapshot = fleet.Snapshot{Cluster: Cluster, GroupsReadAt: now, GroupsFresh: true, Kube: fleet.Kube{Replicas: map[fleet.Workload]int{}}}
	for _, name := range daemons {
		b.DaemonSets = append(b.DaemonSets, &fleet.DaemonSet{
			Workload:    fleet.Workload{Kind: fleet.KindDaemonSet, Namespace: "kube-system", Name: name},
			Constraints: fleet.Constraints{Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists}}},
		})
	}
	for first := 0; first < nodes; first += groupSize {
		b.addWorkloads(b.addGroup(min(groupSize, nodes-first)))
	}
	// A cache holds them in no order.
	b.dice.Shuffle(len(b.Pods), func(i, j int) { b.Pods[i], b.Pods[j] = b.Pods[j], b.Pods[i] })
	return &b.Snapshot
}

func (b *builder) addGroup(size int) (name string, nodes []*fleet.Node) {
	name = fmt.Sprintf("pool-%03d", len(b.Groups))
	old := fleet.Launch{InstanceType: "m6i.4xlarge", TemplateID: fmt.Sprintf("lt-%017x", len(b.Groups)), TemplateName: name, Version: 1, Image: "ami-0a1b2c3d4e5f60001"}
	target := fleet.Launch{TemplateID: old.TemplateID, TemplateName: name, Version: 2, Alias: "$Latest", Image: "ami-0a1b2c3d4e5f60002"}
	g := fleet.Group{Name: name, Size: fleet.Size{Min: size, Max: size, Desired: size}, Zones: zones, Tags: map[string]string{}, Target: fleet.Target{target}}
	for i := range size {
		n := b.addNode(name, zones[i%len(zones)], old.InstanceType)
		nodes = append(nodes, n)
		g.Instances = append(g.Instances, fleet.Instance{
			ID: n.InstanceID, Zone: zones[i%len(zones)], Lifecycle: fleet.InService, Hostname: n.Name,
			LaunchedAt: b.GroupsReadAt.Add(-30 * 24 * time.Hour), Launch: old,
		})
	}
	b.Groups = append(b.Groups, g)
	return name, nodes
}

func (b *builder) addNode(group, zone, instanceType string) *fleet.Node {
	serial := len(b.Nodes)
	name := fmt.Sprintf("ip-10-0-%d-%d.eu-west-1.compute.internal", serial/250, serial%250)
	n := &fleet.Node{
		NodeRef: fleet.NodeRef{Name: name, UID: b.uid()}, InstanceID: fmt.Sprintf("i-%017x", serial+1), Ready: true,
		Allocatable: fleet.Resources{MilliCPU: 16000, Memory: 62 << 30}, MaxPods: 110, AttachLimits: map[string]int{driver: 25},
		Labels: map[string]string{
			corev1.LabelHostname: name, corev1.LabelTopologyZone: zone, corev1.LabelTopologyRegion: "eu-west-1",
			corev1.LabelInstanceTypeStable: instanceType, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64", groupLabel: group,
		},
	}
	b.Nodes = append(b.Nodes, n)
	for _, ds := range b.DaemonSets {
		pod := b.addPod(ds.Workload, fmt.Sprintf("%s-%05x", ds.Name, serial), n)
		pod.Requests.MilliCPU, pod.Constraints = 100, ds.Constraints
	}
	return n
}

func (b *builder) uid() string {
	high, low := b.dice.Uint64(), b.dice.Uint64()
	return fmt.Sprintf("%08x-%04x-%04x-%04x-%012x", high>>32, high>>16&0xffff, high&0xffff, low>>48, low&(1<<48-1))
}
