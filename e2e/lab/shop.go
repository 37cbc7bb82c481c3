package lab

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/noderoll/noderoll/internal/sim"
)

// Apps names the shop's Deployments, their budgets and their pods' app label.
func Apps() []string { return []string{"web", "cart", "search"} }

// Shop is three Deployments of twelve pods, each pod asking for 520m of the six
// nodes' 24 CPUs. That is 78%, and leaves a node room for one more pod, so no
// node can be drained without a replacement.
func Shop() Fleet {
	var workloads []runtime.Object
	for i, app := range Apps() {
		deployment := Deployment(app, 12, "520m")
		if i == 0 {
			Spread(deployment, corev1.LabelTopologyZone)
		}
		workloads = append(workloads, deployment, Budget(app, app, 1))
	}
	return Fleet{
		// A group at its maximum, with a process that its owner suspended, has the most to lose.
		Workers: sim.Group{
			Min: 3, Desired: 6, Max: 6, Suspended: []string{"AlarmNotification"},
			Zones: []string{sim.ZoneA, sim.ZoneB, sim.ZoneC},
		},
		Workloads: workloads,
	}
}
