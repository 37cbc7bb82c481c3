package largefleet

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/noderoll/noderoll/internal/fleet"
)

const appLabel = "app.kubernetes.io/name"

var usualTolerations = []corev1.Toleration{
	{Key: corev1.TaintNodeNotReady, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute},
	{Key: corev1.TaintNodeUnreachable, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute},
}

// addWorkloads fills a group's nodes with workloads that have a replica on a random
// node of each zone, as far as the zones' room goes. Those of every other group
// select it.
func (b *builder) addWorkloads(group string, nodes []*fleet.Node) {
	places := make([][]*fleet.Node, len(zones))
	for i, n := range nodes {
		for range podsPerNode - len(daemons) {
			places[i%len(zones)] = append(places[i%len(zones)], n)
		}
	}
	for _, inZone := range places {
		b.dice.Shuffle(len(inZone), func(i, j int) { inZone[i], inZone[j] = inZone[j], inZone[i] })
	}
	constraints := fleet.Constraints{Tolerations: usualTolerations}
	if len(b.Groups)%2 == 0 {
		constraints.NodeSelector = map[string]string{groupLabel: group}
	}
	for serial := range places[0] {
		var hosts []*fleet.Node
		for _, inZone := range places {
			hosts = append(hosts, inZone[min(serial, len(inZone)):min(serial+1, len(inZone))]...)
		}
		if serial == len(places[0])-1 && len(b.Groups)%4 == 0 {
			b.addPod(fleet.Workload{Namespace: group}, "debug", hosts[0]).Owner = fleet.Workload{}
			b.addPending(group)
		} else {
			b.addWorkload(group, serial, hosts, constraints)
		}
	}
}

// addWorkload gives a tenth of them each anti-affinity, a hard spread and zonal volumes.
// Half have a budget.
func (b *builder) addWorkload(namespace string, serial int, hosts []*fleet.Node, constraints fleet.Constraints) {
	w := fleet.Workload{Kind: fleet.KindDeployment, Namespace: namespace, Name: fmt.Sprintf("service-%03d", serial)}
	own := &metav1.LabelSelector{MatchLabels: map[string]string{appLabel: w.Name}}
	switch serial % 10 {
	case 0:
		constraints.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{LabelSelector: own, TopologyKey: corev1.LabelHostname}},
		}}
	case 1:
		constraints.Spread = []corev1.TopologySpreadConstraint{{
			MaxSkew: 1, TopologyKey: corev1.LabelTopologyZone, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: own,
		}}
	case 2:
		w.Kind = fleet.KindStatefulSet
	}
	podLabels := map[string]string{appLabel: w.Name, "app.kubernetes.io/part-of": namespace, "pod-template-hash": "7d9f8c6b5d"}
	for i, n := range hosts {
		pod := b.addPod(w, fmt.Sprintf("%s-%d", w.Name, i), n)
		pod.Labels, pod.Constraints = podLabels, constraints
		if w.Kind == fleet.KindStatefulSet {
			b.addVolume(pod, n)
		}
	}
	b.Replicas[w] = len(hosts)
	if serial%2 == 0 && len(hosts) > 1 {
		b.Budgets = append(b.Budgets, &fleet.Budget{
			Namespace: namespace, Name: w.Name, Selector: labels.SelectorFromValidatedSet(own.MatchLabels),
			Allowed: 1, Healthy: len(hosts), Required: len(hosts) - 1, Expected: len(hosts),
		})
	}
}

func (b *builder) addPod(owner fleet.Workload, name string, n *fleet.Node) *fleet.Pod {
	pod := &fleet.Pod{
		PodRef: fleet.PodRef{Namespace: owner.Namespace, Name: name, UID: b.uid()}, Node: n.Name, Owner: owner,
		Phase: corev1.PodRunning, Ready: true, Requests: fleet.Resources{MilliCPU: 400, Memory: 1 << 30},
	}
	b.Pods = append(b.Pods, pod)
	return pod
}

func (b *builder) addPending(namespace string) {
	pod := b.addPod(fleet.Workload{Kind: fleet.KindJob, Namespace: namespace, Name: "training"}, "training-0", &fleet.Node{})
	pod.Phase, pod.Ready, pod.Unschedulable = corev1.PodPending, false, "Insufficient nvidia.com/gpu"
	pod.Requests.Other = map[string]int64{"nvidia.com/gpu": 1}
}

func (b *builder) addVolume(pod *fleet.Pod, n *fleet.Node) {
	inZone := corev1.NodeSelectorRequirement{Key: corev1.LabelTopologyZone, Operator: corev1.NodeSelectorOpIn, Values: []string{n.Labels[corev1.LabelTopologyZone]}}
	v := fleet.Volume{
		Claim: "data-" + pod.Name, Name: "pvc-" + b.uid(), Driver: driver,
		Reach: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{inZone}}}},
	}
	pod.Volumes = []fleet.Volume{v}
	b.Attachments = append(b.Attachments, fleet.Attachment{Volume: v.Name, Node: n.Name, Driver: driver})
}
