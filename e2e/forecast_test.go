package e2e

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/e2e/lab"
)

func TestTheForecastForeseesEveryBlocker(t *testing.T) {
	s := newStage(t, workers(6))
	stuck := s.deployOneObstacleANode()
	s.serve(lab.Settings{Policy: "max_surge: 6, blocked_timeout: 5s, drain_timeout: 10s"})
	plan := s.awaitPlan(rolloutJSON{})
	s.wantBlocked("foreseen", s.awaitRehearsal(plan, time.Now()).Blockers, stuck)

	s.must(s.lab.Client.CoreV1().Pods(lab.Namespace).Delete(t.Context(), "shell", metav1.DeleteOptions{}))
	delete(stuck, "shell")
	refreshed := s.await(plan, "is expected to replace the bare pod's node", func(r rolloutJSON) bool { return r.Forecast.Rehearsal.Replaced == 2 })
	s.wantBlocked("foreseen", refreshed.Blockers, stuck)
	if refreshed.Digest != plan.Digest || refreshed.State != "awaiting_approval" || refreshed.Forecast.Rehearsal.Outcome != "partial" {
		t.Errorf("the plan with the digest %s has become %+v", plan.Digest, refreshed)
	}

	s.lab.Hold("cart")
	s.approve(plan)
	s.awaitObstacle(plan, "not_recovered", "shop/cart")
	if r := s.awaitRehearsal(plan, time.Now()); r.TimeLeft == nil || *r.TimeLeft <= 0 || *r.TimeLeft >= refreshed.Forecast.Rehearsal.Duration {
		t.Errorf("with a replacement ready, its time left is %v and its forecast %+v", r.TimeLeft, r.Forecast.Rehearsal)
	}
	s.lab.Hold()
	s.wantBlocked("met", s.wantEnd(plan, "partial").Blockers, stuck)
}

// obstacle is what keeps an app's pod on its instance.
type obstacle struct{ code, instanceID string }

// deployOneObstacleANode fills five of six nodes with pods that cannot move, and returns
// why not, by app. The app on the last one can.
func (s *stage) deployOneObstacleANode() map[string]obstacle {
	s.Helper()
	s.deployDatabase(corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: "/mnt/nvme"}}, term(corev1.LabelHostname, s.old[0].NodeName))
	// No replacement will have a label that was put on by hand.
	s.patchNode(s.old[1].NodeName, `{"metadata": {"labels": {"example.com/dongle": "true"}}}`)
	licence, game := lab.Deployment("licence", 1, "3500m"), lab.Deployment("game", 1, "3500m")
	licence.Spec.Template.Spec.NodeSelector = map[string]string{"example.com/dongle": "true"}
	game.Spec.Template.Annotations = map[string]string{"karpenter.sh/do-not-disrupt": "true"}
	s.must(s.lab.Deploy(s.Context(), licence))
	shell := barePod("shell")
	shell.Spec = lab.Template("shell", "3500m").Spec
	s.must(s.lab.Create(s.Context(), game, shell, lab.Deployment("ledger", 1, "3500m"), lab.Budget("ledger", "ledger", 0), lab.Deployment("cart", 1, "3500m")))
	s.must(s.lab.AwaitHealthy(s.Context()))

	stuck := map[string]obstacle{}
	for app, code := range map[string]string{"db": "local_volume", "licence": "no_room", "game": "runs_to_end", "shell": "bare_pod", "ledger": "tight_budget"} {
		node := s.awaitPods(app, 1)[0].Spec.NodeName
		for _, instance := range s.old {
			if instance.NodeName == node {
				stuck[app] = obstacle{code, instance.ID}
			}
		}
	}
	return stuck
}

func (s *stage) wantBlocked(how string, blockers []obstacleJSON, want map[string]obstacle) {
	s.Helper()
	for app, o := range want {
		if !slices.ContainsFunc(blockers, func(b obstacleJSON) bool { return b.Code == o.code && b.InstanceID == o.instanceID && b.Remedy != "" }) {
			s.Errorf("%s of %s on %s was not %s with a remedy", o.code, app, o.instanceID, how)
		}
	}
	if len(blockers) != len(want) || s.Failed() {
		s.Fatalf("the blockers that were %s are %+v, want %v", how, blockers, want)
	}
}

// awaitRehearsal returns a rollout once it has been rehearsed from a later time.
func (s *stage) awaitRehearsal(r rolloutJSON, after time.Time) rolloutJSON {
	s.Helper()
	return s.await(r, "has been rehearsed", func(r rolloutJSON) bool { return r.Forecast.Rehearsal.At.After(after) })
}
