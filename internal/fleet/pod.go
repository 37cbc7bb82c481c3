package fleet

import (
	"time"

	corev1 "k8s.io/api/core/v1"
)

// PodRef identifies a pod. StatefulSets reuse names, so evictions check the UID.
type PodRef struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	UID       string `json:"uid"`
}

// String is namespace/name.
func (r PodRef) String() string { return r.Namespace + "/" + r.Name }

// Workload is the controller behind a pod, with a ReplicaSet resolved to its
// Deployment. A bare pod has the zero Workload.
type Workload struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// The workload kinds that noderoll tells apart.
const (
	KindDeployment  = "Deployment"
	KindStatefulSet = "StatefulSet"
	KindReplicaSet  = "ReplicaSet"
	KindDaemonSet   = "DaemonSet"
	KindJob         = "Job"
)

// String is the kind and namespace/name.
func (w Workload) String() string { return w.Kind + " " + w.Namespace + "/" + w.Name }

// Pod is a Kubernetes pod, cut down to what a rollout needs.
type Pod struct {
	PodRef
	// Node is the name of the node it is bound to, if any.
	Node     string
	Labels   map[string]string
	Owner    Workload
	Phase    corev1.PodPhase
	Ready    bool
	Deleting bool
	Mirror   bool
	IP       string
	// DeleteBy is when the grace period of a pod that is Deleting ends.
	DeleteBy   time.Time
	Finalizers []string
	// Gated is set while scheduling gates keep it from the scheduler.
	Gated bool
	// Failing is why a container cannot run, such as CrashLoopBackOff or
	// ImagePullBackOff.
	Failing string
	// Unschedulable is the scheduler's message, if it found no node.
	Unschedulable string
	// DoNotDisrupt is the annotation by which the pod asks to be left to finish.
	DoNotDisrupt string
	// RunsOnce is set for a controlled pod whose restart policy is not Always: a
	// task of a workflow, a build or a batch job.
	RunsOnce bool

	Requests Resources
	Constraints
	Volumes   []Volume
	EmptyDirs []string
}

// Constraints are a pod's hard rules about where it may run.
type Constraints struct {
	NodeSelector map[string]string
	Affinity     *corev1.Affinity
	Tolerations  []corev1.Toleration
	Spread       []corev1.TopologySpreadConstraint
	// HostPorts holds only the ports that set hostPort.
	HostPorts []corev1.ContainerPort
}

// Volume is a persistent volume that a pod has claimed.
type Volume struct {
	Claim string
	// Name is the PersistentVolume's. It is empty while the claim is unbound or
	// cannot be found.
	Name string
	// Reach selects the nodes that can mount it; nil means all.
	Reach *corev1.NodeSelector
	// Local is set where the data lives on one node.
	Local bool
}

// Finished reports whether the pod has run to its end.
func (p *Pod) Finished() bool { return p.Phase == corev1.PodSucceeded || p.Phase == corev1.PodFailed }

// Occupies reports whether the pod keeps its node from being empty: it is
// neither a DaemonSet pod, a mirror pod nor finished.
func (p *Pod) Occupies() bool { return !p.Mirror && !p.Finished() && p.Owner.Kind != KindDaemonSet }

// Bare reports whether no controller would replace the pod.
func (p *Pod) Bare() bool { return p.Owner == Workload{} }

// RunsToEnd reports whether a drain waits for the pod instead of evicting it.
func (p *Pod) RunsToEnd() bool { return p.Owner.Kind == KindJob || p.RunsOnce || p.DoNotDisrupt != "" }

// Movable reports whether a drain evicts the pod for its controller to replace.
func (p *Pod) Movable() bool { return p.Occupies() && !p.Deleting && !p.Bare() && !p.RunsToEnd() }

// DaemonSet is a DaemonSet and the constraints of its pod template.
type DaemonSet struct {
	Workload
	Constraints
}
