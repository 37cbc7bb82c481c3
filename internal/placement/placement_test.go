package placement_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

func TestWhereAPodFits(t *testing.T) {
	t.Parallel()
	dedicated := corev1.Taint{Key: "dedicated", Effect: corev1.TaintEffectNoSchedule}
	port := []corev1.ContainerPort{{HostPort: 443}}
	for name, c := range map[string]struct {
		given func(*scene)
		// objection is empty where the pod fits.
		objection string
	}{
		"exactly enough CPU": {func(s *scene) { s.pod("other", "new", 1000) }, ""},
		"fragmented":         {func(s *scene) { s.node("more", "b"); s.mover.Requests.MilliCPU = 3000 }, "2 short of CPU"},
		"the nearest miss": {func(s *scene) {
			s.node("more", "b")
			s.node("roomy but tainted", "b").Taints = []corev1.Taint{dedicated}
			s.pod("other", "new", 1500)
			s.pod("other", "more", 1200)
		}, "(2 short of CPU: it needs 1000m, and the most free on a suitable node is 800m; 1 tainted dedicated)"},
		"no attach slot": {func(s *scene) {
			s.new.AttachLimits = map[string]int{ebs: 2}
			s.mover.Volumes, s.pod("db", "new", 0).Volumes = disk("a"), disk("b")
			s.Attachments = []fleet.Attachment{{Volume: "pv-left", Node: "new", Driver: ebs}}
		}, "1 at the attach limit of ebs.csi.aws.com: it needs 1, and the most free on a suitable node is 0 of 2"},
		"a driver yet to register":    {func(s *scene) { s.mover.Volumes, s.old.AttachLimits = disk("a"), map[string]int{ebs: 25} }, "ebs.csi.aws.com has not registered"},
		"a driver that no node lists": {func(s *scene) { s.mover.Volumes = disk("a") }, ""},
		"a volume for one pod": {func(s *scene) {
			s.mover.Volumes, s.pod("db", "old", 0).Volumes = disk("a"), disk("a")
			s.mover.Volumes[0].Exclusive = true
		}, "its volume a admits one pod at a time, and pod shop/db-1 has it. Stop the other pod"},
		"a partner that is stopping": {func(s *scene) { s.pod("db", "new", 0).Deleting = true; s.mover.Affinity = near("db") }, "pod affinity"},
		"too few domains": {func(s *scene) {
			spreadOut(s, corev1.NodeInclusionPolicyHonor)
			s.mover.Spread[0].MinDomains = new(int32(3))
		}, "wants 3 domains and finds 1"},
		"label keys that the API server has not merged": {func(s *scene) {
			spreadOut(s, corev1.NodeInclusionPolicyIgnore)
			s.mover.Labels["revision"], s.mover.Spread[0].MatchLabelKeys = "2", []string{"revision"}
		}, ""},
		"a finished pod":          {func(s *scene) { s.pod("job", "new", 2000).Phase = corev1.PodSucceeded }, ""},
		"a pod that is stopping":  {func(s *scene) { s.pod("other", "new", 2000).Deleting = true }, "short of CPU"},
		"memory":                  {func(s *scene) { s.mover.Requests.Memory = 2 << 30 }, "short of memory: it needs 2048Mi, and the most free on a suitable node is 1024Mi"},
		"an extended resource":    {func(s *scene) { s.mover.Requests.Other = map[string]int64{"nvidia.com/gpu": 1} }, "short of nvidia.com/gpu"},
		"the pod limit":           {func(s *scene) { s.new.MaxPods = 1; s.pod("other", "new", 0) }, "pod limit of 1"},
		"not ready":               {func(s *scene) { s.new.Ready = false }, "no other node"},
		"being scaled down":       {func(s *scene) { s.new.Taints = []corev1.Taint{{Key: fleet.AutoscalerDeletionTaint}} }, "no other node"},
		"a taint":                 {func(s *scene) { s.new.Taints = []corev1.Taint{dedicated} }, "tainted dedicated"},
		"a node selector":         {func(s *scene) { s.mover.NodeSelector = map[string]string{zone: "a"} }, "node selector or affinity: it needs topology.kubernetes.io/zone=a"},
		"a volume in reach":       {func(s *scene) { s.mover.Volumes = volumeIn("b") }, ""},
		"a volume out of reach":   {func(s *scene) { s.mover.Volumes = volumeIn("a") }, "out of reach of volume data: it needs topology.kubernetes.io/zone=a"},
		"a doubt":                 {func(s *scene) { s.mover.Doubt = "its claim data does not exist" }, "no node is known to take it: its claim data does not exist"},
		"a host port":             {func(s *scene) { s.mover.HostPorts, s.pod("other", "new", 0).HostPorts = port, port }, "host port 443/TCP taken: pod shop/other-1 has it"},
		"it repels a resident":    {func(s *scene) { s.pod("db", "new", 0); s.mover.Affinity = apartFrom("db", hostname) }, "anti-affinity"},
		"a resident repels it":    {func(s *scene) { s.pod("db", "new", 0).Affinity = apartFrom("web", zone) }, "anti-affinity: it must stay apart from pod shop/db-1"},
		"a stopping pod repels":   {func(s *scene) { s.pod("db", "new", 0).Deleting = true; s.mover.Affinity = apartFrom("db", hostname) }, "anti-affinity"},
		"it does not bar itself":  {func(s *scene) { s.new.Labels[zone] = "a"; s.mover.Affinity = apartFrom("web", zone) }, ""},
		"its partner is there":    {func(s *scene) { s.pod("db", "new", 0); s.mover.Affinity = near("db") }, ""},
		"its partner is not":      {func(s *scene) { s.pod("db", "old", 0); s.mover.Affinity = near("db") }, "it needs a pod with app=db in the same kubernetes.io/hostname"},
		"hard spread":             {func(s *scene) { spreadOut(s, corev1.NodeInclusionPolicyIgnore) }, "nodeTaintsPolicy: Honor"},
		"spread honouring taints": {func(s *scene) { spreadOut(s, corev1.NodeInclusionPolicyHonor) }, ""},
		"spread wants a full zone": {func(s *scene) {
			spreadOut(s, corev1.NodeInclusionPolicyIgnore)
			s.mover.Spread[0].TopologyKey = zone
			s.node("full", "a").MaxPods = 0
		}, "which wants it in a: the skew over topology.kubernetes.io/zone would be 2, and maxSkew is 1). Add a node"},
		"a tolerated taint": {func(s *scene) {
			s.new.Taints, s.mover.Tolerations = []corev1.Taint{dedicated}, []corev1.Toleration{{Key: "dedicated"}}
		}, ""},
	} {
		s := newScene()
		c.given(s)
		if got := s.verdict(s.room()); (got == "") != (c.objection == "") || !strings.Contains(got, c.objection) {
			t.Errorf("%s: got %q, want %q", name, got, c.objection)
		}
	}
}

