package rollout_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// app is a workload in the making.
type app struct {
	name     string
	replicas int
	sim.Pods
}

// workloadKind adds one kind of workload. Most nodes should have none that blocks,
// so each kind has a weight.
type workloadKind struct {
	name   string
	weight int
	add    func(*simulation, app)
}

var workloadKinds = []workloadKind{
	{"a Deployment", 30, func(s *simulation, a app) { s.deploy(a) }},
	{"zonal volumes", 12, func(s *simulation, a app) { a.Storage = sim.ZonalVolume; s.stateful(a) }},
	{"a slow StatefulSet", 4, func(s *simulation, a app) { a.Start, a.Stop = s.seconds(10, 60), s.seconds(10, 90); s.stateful(a) }},
	{"one pod per node", 5, func(s *simulation, a app) { a.OnePerNode = true; s.deploy(s.fewerThanNodes(a)) }},
	{"a host port", 3, func(s *simulation, a app) { a.HostPort = 8080; s.deploy(s.fewerThanNodes(a)) }},
	{"a node selector", 4, func(s *simulation, a app) { a.NodeSelector = map[string]string{"group": "a"}; s.deploy(a) }},
	{"a spread", 6, func(s *simulation, a app) {
		a.Spread = sim.Spread{Over: oneOf(s, corev1.LabelTopologyZone, corev1.LabelHostname), MaxSkew: s.between(1, 2), HonorTaints: s.oneIn(2)}
		s.note("%+v", a.Spread)
		s.deploy(a)
	}},
	{"a Service", 6, func(s *simulation, a app) { s.deploy(a); s.Service(a.name, s.oneIn(3)) }},
	{"an emptyDir", 2, func(s *simulation, a app) { a.EmptyDir = "cache"; s.deploy(a) }},
	{"noderoll itself", 2, func(s *simulation, a app) {
		a.Labels = map[string]string{"app.kubernetes.io/name": "noderoll"}
		s.deploy(a)
	}},
	{"an operator's budget", 2, func(s *simulation, a app) {
		s.StatefulSet(a.name, a.replicas, a.Pods)
		s.Budget(a.name, sim.Budget{MaxUnavailable: 1, Operator: true})
	}},
	{"a webhook", 2, func(s *simulation, a app) { s.deploy(a); s.Webhook(a.name, oneOf(s, 1, 3, sim.Always)) }},
	{"a Job", 2, func(s *simulation, a app) { a.RunsFor = s.seconds(60, 900); s.Job(a.name, a.Pods) }},
	{"a CronJob", 1, func(s *simulation, a app) {
		a.CPU, a.RunsFor, a.DoNotDisrupt = 100, s.seconds(30, 100), true
		s.CronJob(a.name, s.seconds(120, 300), a.Pods)
	}},
	{"a mirror pod", 1, func(s *simulation, a app) {
		x := fleet.NewIndex(s.Snapshot())
		free := x.Node("a-1").Allocatable
		for _, pod := range x.PodsOn(x.Node("a-1")) {
			free = free.Minus(pod.Requests)
		}
		if free.MilliCPU >= 100 {
			s.MirrorPod(a.name, "a-1")
		}
	}},
	{"a pod that asks to stay", 1, func(s *simulation, a app) { a.DoNotDisrupt = true; s.Deployment(a.name, 1, a.Pods) }},
	{"a bare pod", 1, func(s *simulation, a app) { a.RunsFor = oneOf(s, 0, s.seconds(60, 400)); s.BarePod(a.name, a.Pods) }},
	{"a local volume", 1, func(s *simulation, a app) { a.Storage = sim.LocalVolume; s.StatefulSet(a.name, 1, a.Pods) }},
	{"a tight budget", 2, func(s *simulation, a app) {
		s.Deployment(a.name, a.replicas, a.Pods)
		s.Budget(a.name, sim.Budget{MinAvailable: a.replicas})
	}},
	{"two budgets", 1, func(s *simulation, a app) {
		s.Deployment(a.name, 1, a.Pods)
		s.Budget(a.name+"-one", sim.Budget{App: a.name[len("shop/"):], MaxUnavailable: 1})
		s.Budget(a.name, sim.Budget{MaxUnavailable: 1})
	}},
	{"crashing replicas", 1, func(s *simulation, a app) { a.Crashing = true; s.deploy(a) }},
	{"a toleration of the cordon", 1, func(s *simulation, a app) { a.Tolerations = sim.TolerateAll(); s.deploy(a) }},
	{"a pod that will not stop", 1, func(s *simulation, a app) { a.Stop = sim.Forever; s.Deployment(a.name, 1, a.Pods) }},
	{"a finalizer", 1, func(s *simulation, a app) { a.Finalizer = "example.com/keep"; s.StatefulSet(a.name, 1, a.Pods) }},
}

func (s *simulation) addWorkloads() {
	if !s.oneIn(4) {
		crashing := s.oneIn(15)
		s.note("a DaemonSet, crashing: %t", crashing)
		s.DaemonSet("kube-system/agent", sim.Pods{Crashing: crashing, Start: s.seconds(1, 30)})
	}
	nodes := len(s.Snapshot().Nodes)
	wanted := int64(nodes * oneOf(s, 500, 1500, 2500, 3000))
	for i, cpu := 0, int64(0); cpu < wanted && i < 6; i++ {
		a := app{name: fmt.Sprint("shop/app", i), replicas: s.between(1, min(4, nodes+1)), Pods: sim.Pods{CPU: int64(100 * s.between(2, 18))}}
		cpu += a.CPU * int64(a.replicas)
		kind := weighted(s, workloadKinds, func(k workloadKind) int { return k.weight })
		s.seen[kind.name] = true
		s.note("%s: %s, %d of %dm", a.name, kind.name, a.replicas, a.CPU)
		kind.add(s, a)
	}
	for _, pod := range s.Snapshot().Pods {
		s.note("%s is on %q", pod, pod.Node)
	}
}

func weighted[T any](s *simulation, options []T, weight func(T) int) T {
	total := 0
	for _, option := range options {
		total += weight(option)
	}
	roll, i := s.dice.IntN(total), 0
	for ; roll >= weight(options[i]); i++ {
		roll -= weight(options[i])
	}
	return options[i]
}

func (s *simulation) fewerThanNodes(a app) app {
	a.replicas = min(a.replicas, len(s.Snapshot().Nodes))
	return a
}

func (s *simulation) deploy(a app) {
	s.Deployment(a.name, a.replicas, a.Pods)
	s.guard(a)
}

func (s *simulation) stateful(a app) {
	s.StatefulSet(a.name, a.replicas, a.Pods)
	s.guard(a)
}

// guard gives half of the workloads a budget that lets a pod go.
func (s *simulation) guard(a app) {
	s.workloads = append(s.workloads, a.name)
	if s.oneIn(2) {
		budget := sim.Budget{MaxUnavailable: s.between(1, 2), AlwaysAllow: s.oneIn(4)}
		if s.oneIn(3) {
			budget.MinAvailable = a.replicas - 1
		}
		s.note("its budget is %+v", budget)
		s.Budget(a.name, budget)
	}
}
