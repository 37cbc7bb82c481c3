package fleet

import corev1 "k8s.io/api/core/v1"

// Constraints are a pod's hard rules about where it may run.
type Constraints struct {
	NodeSelector map[string]string                 `json:"node_selector,omitempty"`
	Affinity     *corev1.Affinity                  `json:"affinity,omitempty"`
	Tolerations  []corev1.Toleration               `json:"tolerations,omitempty"`
	Spread       []corev1.TopologySpreadConstraint `json:"spread,omitempty"`
	// HostPorts holds only the ports that set hostPort.
	HostPorts []corev1.ContainerPort `json:"host_ports,omitempty"`
}

// AntiAffinityTerms returns the required ones.
func (c *Constraints) AntiAffinityTerms() []corev1.PodAffinityTerm {
	if c.Affinity == nil || c.Affinity.PodAntiAffinity == nil {
		return nil
	}
	return c.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
}

// Volume is a persistent volume that a pod uses.
type Volume struct {
	Claim string `json:"claim"`
	// Name is the PersistentVolume's. It is empty while the claim is unbound or
	// cannot be found.
	Name string `json:"name,omitempty"`
	// Reach selects the nodes on which the pod's successor can have it; nil means all.
	Reach *corev1.NodeSelector `json:"reach,omitempty"`
	// Local is set where the data lives on one node.
	Local bool `json:"local,omitempty"`
	// Driver is the CSI driver that attaches it, if one does.
	Driver string `json:"driver,omitempty"`
	// Exclusive is set where only one pod at a time may use it.
	Exclusive bool `json:"exclusive,omitempty"`
}

// Needs is all that decides where a pod's successor can go, in a form that can be
// stored for the time when the pod is gone and the successor is not there yet.
type Needs struct {
	Labels   map[string]string `json:"labels,omitempty"`
	Requests Resources         `json:"requests"`
	Constraints
	Volumes []Volume `json:"volumes,omitempty"`
}

// NextRequests is the most that the pod's successor will request. A resize in
// place does not outlive the pod, but whatever made it may make it again.
func (p *Pod) NextRequests() Resources { return p.Requests.Max(p.TemplateRequests) }

// Needs returns what the pod's successor will need.
func (p *Pod) Needs() Needs {
	return Needs{Labels: p.Labels, Requests: p.NextRequests(), Constraints: p.Constraints, Volumes: p.Volumes}
}

// Pod returns a pod that has these needs and no node.
func (n Needs) Pod(ref PodRef, owner Workload) *Pod {
	return &Pod{PodRef: ref, Owner: owner, Labels: n.Labels, Requests: n.Requests, Constraints: n.Constraints, Volumes: n.Volumes}
}