func TestBookingsShareTheRoomButForksDoNot(t *testing.T) {
	t.Parallel()
	s := newScene()
	pods := []*fleet.Pod{s.mover, s.pod("web", "old", 1000), s.pod("web", "old", 1000)}
	room := s.room()
	if room.Fork().PlaceAll(pods) == nil {
		t.Error("three pods of 1 CPU fit in 2")
	}
	if misfit := room.PlaceAll(pods[:2]); misfit != nil {
		t.Errorf("the fork took room: %s", misfit.Cause())
	}
}

func TestAPodFollowsItsPartner(t *testing.T) {
	t.Parallel()
	s := newScene()
	s.mover.Affinity = near("db")
	partner := s.pod("db", "old", 100)
	if misfit := s.room().PlaceAll([]*fleet.Pod{s.mover, partner}); misfit != nil {
		t.Error(misfit.Cause())
	}
}

func TestBookingsTakeSlotsPortsAndDomains(t *testing.T) {
	t.Parallel()
	for want, edit := range map[string]func(*fleet.Pod){
		"attach limit":  func(p *fleet.Pod) { p.Volumes = disk(p.Name) },
		"host port":     func(p *fleet.Pod) { p.HostPorts = []corev1.ContainerPort{{HostPort: 443}} },
		"anti-affinity": func(p *fleet.Pod) { p.Affinity = apartFrom("web", hostname) },
		// The booking stands for the successor, which is not stopping.
		"topology spread": func(p *fleet.Pod) {
			p.Deleting, p.Spread = true, []corev1.TopologySpreadConstraint{{MaxSkew: 1, TopologyKey: hostname, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: app("web")}}
		},
	} {
		s := newScene()
		s.new.AttachLimits = map[string]int{ebs: 1}
		first := s.pod("web", "old", 0)
		edit(first)
		edit(s.mover)
		room := s.room()
		if _, misfit := room.Place(first); misfit != nil {
			t.Errorf("%s: the first pod: %s", want, misfit.Cause())
		}
		if got := s.verdict(room); !strings.Contains(got, want) {
			t.Errorf("%s: the second pod: %q", want, got)
		}
	}
}
