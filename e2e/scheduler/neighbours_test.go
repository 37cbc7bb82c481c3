package scheduler_test

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var affinityFeatures = []feature{
	{name: "pod affinity", build: func(s *scene) {
		s.scatter(3, "db", "db", "cache")
		attract(s.probe, s.term("db"))
		s.dropKeys()
	}},
	{name: "two affinity terms", build: func(s *scene) {
		for _, p := range s.scatter(5, "db", "db", "cache") {
			p.Labels["tier"] = pick(s, "gold", "gold", "tin")
		}
		attract(s.probe, s.term("db"), corev1.PodAffinityTerm{TopologyKey: pick(s, s.zone, s.host), LabelSelector: labelled("tier", "gold")})
	}},
	{name: "the first of a self-affine group", build: func(s *scene) {
		s.scatter(1, "web", "cache")
		attract(s.probe, s.term("web"))
		s.dropKeys()
	}},
	{name: "namespaces of affinity", build: func(s *scene) {
		for _, p := range s.scatter(4, "db") {
			p.Namespace = pick(s, home, partner, stranger)
		}
		attract(s.probe, s.acrossNamespaces(s.term("db")))
	}},
	{name: "label keys of affinity", build: func(s *scene) { attract(s.probe, s.byRevision(s.term("db"), s.scatter(4, "db"))) }},
	{name: "stopping partners", wary: true, build: func(s *scene) {
		app := pick(s, "web", "web", "db")
		stop(s.scatter(3, app)[0])
		attract(s.probe, s.term(app))
	}},
}

var antiAffinityFeatures = []feature{
	{name: "its anti-affinity", build: func(s *scene) {
		s.scatter(3, "web", "web", "db")
		repel(s.probe, s.term("web"), s.term("cache"))
		s.dropKeys()
	}},
	{name: "residents' anti-affinity", build: func(s *scene) {
		for _, p := range s.scatter(3, "db") {
			repel(p, s.term("cache"), s.term(pick(s, "web", "web", "db")))
		}
		s.dropKeys()
	}},
	{name: "namespaces of its anti-affinity", build: func(s *scene) {
		for _, p := range s.scatter(4, "db") {
			p.Namespace = pick(s, home, partner, stranger)
		}
		repel(s.probe, s.acrossNamespaces(s.term("db")))
	}},
	{name: "namespaces of residents' anti-affinity", build: func(s *scene) {
		for _, p := range s.scatter(4, "db") {
			p.Namespace = pick(s, home, partner, stranger)
			repel(p, s.acrossNamespaces(s.term("web")))
		}
	}},
	{name: "label keys of anti-affinity", build: func(s *scene) { repel(s.probe, s.byRevision(s.term("web"), s.scatter(4, "web"))) }},
	{name: "stopping and finished repellers", build: func(s *scene) {
		repel(s.probe, s.term("db"))
		for _, p := range s.scatter(3, "db", "cache") {
			if repel(p, s.term(pick(s, "web", "db"))); s.oneIn(3) {
				p.Status.Phase = corev1.PodSucceeded
			} else {
				stop(p)
			}
		}
	}},
}

func (s *scene) term(app string) corev1.PodAffinityTerm {
	return corev1.PodAffinityTerm{TopologyKey: pick(s, s.zone, s.host), LabelSelector: labelled("app", app)}
}

func attract(p *corev1.Pod, terms ...corev1.PodAffinityTerm) {
	affinityOf(p).PodAffinity = &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}
}

func repel(p *corev1.Pod, terms ...corev1.PodAffinityTerm) {
	affinityOf(p).PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}
}

// dropKeys takes the topology keys off some nodes.
func (s *scene) dropKeys() {
	for _, n := range s.nodes {
		if s.oneIn(6) {
			delete(n.Labels, s.zone)
			delete(n.Labels, s.host)
		}
	}
}

func (s *scene) acrossNamespaces(t corev1.PodAffinityTerm) corev1.PodAffinityTerm {
	t.Namespaces = pick(s, nil, nil, []string{partner}, []string{home, stranger})
	t.NamespaceSelector = pick(s, nil, nil, labelled("team", "shop"), labelled("team", "ml"), &metav1.LabelSelector{})
	return t
}

func (s *scene) byRevision(t corev1.PodAffinityTerm, residents []*corev1.Pod) corev1.PodAffinityTerm {
	s.revise(residents)
	if s.oneIn(2) {
		t.MatchLabelKeys = []string{"revision"}
	} else {
		t.MismatchLabelKeys = []string{"revision"}
	}
	return t
}

