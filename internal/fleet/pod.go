package fleet

import (
	"strings"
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
	// UnreadySince is zero for a ready pod, and where that is not known.
	UnreadySince time.Time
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
	// TemplateRequests are those of its controller's template. They are set only
	// if the pod has been changed, as by a resize, since it was made from it.
	TemplateRequests Resources
	// Nominated is the node on which the scheduler is making room for it.
	Nominated string
	// Doubt says why a snapshot cannot show that such a pod would get a node.
	Doubt string
	Constraints
	Volumes   []Volume
	EmptyDirs []string
}

// Finished reports whether the pod has run to its end.
func (p *Pod) Finished() bool { return p.Phase == corev1.PodSucceeded || p.Phase == corev1.PodFailed }

// Occupies reports whether the pod keeps its node from being empty: it is
// neither a DaemonSet pod, a mirror pod nor finished.
func (p *Pod) Occupies() bool { return !p.Mirror && !p.Finished() && p.Owner.Kind != KindDaemonSet }

// Bare reports whether no controller would replace the pod.
func (p *Pod) Bare() bool { return p.Owner == Workload{} }

// IsTask reports whether the pod is meant to finish, and not to run for good.
func (p *Pod) IsTask() bool { return p.Owner.Kind == KindJob || p.RunsOnce }

// RunsToEnd reports whether a drain waits for the pod instead of evicting it.
func (p *Pod) RunsToEnd() bool { return p.IsTask() || p.DoNotDisrupt != "" }

// Movable reports whether a drain evicts the pod for its controller to replace.
func (p *Pod) Movable() bool { return p.Occupies() && !p.Deleting && !p.Bare() && !p.RunsToEnd() }

// RepelsIn reports whether the pod has required anti-affinity, and gives the one
// namespace that this can concern, or "" if there may be others.
func (p *Pod) RepelsIn() (namespace string, repels bool) {
	terms := p.AntiAffinityTerms()
	for i := range terms {
		if len(terms[i].Namespaces) > 0 || terms[i].NamespaceSelector != nil {
			return "", true
		}
	}
	return p.Namespace, len(terms) > 0
}

func (p *Pod) isAutoscaler() bool {
	return !p.Finished() && strings.Contains(p.Name, "cluster-autoscaler")
}

// DaemonSet is a DaemonSet and the constraints of its pod template.
type DaemonSet struct {
	Workload
	Constraints
}
