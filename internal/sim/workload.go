package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Storage is the kind of volume that each pod of a StatefulSet claims.
type Storage int

// A volume is made where its pod first lands.
const (
	// ZonalVolume attaches to one node of its zone at a time.
	ZonalVolume Storage = iota + 1
	// LocalVolume never leaves its node.
	LocalVolume
)

const (
	appLabel  = "app"
	staticPod = "Node" // The kind that owns a mirror pod.
)

// Pods is a pod template. Every field has a default.
type Pods struct {
	CPU    int64 // millicores; 100
	Memory int64 // MiB; 128
	// Labels come on top of app=NAME.
	Labels map[string]string
	// On names the nodes of the first pods, in turn. Their successors are
	// scheduled like any other pod.
	On []string

	NodeSelector map[string]string
	// Tolerations defaults to TolerateAll for a DaemonSet.
	Tolerations []corev1.Toleration
	// OnePerNode is required anti-affinity by hostname.
	OnePerNode bool

	Storage Storage
	// EmptyDir names an emptyDir volume.
	EmptyDir     string
	DoNotDisrupt bool

	// Start and Stop replace the model's delays. A Stop of Forever is a finalizer
	// that never clears.
	Start, Stop time.Duration
	// RunsFor is when a Job's pod or a bare one succeeds; 0 is never.
	RunsFor  time.Duration
	Crashing bool
}

// TolerateAll tolerates every taint, the cordon's too.
func TolerateAll() []corev1.Toleration {
	return []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
}

type workload struct {
	// Workload has no Kind for a bare pod.
	fleet.Workload
	template    Pods
	labels      map[string]string
	constraints fleet.Constraints
	replicas    int
	deleted     bool
	pods        []*pod
	volumes     map[int]*volume
	created     int
	// founding is set while the pods that the scenario starts with are made.
	founding bool

	lowestReady, evictions int
	// displaced counts evicted and killed pods that have no successor yet.
	displaced int
}

// Deployment adds a Deployment, named namespace/name. Like those of every kind,
// its first pods are running at once, if they fit.
func (w *World) Deployment(name string, replicas int, pods Pods) {
	w.add(fleet.KindDeployment, name, replicas, pods)
}

// StatefulSet adds a StatefulSet. It reuses a pod's name once that pod is gone.
func (w *World) StatefulSet(name string, replicas int, pods Pods) {
	w.add(fleet.KindStatefulSet, name, replicas, pods)
}

// DaemonSet adds a DaemonSet.
func (w *World) DaemonSet(name string, pods Pods) {
	if pods.Tolerations == nil {
		pods.Tolerations = TolerateAll()
	}
	w.add(fleet.KindDaemonSet, name, 0, pods)
}

// Job adds a Job of one pod, which starts over if it is interrupted.
func (w *World) Job(name string, pods Pods) { w.add(fleet.KindJob, name, 1, pods) }

// BarePod adds a pod that nothing replaces.
func (w *World) BarePod(name string, pods Pods) { w.add("", name, 1, pods) }

// MirrorPod adds a static pod to a node.
func (w *World) MirrorPod(name, node string) { w.add(staticPod, name, 1, Pods{On: []string{node}}) }

func (w *World) add(kind, name string, replicas int, template Pods) {
	defer w.edit()()
	if _, err := w.workload(name); err == nil {
		panic("sim: there already is a workload named " + name)
	}
	namespace, name := splitName(name)
	template.CPU, template.Memory = cmp.Or(template.CPU, 100), cmp.Or(template.Memory, 128)
	template.Start, template.Stop = cmp.Or(template.Start, w.timing.PodStart), cmp.Or(template.Stop, w.timing.PodStop)
	owner := &workload{
		Workload: fleet.Workload{Kind: kind, Namespace: namespace, Name: name},
		template: template, replicas: replicas, volumes: map[int]*volume{}, founding: true,
		labels:      withEntries(map[string]string{appLabel: name}, template.Labels),
		constraints: fleet.Constraints{NodeSelector: template.NodeSelector, Tolerations: template.Tolerations},
	}
	if template.OnePerNode {
		owner.constraints.Affinity = onePerNode(name)
	}
	w.workloads = append(w.workloads, owner)
	w.reconcile()
	owner.founding, owner.lowestReady = false, countPods(owner.pods, (*pod).serving)
}

func onePerNode(app string) *corev1.Affinity {
	return &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
			LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{appLabel: app}},
			TopologyKey:   corev1.LabelHostname,
		}},
	}}
}

func splitName(full string) (namespace, name string) {
	namespace, name, found := strings.Cut(full, "/")
	if !found {
		panic("sim: " + full + " is not of the form namespace/name")
	}
	return namespace, name
}

func (w *World) workload(full string) (*workload, error) {
	namespace, name := splitName(full)
	for _, owner := range w.workloads {
		if owner.Namespace == namespace && owner.Name == name {
			return owner, nil
		}
	}
	return nil, fmt.Errorf("workload %s does not exist", full)
}

// live returns the pods that are not being deleted.
func (o *workload) live() []*pod {
	return slices.DeleteFunc(slices.Clone(o.pods), func(p *pod) bool { return p.deleting })
}