func (s *scene) revise(residents []*corev1.Pod) {
	s.probe.Labels["revision"] = "1"
	for _, p := range residents {
		p.Labels["revision"] = pick(s, "1", "2")
	}
}

type constraint = corev1.TopologySpreadConstraint

var spreadFeatures = []feature{
	{name: "spread", build: spread(func(s *scene, c *constraint, residents []*corev1.Pod) {
		c.MaxSkew = pick[int32](s, 1, 1, 2)
		residents[0].Namespace = pick(s, home, partner)
	})},
	{name: "selectors of spread", build: spread(func(s *scene, c *constraint, residents []*corev1.Pod) {
		for _, p := range residents {
			p.Labels["app"] = "db"
		}
		c.LabelSelector = pick(s, labelled("app", "db"), labelled("app", "db"), labelled("app", "db"), &metav1.LabelSelector{}, nil)
	})},
	{name: "soft spread", build: spread(func(s *scene, c *constraint, _ []*corev1.Pod) {
		c.WhenUnsatisfiable = pick(s, corev1.DoNotSchedule, corev1.ScheduleAnyway)
	})},
	{name: "minDomains", build: spread(func(s *scene, c *constraint, _ []*corev1.Pod) {
		for _, n := range s.nodes {
			s.resident(n, "web")
		}
		c.MaxSkew, c.MinDomains = 2, new(pick[int32](s, 2, 3, 4, 5))
	})},
	{name: "nodeAffinityPolicy", build: spread(func(s *scene, c *constraint, _ []*corev1.Pod) {
		// The selector that keeps the probe in its scene leaves this node out.
		outsider := s.node()
		outsider.Labels[sceneLabel], outsider.Labels[s.zone] = "none", "d"
		for _, n := range s.nodes[:len(s.nodes)-1] {
			s.resident(n, "web")
		}
		c.NodeAffinityPolicy = s.policy()
	})},
	{name: "nodeTaintsPolicy", build: spread(func(s *scene, c *constraint, _ []*corev1.Pod) {
		for _, n := range s.open {
			s.resident(n, "web")
		}
		empty := s.node()
		empty.Spec.Taints = []corev1.Taint{{Key: "dedicated", Effect: pick(s, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute)}}
		c.NodeTaintsPolicy = s.policy()
	})},
	{name: "the drained node as a domain", only: moved, build: spread(func(s *scene, c *constraint, residents []*corev1.Pod) {
		for _, p := range residents {
			p.Labels["app"] = "db"
		}
		for _, n := range s.open {
			s.resident(n, "web")
		}
		c.TopologyKey, c.NodeTaintsPolicy = s.host, s.policy()
	})},
	{name: "label keys of spread", build: spread(func(s *scene, c *constraint, residents []*corev1.Pod) {
		s.revise(residents)
		c.MatchLabelKeys = []string{"revision", "absent"}
	})},
	{name: "two spreads and missing keys", build: spread(func(s *scene, c *constraint, _ []*corev1.Pod) {
		second := *c
		c.TopologyKey, second.TopologyKey, second.MaxSkew = s.zone, s.host, 2
		s.probe.Spec.TopologySpreadConstraints = append(s.probe.Spec.TopologySpreadConstraints, second)
		delete(pick(s, s.nodes...).Labels, pick(s, s.zone, s.host))
	})},
	{name: "stopping pods in a spread", build: spread(func(s *scene, _ *constraint, residents []*corev1.Pod) {
		for _, p := range residents {
			if s.oneIn(2) {
				stop(p)
			}
		}
	})},
}

// spread gives the probe a hard spread among residents of its app, for vary to change.
func spread(vary func(s *scene, c *constraint, residents []*corev1.Pod)) func(*scene) {
	return func(s *scene) {
		c := constraint{MaxSkew: 1, TopologyKey: pick(s, s.zone, s.host), WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: labelled("app", "web")}
		vary(s, &c, append(s.scatter(2, "web"), s.scatter(3, "web")...))
		s.probe.Spec.TopologySpreadConstraints = append(s.probe.Spec.TopologySpreadConstraints, c)
	}
}

func (s *scene) policy() *corev1.NodeInclusionPolicy {
	return pick(s, nil, new(corev1.NodeInclusionPolicyIgnore), new(corev1.NodeInclusionPolicyHonor), new(corev1.NodeInclusionPolicyHonor))
}
