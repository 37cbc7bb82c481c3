package scheduler_test

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var requestFeatures = []feature{
	{name: "CPU", build: oneCPU(func(p *corev1.PodSpec) {
		p.Containers = []corev1.Container{container("main", "cpu", "600m"), container("second", "cpu", "400m")}
	})},
	{name: "init containers", build: oneCPU(func(p *corev1.PodSpec) {
		p.Containers[0] = container("main", "cpu", "300m")
		p.InitContainers = []corev1.Container{container("first", "cpu", "1"), container("second", "cpu", "500m")}
	})},
	{name: "sidecars", build: oneCPU(func(p *corev1.PodSpec) {
		p.Containers[0] = container("main", "cpu", "400m")
		p.InitContainers = []corev1.Container{container("before", "cpu", "900m"), sidecar("proxy", "cpu", "300m"), container("after", "cpu", "700m")}
	})},
	{name: "overhead", build: oneCPU(func(p *corev1.PodSpec) {
		p.Containers[0], p.Overhead = container("main", "cpu", "750m"), amounts("cpu", "250m")
	})},
	{name: "pod-level requests", build: oneCPU(func(p *corev1.PodSpec) {
		p.Containers[0], p.Resources = container("main", "cpu", "200m"), &corev1.ResourceRequirements{Requests: amounts("cpu", "1")}
	})},
	{name: "memory", build: scarce("memory", "8Gi", "7Gi", "7169Mi", "1Gi")},
	{name: "ephemeral storage", build: scarce("ephemeral-storage", "20Gi", "15Gi", "15361Mi", "5Gi")},
	{name: "huge pages", build: scarce("hugepages-2Mi", "1Gi", "512Mi", "514Mi", "512Mi")},
	{name: "extended resources", build: scarce("nvidia.com/gpu", "4", "2", "3", "2")},
	{name: "pod count", build: func(s *scene) {
		for _, n := range s.open {
			n.Status.Allocatable["pods"] = resource.MustParse(pick(s, "1", "2"))
			s.resident(n, "filler")
		}
	}},
	{name: "finished and stopping pods", build: func(s *scene) {
		s.probe.Spec.Containers[0] = container("main", "cpu", "1")
		for _, n := range s.open {
			if p := s.filler(n, "cpu", "3500m"); s.oneIn(2) {
				stop(p)
			} else {
				p.Status.Phase = pick(s, corev1.PodSucceeded, corev1.PodFailed)
			}
		}
	}},
	{name: "overcommitted nodes", build: func(s *scene) {
		// What a pod does not request cannot be short.
		s.probe.Spec.Containers[0] = container("main", "memory", "1Gi")
		for _, n := range s.open {
			s.filler(n, "cpu", "5", "memory", pick(s, "1Gi", "9Gi"))
		}
	}},
	{name: "residents in mid-resize", build: resizingResidents},
	{name: "a moved pod that was resized", only: moved, build: shrunkenProbe},
	{name: "nominated pods", build: func(s *scene) {
		s.probe.Spec.Containers[0] = container("main", "cpu", "1")
		for _, n := range s.open {
			p := s.filler(n, "cpu", pick(s, "3", "3001m"))
			// Its turn, at which it loses the nomination, comes after those of home's pods.
			p.Namespace = stranger
			p.Spec.NodeName, p.Status.NominatedNodeName = "", n.Name
			p.Spec.NodeSelector = map[string]string{sceneLabel: "none"}
		}
	}},
	{name: "resource claims", wary: true, build: claimDevice},
}

func (s *scene) filler(n *corev1.Node, requests ...string) *corev1.Pod {
	p := s.resident(n, "filler")
	p.Spec.Containers[0] = container("main", requests...)
	return p
}

// oneCPU takes a shape that comes to one CPU, and leaves that or just less free.
func oneCPU(shape func(*corev1.PodSpec)) func(*scene) {
	return func(s *scene) {
		shape(&s.probe.Spec)
		for _, n := range s.open {
			s.filler(n, "cpu", pick(s, "3", "3001m"))
		}
	}
}

// scarce has residents leave either what the probe needs, or just less.
func scarce(name, allocatable, leavesEnough, leavesLess, needed string) func(*scene) {
	request := func(p *corev1.Pod, amount string) {
		// Some resources need an equal limit, and huge pages need CPU beside them.
		p.Spec.Containers[0] = container("main", name, amount, "cpu", "1m")
		p.Spec.Containers[0].Resources.Limits = amounts(name, amount)
	}
	return func(s *scene) {
		request(s.probe, needed)
		for _, n := range s.open {
			if !s.oneIn(6) {
				n.Status.Allocatable[corev1.ResourceName(name)] = resource.MustParse(allocatable)
			}
			request(s.resident(n, "filler"), pick(s, leavesEnough, leavesLess))
		}
	}
}

func resizingResidents(s *scene) {
	s.probe.Spec.Containers[0] = container("main", "cpu", "1")
	for _, n := range s.open {
		p := s.resident(n, "filler")
		p.Spec.Containers = nil
		for _, name := range []string{"main", "second"} {
			p.Spec.Containers = append(p.Spec.Containers, container(name, "cpu", pick(s, "1", "2")))
			has := container(name, "cpu", pick(s, "1", "2")).Resources
			p.Status.ContainerStatuses = append(p.Status.ContainerStatuses, corev1.ContainerStatus{Name: name, Resources: &has, AllocatedResources: has.Requests})
		}
		if s.oneIn(3) {
			p.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodResizePending, Status: corev1.ConditionTrue, Reason: corev1.PodReasonInfeasible}}
		}
	}
}

// shrunkenProbe has a successor that requests ten times what the moved pod does.
func shrunkenProbe(s *scene) {
	oneCPU(func(p *corev1.PodSpec) { p.Containers[0] = container("main", "cpu", "1") })(s)
	set := add(s, &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{Namespace: home}, Spec: appsv1.ReplicaSetSpec{
		Selector: labelled("app", "web"),
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: s.probe.Labels}, Spec: corev1.PodSpec{Containers: s.probe.Spec.Containers}},
	}})
	s.probe.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: set.Name, UID: "any", Controller: new(true)}}
	s.resize = `{"spec": {"containers": [{"name": "main", "resources": {"requests": {"cpu": "100m"}}}]}}`
}

func claimDevice(s *scene) {
	class := add(s, &resourcev1.DeviceClass{})
	claim := add(s, &resourcev1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Namespace: home}})
	claim.Spec.Devices.Requests = []resourcev1.DeviceRequest{{Name: "gpu", Exactly: &resourcev1.ExactDeviceRequest{DeviceClassName: class.Name}}}
	s.probe.Spec.ResourceClaims = []corev1.PodResourceClaim{{Name: "gpu", ResourceClaimName: &claim.Name}}
	if n := pick(s, s.open...); s.oneIn(2) {
		add(s, &resourcev1.ResourceSlice{Spec: resourcev1.ResourceSliceSpec{
			Driver: "gpu.example.com", NodeName: &n.Name, Pool: resourcev1.ResourcePool{Name: n.Name, ResourceSliceCount: 1}, Devices: []resourcev1.Device{{Name: "gpu"}},
		}})
	}
}
