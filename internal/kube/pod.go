package kube

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// podRecord is a pod, and what it takes to look up its owner and claims again.
type podRecord struct {
	*fleet.Pod
	// owner and doubt are what the pod itself says.
	owner  fleet.Workload
	doubt  string
	mounts []mount
	// changed is set once the spec is no longer the one it was created with.
	changed bool
	// pleaEnds is when DoNotDisrupt lapses, if it does.
	pleaEnds time.Time
}

func toPod(p *corev1.Pod) podRecord {
	_, mirror := p.Annotations[corev1.MirrorPodAnnotationKey]
	record := podRecord{Pod: &fleet.Pod{
		PodRef:      fleet.PodRef{Namespace: p.Namespace, Name: p.Name, UID: string(p.UID)},
		Node:        p.Spec.NodeName,
		Labels:      p.Labels,
		Owner:       ownerOf(p),
		Phase:       p.Status.Phase,
		Deleting:    p.DeletionTimestamp != nil,
		Mirror:      mirror,
		IP:          p.Status.PodIP,
		Finalizers:  p.Finalizers,
		Gated:       len(p.Spec.SchedulingGates) > 0,
		Failing:     failing(&p.Status),
		Nominated:   p.Status.NominatedNodeName,
		Doubt:       doubtAbout(&p.Spec),
		Requests:    requestsOf(p),
		Constraints: toConstraints(&p.Spec),
	}, mounts: mountsOf(p), changed: p.Generation > 1}
	record.owner, record.doubt = record.Owner, record.Doubt
	record.DoNotDisrupt, record.pleaEnds = doNotDisrupt(p)
	if record.Deleting {
		// The API server has added the grace period to the timestamp.
		record.DeleteBy = p.DeletionTimestamp.UTC()
	}
	record.RunsOnce = !record.Bare() && (p.Spec.RestartPolicy == corev1.RestartPolicyNever || p.Spec.RestartPolicy == corev1.RestartPolicyOnFailure)
	for _, c := range p.Status.Conditions {
		switch {
		case c.Type == corev1.PodReady:
			if record.Ready = c.Status == corev1.ConditionTrue; !record.Ready {
				record.UnreadySince = c.LastTransitionTime.Time
			}
		case c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse && c.Reason == corev1.PodReasonUnschedulable:
			record.Unschedulable = cmp.Or(c.Message, c.Reason)
		}
	}
	for _, v := range p.Spec.Volumes {
		if v.EmptyDir != nil {
			record.EmptyDirs = append(record.EmptyDirs, v.Name)
		}
	}
	return record
}

// doubtAbout names what the scheduler checks of a pod and placement does not.
func doubtAbout(spec *corev1.PodSpec) string {
	if len(spec.ResourceClaims) > 0 {
		return "it has the resource claim " + spec.ResourceClaims[0].Name + ", and noderoll does not follow devices"
	}
	for _, v := range spec.Volumes {
		if v.ISCSI != nil || v.RBD != nil || v.GCEPersistentDisk != nil {
			return "its volume " + v.Name + " is a kind of disk that noderoll does not follow"
		}
	}
	return ""
}

func toConstraints(spec *corev1.PodSpec) fleet.Constraints {
	c := fleet.Constraints{
		NodeSelector: spec.NodeSelector,
		Affinity:     required(spec.Affinity),
		Tolerations:  spec.Tolerations,
	}
	for _, spread := range spec.TopologySpreadConstraints {
		if spread.WhenUnsatisfiable != corev1.ScheduleAnyway {
			c.Spread = append(c.Spread, spread)
		}
	}
	// Of the init containers, only sidecars go on holding their ports.
	sidecars := slices.DeleteFunc(slices.Clone(spec.InitContainers), func(c corev1.Container) bool {
		return c.RestartPolicy == nil || *c.RestartPolicy != corev1.ContainerRestartPolicyAlways
	})
	for _, container := range slices.Concat(sidecars, spec.Containers) {
		for _, port := range container.Ports {
			if port.HostPort != 0 {
				c.HostPorts = append(c.HostPorts, port)
			}
		}
	}
	return c
}

// required leaves out preferences, which keep no pod off a node.
func required(a *corev1.Affinity) *corev1.Affinity {
	if a == nil {
		return nil
	}
	var hard corev1.Affinity
	if rules := a.NodeAffinity; rules != nil && rules.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		hard.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: rules.RequiredDuringSchedulingIgnoredDuringExecution}
	}
	if rules := a.PodAffinity; rules != nil && len(rules.RequiredDuringSchedulingIgnoredDuringExecution) > 0 {
		hard.PodAffinity = &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: rules.RequiredDuringSchedulingIgnoredDuringExecution}
	}
	if rules := a.PodAntiAffinity; rules != nil && len(rules.RequiredDuringSchedulingIgnoredDuringExecution) > 0 {
		hard.PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: rules.RequiredDuringSchedulingIgnoredDuringExecution}
	}
	if hard == (corev1.Affinity{}) {
		return nil
	}
	return &hard
}

func failing(status *corev1.PodStatus) string {
	for _, c := range slices.Concat(status.InitContainerStatuses, status.ContainerStatuses) {
		if w := c.State.Waiting; w != nil && !slices.Contains([]string{"", "ContainerCreating", "PodInitializing"}, w.Reason) {
			return w.Reason
		}
	}
	return ""
}

// doNotDisrupt returns the annotation by which a pod asks to be left alone. Karpenter's
// may be a duration, which counts from the pod's start.
func doNotDisrupt(p *corev1.Pod) (plea string, ends time.Time) {
	const karpenter, autoscaler = "karpenter.sh/do-not-disrupt", "cluster-autoscaler.kubernetes.io/safe-to-evict"
	value := p.Annotations[karpenter]
	lasts, _ := time.ParseDuration(value) // Anything else gives 0.
	switch {
	case value == "true":
		return karpenter + "=true", ends
	case p.Annotations[autoscaler] == "false":
		return autoscaler + "=false", ends
	case lasts <= 0:
		return "", ends
	case p.Status.StartTime != nil:
		ends = p.Status.StartTime.Add(lasts)
	}
	return karpenter + "=" + value, ends
}
