package e2e

import (
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestCaseBarePod(t *testing.T) {
	s := newStage(t, workers(2, barePod("backfill"), barePod("shell")))
	plan := s.plan()
	s.awaitObstacle(plan, "bare_pod", "shop/backfill", "no controller")
	shell := s.awaitObstacle(plan, "bare_pod", "shop/shell")
	s.approve(plan)
	s.wantToStayAt(effort{})

	s.must(s.lab.Report(t.Context(), &s.awaitPods("backfill", 1)[0], lab.Completed))
	s.until("its node is replaced", func() bool { return s.oldLeft() == 1 })
	s.wantToStayAt(effort{Surges: 1, Terminations: 1})

	s.tell(plan, "override", shell, "its owner has left")
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Evictions: 1, Surges: 2, Terminations: 2})
}

// barePod needs a node to itself.
func barePod(name string) *corev1.Pod {
	template := lab.Template(name, "3")
	template.Name = name
	return &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
}

func TestCaseDoNotDisrupt(t *testing.T) {
	builds := job("build", 2)
	builds.Spec.Template.Annotations = map[string]string{"karpenter.sh/do-not-disrupt": "true"}
	s := newStage(t, workers(1, builds))
	first := s.awaitPods("build", 1)[0]
	plan := s.plan()

	s.approve(plan)
	s.awaitObstacle(plan, "runs_to_end", first.Name, "karpenter.sh/do-not-disrupt")
	s.wantToStayAt(effort{Surges: 1})

	// The next build starts at once, and the cordon sends it to the new node.
	s.must(s.lab.Report(t.Context(), &s.awaitPods("build", 1)[0], lab.Completed))
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Surges: 1, Terminations: 1})
	s.awaitPods("build", 1)
}

func TestCaseJob(t *testing.T) {
	s := newStage(t, workers(1, job("report", 1)))
	pod := s.awaitPods("report", 1)[0]
	s.serve(lab.Settings{Policy: "drain_timeout: 3s"})
	plan := s.awaitPlan(rolloutJSON{})
	s.awaitObstacle(plan, "waited_for", "shop/report")

	// The Job outlasts the limit, so its node goes back into service under it.
	s.approve(plan)
	s.wantEnd(plan, "partial")
	s.awaitObstacle(plan, "runs_to_end", pod.Name, "Job shop/report")
	s.wantEffort(effort{Surges: 1})

	// Once it is done the node is planned again, and its replacement is still there.
	s.must(s.lab.Report(t.Context(), &s.awaitPods("report", 1)[0], lab.Completed))
	next := s.awaitPlan(plan)
	s.approve(next)
	s.wantEnd(next, "succeeded")
	s.wantEffort(effort{Surges: 1, Terminations: 1})
}

// job runs its pods one after another.
func job(name string, completions int32) *batchv1.Job {
	template := lab.Template(name, "1")
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	return &batchv1.Job{ObjectMeta: lab.Named(name), Spec: batchv1.JobSpec{Completions: &completions, Template: template}}
}

func TestCaseStuckTerminating(t *testing.T) {
	cart := lab.Deployment("cart", 1, "1")
	cart.Spec.Template.Finalizers = []string{"example.com/backup"}
	s := newStage(t, workers(1, cart))
	pod := s.awaitPods("cart", 1)[0]
	plan := s.plan()

	// A pod counts as stuck a minute after it should have gone.
	s.approve(plan)
	stuck := s.awaitObstacle(plan, "stuck_terminating", pod.Name, "example.com/backup")
	if stuck.Deadline.Before(time.Now()) {
		t.Errorf("its deadline is not ahead: %+v", stuck)
	}
	s.wantToStayAt(effort{Evictions: 1, Surges: 1})

	s.tell(plan, "override", stuck, "the backup controller was uninstalled")
	s.wantEnd(plan, "succeeded")
	if _, err := s.lab.Client.CoreV1().Pods(pod.Namespace).Get(t.Context(), pod.Name, metav1.GetOptions{}); err != nil {
		t.Errorf("the finalizer is its owner's to remove: %v", err)
	}
}

func TestCaseToleratesCordon(t *testing.T) {
	s := newStage(t, workers(1))
	// It tolerates everything, and likes its node.
	sticky := lab.Deployment("sticky", 1, "100m")
	sticky.Spec.Template.Spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	sticky.Spec.Template.Spec.Affinity = &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.PreferredSchedulingTerm{{Weight: 100, Preference: term(corev1.LabelHostname, s.old[0].NodeName)}},
	}}
	s.must(s.lab.Deploy(t.Context(), sticky))
	plan := s.plan()
	s.awaitObstacle(plan, "tolerates_cordon", "shop/sticky")

	s.approve(plan)
	cameBack := s.awaitObstacle(plan, "came_back", "Remove the toleration")
	s.awaitStep(plan, cameBack.InstanceID, "held")
	s.wantToStayAt(effort{Evictions: 1, Surges: 1})

	s.patchDeployment("sticky", `{"spec": {"template": {"spec": {"tolerations": null}}}}`)
	s.tell(plan, "retry", cameBack, "the toleration is gone")
	s.wantEnd(plan, "succeeded")
}

func term(label, value string) corev1.NodeSelectorTerm {
	return corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{
		{Key: label, Operator: corev1.NodeSelectorOpIn, Values: []string{value}},
	}}
}

func TestCaseFragmented(t *testing.T) {
	// The fillers leave two other nodes 1 CPU each. The replacement has 1 as well.
	fleet := workers(1, lab.Deployment("filler", 2, "3"), lab.Deployment("big", 1, "2"))
	fleet.Workers.CPU, fleet.Others = 2000, []sim.Group{{Name: "steady", Desired: 2}}
	s := newStage(t, fleet)
	s.lab.Cloud.Change(lab.Group, func(g *sim.Group) { g.CPU = 1000 })
	plan := s.plan()

	s.approve(plan)
	s.awaitObstacle(plan, "no_room", "shop/big")
	s.wantToStayAt(effort{Surges: 1})

	s.patchDeployment("filler", `{"spec": {"replicas": 1}}`)
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Evictions: 1, Surges: 1, Terminations: 1})
}

func TestCaseHardSpread(t *testing.T) {
	// With two pods on each node, an emptied one still counts as a domain with none.
	web := lab.Deployment("web", 4, "500m")
	lab.Spread(web, corev1.LabelHostname)
	s := newStage(t, workers(2, web))
	plan := s.plan()
	s.awaitObstacle(plan, "hard_spread", "shop/web", "nodeTaintsPolicy: Honor")

	s.patchDeployment("web", `{"spec": {"template": {"spec": {"topologySpreadConstraints": [
		{"topologyKey": "kubernetes.io/hostname", "nodeTaintsPolicy": "Honor", "matchLabelKeys": ["pod-template-hash"]}]}}}}`)
	s.approve(plan)
	s.wantEnd(plan, "succeeded")
}
