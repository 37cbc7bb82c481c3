package kube_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

// These are the parts of internal/rollout's cases that turn on how an object is read.

func TestCaseNotUsable(t *testing.T) {
	w := newWorld(t)
	cluster := w.connect()
	for _, c := range []struct {
		status, last corev1.ConditionStatus
		ready        bool
	}{{"False", "True", false}, {"True", "False", true}, {"Unknown", "True", false}} {
		patch := fmt.Appendf(nil, `{"status": {"conditions": [{"type": "Ready", "status": %q}, {"type": "NetworkingReady", "status": %q}]}}`, c.status, c.last)
		_, err := w.admin.CoreV1().Nodes().Patch(t.Context(), w.name, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
		w.must(err)
		w.see(cluster, func(x *fleet.Index) error { return same(c.ready, x.Node(w.name).Ready) })
	}
}

func TestCaseDoNotDisrupt(t *testing.T) {
	const karpenter, autoscaler = "karpenter.sh/do-not-disrupt", "cluster-autoscaler.kubernetes.io/safe-to-evict"
	w := newWorld(t)
	cluster := w.connect()
	for i, c := range []struct {
		key, value string
		waitedFor  bool
	}{
		{karpenter, "true", true}, {karpenter, "false", false}, {autoscaler, "false", true}, {autoscaler, "true", false},
		{karpenter, "2h", true}, {karpenter, "30m", false},
	} {
		ref := w.addPod(fmt.Sprint("pod-", i), func(p *corev1.Pod) { p.Annotations = map[string]string{c.key: c.value} })
		w.setStatus(ref.Name, fmt.Sprintf(`{"startTime": %q, "podIP": "10.0.0.1"}`, time.Now().Add(-time.Hour).Format(time.RFC3339)))
		w.see(cluster, func(x *fleet.Index) error {
			if pod := x.Pod(ref.UID); pod != nil && pod.IP != "" {
				return same(c.waitedFor, pod.RunsToEnd())
			}
			return errors.New("the pod is not shown as started")
		})
	}
}
