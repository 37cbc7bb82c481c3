package kube

import (
	"context"
	"fmt"
	"reflect"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

func replica(name, owner string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Labels: map[string]string{"app": owner},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: owner, Controller: new(true)}},
		},
		Spec: corev1.PodSpec{Tolerations: []corev1.Toleration{{Key: "dedicated"}}},
	}
}

func TestReplicasShareWhatIsEqualAndControllersThatAreGoneAreForgotten(t *testing.T) {
	t.Parallel()
	c := newCaches(nil)
	put(c, replica("first", "web"))
	for n := range 5000 {
		passing := replica("job", fmt.Sprint("job-", n))
		put(c, passing)
		c.pods.forget(passing)
	}
	second := replica("second", "web")
	second.Labels["canary"] = "true"
	put(c, second)
	pods := c.snapshot().Pods
	if &pods[0].Tolerations[0] != &pods[1].Tolerations[0] || reflect.DeepEqual(pods[0].Labels, pods[1].Labels) {
		t.Errorf("want shared tolerations and different labels, got %+v and %+v", pods[0], pods[1])
	}
	if len(c.commons.siblings) > 1100 {
		t.Errorf("%d controllers are remembered", len(c.commons.siblings))
	}
}

func TestPreferencesAreNotKept(t *testing.T) {
	t.Parallel()
	hard := corev1.TopologySpreadConstraint{TopologyKey: "zone", WhenUnsatisfiable: corev1.DoNotSchedule}
	got := toConstraints(&corev1.PodSpec{
		Affinity:                  &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{Weight: 1}}}},
		TopologySpreadConstraints: []corev1.TopologySpreadConstraint{{WhenUnsatisfiable: corev1.ScheduleAnyway}, hard},
	})
	if got.Affinity != nil || !reflect.DeepEqual(got.Spread, []corev1.TopologySpreadConstraint{hard}) {
		t.Errorf("got %+v", got)
	}
}

func TestNoCallWaitsInTheClient(t *testing.T) {
	t.Parallel()
	api, err := connect(t.Context(), func(context.Context) (*rest.Config, error) {
		return &rest.Config{Host: "http://127.0.0.1:1", QPS: 5, Burst: 10}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if limiter := api.CoreV1().RESTClient().GetRateLimiter(); limiter != nil {
		t.Errorf("calls are limited to %v a second", limiter.QPS())
	}
}
