package kube

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/noderoll/noderoll/internal/fleet"
)

var builtInGroups = map[string]string{
	fleet.KindDeployment:  appsv1.GroupName,
	fleet.KindStatefulSet: appsv1.GroupName,
	fleet.KindReplicaSet:  appsv1.GroupName,
	fleet.KindDaemonSet:   appsv1.GroupName,
	fleet.KindJob:         batchv1.GroupName,
}

func ownerOf(o metav1.Object) fleet.Workload {
	ref := metav1.GetControllerOfNoCopy(o)
	if ref == nil {
		return fleet.Workload{}
	}
	owner := fleet.Workload{Kind: ref.Kind, Namespace: o.GetNamespace(), Name: ref.Name}
	// Custom resources reuse the names of built-in kinds, and behave otherwise.
	kind := schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind()
	if group, builtIn := builtInGroups[kind.Kind]; builtIn && group != kind.Group {
		owner.Kind = kind.String()
	}
	return owner
}

// controller is a workload that wants a number of replicas.
type controller struct {
	// requests are those of its pod template.
	requests fleet.Resources
	// deployment names the Deployment that owns a ReplicaSet, if one does.
	deployment string
	replicas   int32
	// exists keeps one that wants nothing from being the zero value, which is not stored.
	exists bool
}

func toController(o metav1.Object, replicas *int32) controller {
	if replicas == nil || o.GetDeletionTimestamp() != nil {
		return controller{exists: true}
	}
	return controller{exists: true, replicas: *replicas}
}

func fromDeployment(d *appsv1.Deployment) controller { return toController(d, d.Spec.Replicas) }

func fromStatefulSet(s *appsv1.StatefulSet) controller {
	c := toController(s, s.Spec.Replicas)
	c.requests = requestsOf(&corev1.Pod{Spec: s.Spec.Template.Spec})
	return c
}

func fromReplicaSet(s *appsv1.ReplicaSet) controller {
	c := toController(s, s.Spec.Replicas)
	c.requests = requestsOf(&corev1.Pod{Spec: s.Spec.Template.Spec})
	if owner := ownerOf(s); owner.Kind == fleet.KindDeployment {
		c.deployment, c.replicas = intern(owner.Name), 0 // The Deployment's count is the one that matters.
	}
	return c
}

// toDaemonSet returns nil for one that is being deleted, and so starts no pods.
func toDaemonSet(d *appsv1.DaemonSet) *fleet.DaemonSet {
	if d.DeletionTimestamp != nil {
		return nil
	}
	return &fleet.DaemonSet{
		Workload:    fleet.Workload{Kind: fleet.KindDaemonSet, Namespace: d.Namespace, Name: d.Name},
		Constraints: toConstraints(&d.Spec.Template.Spec),
	}
}

func toBudget(b *policyv1.PodDisruptionBudget) *fleet.Budget {
	selector, err := metav1.LabelSelectorAsSelector(b.Spec.Selector)
	if err != nil {
		// The Eviction API, too, takes a selector it cannot parse to match nothing.
		selector = labels.Nothing()
	}
	policy := b.Spec.UnhealthyPodEvictionPolicy
	return &fleet.Budget{
		Namespace:          b.Namespace,
		Name:               b.Name,
		Selector:           selector,
		Allowed:            int(b.Status.DisruptionsAllowed),
		Healthy:            int(b.Status.CurrentHealthy),
		Required:           int(b.Status.DesiredHealthy),
		Expected:           int(b.Status.ExpectedPods),
		Stale:              b.Status.ObservedGeneration < b.Generation,
		AlwaysEvictUnready: policy != nil && *policy == policyv1.AlwaysAllow,
		OperatorOwned:      len(b.OwnerReferences) > 0,
	}
}
