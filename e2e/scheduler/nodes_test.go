package scheduler_test

import corev1 "k8s.io/api/core/v1"

var nodeFeatures = []feature{
	{name: "node selector", build: func(s *scene) {
		s.labelNodes()
		s.probe.Spec.NodeSelector["size"] = pick(s, "1", "2")
	}},
	{name: "node affinity", build: func(s *scene) {
		s.labelNodes()
		required := &corev1.NodeSelector{}
		for range 1 + s.IntN(2) {
			required.NodeSelectorTerms = append(required.NodeSelectorTerms, s.nodeTerm())
		}
		affinityOf(s.probe).NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}
	}},
	{name: "taints", build: func(s *scene) {
		effects := []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute, corev1.TaintEffectPreferNoSchedule}
		for _, n := range s.open {
			n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: "team", Value: pick(s, "shop", "ml"), Effect: pick(s, effects...)})
		}
		s.probe.Spec.Tolerations = append(s.probe.Spec.Tolerations, pick(s,
			corev1.Toleration{Key: "team", Value: "shop"},
			corev1.Toleration{Key: "team", Operator: corev1.TolerationOpExists, Effect: pick(s, effects...)},
			corev1.Toleration{Key: "other", Operator: corev1.TolerationOpExists}))
	}},
	{name: "cordoned and unready nodes", build: func(s *scene) {
		// The taint for a cordon comes a moment later, so it may be missing.
		if n := pick(s, s.open...); s.oneIn(2) {
			n.Spec.Unschedulable = true
		} else {
			n.Status.Conditions[0].Status = corev1.ConditionFalse
			n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule})
		}
	}},
	{name: "a toleration of the cordon", only: moved, wary: true, build: func(s *scene) {
		s.probe.Spec.Tolerations = append(s.probe.Spec.Tolerations, corev1.Toleration{Key: corev1.TaintNodeUnschedulable, Operator: corev1.TolerationOpExists})
		s.taintSome()
	}},
}

func (s *scene) labelNodes() {
	for _, n := range s.nodes {
		if !s.oneIn(4) {
			n.Labels["size"] = pick(s, "1", "2", "3")
		}
	}
}

func (s *scene) taintSome() {
	for _, n := range s.open {
		if s.oneIn(3) {
			n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: "dedicated", Effect: corev1.TaintEffectNoSchedule})
		}
	}
}

func (s *scene) nodeTerm() corev1.NodeSelectorTerm {
	type rules = []corev1.NodeSelectorRequirement
	if s.oneIn(4) {
		operator := pick(s, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn)
		return corev1.NodeSelectorTerm{MatchFields: rules{{Key: "metadata.name", Operator: operator, Values: []string{pick(s, s.open...).Name}}}}
	}
	return corev1.NodeSelectorTerm{MatchExpressions: pick(s,
		rules{{Key: "size", Operator: pick(s, corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn), Values: []string{"1", "3"}}},
		rules{{Key: "size", Operator: pick(s, corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt), Values: []string{"2"}}},
		rules{{Key: "size", Operator: pick(s, corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist)}},
		rules{{Key: "size", Operator: corev1.NodeSelectorOpExists}, {Key: s.zone, Operator: corev1.NodeSelectorOpNotIn, Values: []string{"a"}}},
	)}
}

var portFeatures = []feature{
	{name: "host ports", build: ports(func(s *scene, p *corev1.PodSpec) {
		p.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 80, HostPort: pick[int32](s, 80, 80, 80, 443, 0)}}
	})},
	{name: "host port protocols", build: ports(func(s *scene, p *corev1.PodSpec) {
		p.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 53, HostPort: 53, Protocol: pick(s, "", corev1.ProtocolTCP, corev1.ProtocolUDP)}}
	})},
	{name: "host port addresses", build: ports(func(s *scene, p *corev1.PodSpec) {
		p.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 80, HostPort: 80, HostIP: pick(s, pick(s, "", "0.0.0.0"), "10.0.0.1", "10.0.0.1", "10.0.0.2", "10.0.0.2")}}
	})},
	{name: "host ports of sidecars", build: ports(func(s *scene, p *corev1.PodSpec) {
		c := pick(s, sidecar("listener"), sidecar("listener"), container("listener"))
		c.Ports = []corev1.ContainerPort{{ContainerPort: 80, HostPort: 80}}
		p.InitContainers = append(p.InitContainers, c)
	})},
	{name: "host network", build: ports(func(s *scene, p *corev1.PodSpec) {
		p.HostNetwork, p.Containers[0].Ports = !s.oneIn(4), []corev1.ContainerPort{{ContainerPort: 80}}
	})},
}

// ports has the probe, and a resident on each node, listen in a random way.
func ports(listen func(*scene, *corev1.PodSpec)) func(*scene) {
	return func(s *scene) {
		listen(s, &s.probe.Spec)
		for _, n := range s.open {
			listen(s, &s.resident(n, "listener").Spec)
		}
	}
}
