package sim

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

const defaultGrace = 30 * time.Second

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
	Spread     Spread
	HostPort   int32

	Storage Storage
	// EmptyDir names an emptyDir volume.
	EmptyDir     string
	DoNotDisrupt bool

	// Start and Stop replace the model's delays. The grace period is long enough
	// for any Stop but Forever, which is a container that cannot be killed.
	Start, Stop time.Duration
	// Finalizer keeps a pod that has stopped from going, until ClearFinalizers.
	Finalizer string
	// RunsFor is when a Job's pod or a bare one succeeds; 0 is never.
	RunsFor  time.Duration
	Crashing bool
}

// TolerateAll tolerates every taint, the cordon's too.
func TolerateAll() []corev1.Toleration {
	return []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
}

// Storage is the kind of volume that each pod of a StatefulSet claims.
type Storage int

// A volume is made where its pod first lands.
const (
	// ZonalVolume attaches to one node of its zone at a time.
	ZonalVolume Storage = iota + 1
	// LocalVolume never leaves its node.
	LocalVolume
)

// Spread is a DoNotSchedule topology spread of a workload's own pods.
type Spread struct {
	// Over is the node label whose values are the domains. Empty is no spread.
	Over string
	// MaxSkew defaults to 1.
	MaxSkew int
	// HonorTaints is nodeTaintsPolicy: Honor. Without it a cordoned node is a domain.
	HonorTaints bool
}

func (s Spread) maxSkew() int { return cmp.Or(s.MaxSkew, 1) }

func (t *Pods) grace() time.Duration {
	if t.Stop == Forever {
		return defaultGrace
	}
	return max(defaultGrace, t.Stop)
}

// constraints spells the template's rules as the product reads them. The model's
// scheduler goes by the template instead.
func (t *Pods) constraints(app string) fleet.Constraints {
	c := fleet.Constraints{NodeSelector: t.NodeSelector, Tolerations: t.Tolerations}
	siblings := &metav1.LabelSelector{MatchLabels: map[string]string{appLabel: app}}
	if t.OnePerNode {
		c.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{LabelSelector: siblings, TopologyKey: corev1.LabelHostname}},
		}}
	}
	if t.Spread.Over != "" {
		c.Spread = []corev1.TopologySpreadConstraint{{
			TopologyKey: t.Spread.Over, MaxSkew: int32(t.Spread.maxSkew()), WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: siblings,
		}}
		if t.Spread.HonorTaints {
			c.Spread[0].NodeTaintsPolicy = new(corev1.NodeInclusionPolicyHonor)
		}
	}
	if t.HostPort != 0 {
		c.HostPorts = []corev1.ContainerPort{{HostPort: t.HostPort, ContainerPort: t.HostPort, Protocol: corev1.ProtocolTCP}}
	}
	return c
}
