package kube

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

func TestInstanceID(t *testing.T) {
	t.Parallel()
	for providerID, want := range map[string]string{
		"aws:///eu-west-1a/i-0abc": "i-0abc",
		"aws:////i-0abc":           "i-0abc",
		"i-0abc":                   "i-0abc",
		"":                         "",
		"aws:///eu-west-1a/9f3c/fargate-ip-10-0-0-1.internal": "",
		"eks-hybrid:///eu-west-1/prod/i-0abc":                 "",
	} {
		if got := instanceID(providerID); got != want {
			t.Errorf("instanceID(%q) = %q, want %q", providerID, got, want)
		}
	}
}

func TestANodeIsReadyOnlyOnItsReadyCondition(t *testing.T) {
	t.Parallel()
	node := &corev1.Node{Status: corev1.NodeStatus{Conditions: []corev1.NodeCondition{
		{Type: corev1.NodeReady, Status: corev1.ConditionUnknown}, {Type: corev1.NodeDiskPressure, Status: corev1.ConditionTrue},
	}}}
	if toNode(node).Ready || toNode(&corev1.Node{}).Ready {
		t.Error("the node counts as ready")
	}
}

func TestACustomKindIsNotMistakenForABuiltInOne(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ apiVersion, kind, want string }{
		{"apps/v1", "DaemonSet", fleet.KindDaemonSet},
		{"batch/v1", "Job", fleet.KindJob},
		{"apps.kruise.io/v1alpha1", "DaemonSet", "DaemonSet.apps.kruise.io"},
		{"postgresql.cnpg.io/v1", "Cluster", "Cluster"},
	} {
		pod := &metav1.ObjectMeta{OwnerReferences: []metav1.OwnerReference{
			{APIVersion: "v1", Kind: "ConfigMap"}, {APIVersion: c.apiVersion, Kind: c.kind, Controller: new(true)},
		}}
		if got := ownerOf(pod).Kind; got != c.want {
			t.Errorf("%s %s is read as %s", c.apiVersion, c.kind, got)
		}
	}
}

func TestBudgetSelectorsAndFlags(t *testing.T) {
	t.Parallel()
	pod := &fleet.Pod{Labels: map[string]string{"app": "web"}}
	if plain := toBudget(&policyv1.PodDisruptionBudget{}); plain.Covers(pod) || plain.Stale || plain.AlwaysEvictUnready || plain.OperatorOwned {
		t.Errorf("a budget with no selector is read as %+v", plain)
	}
	full := toBudget(&policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{Generation: 2, OwnerReferences: []metav1.OwnerReference{{Kind: "Kafka"}}},
		Spec:       policyv1.PodDisruptionBudgetSpec{Selector: &metav1.LabelSelector{}, UnhealthyPodEvictionPolicy: new(policyv1.AlwaysAllow)},
		Status:     policyv1.PodDisruptionBudgetStatus{ObservedGeneration: 1},
	})
	if !full.Covers(pod) || !full.Stale || !full.AlwaysEvictUnready || !full.OperatorOwned {
		t.Errorf("a budget with an empty selector is read as %+v", full)
	}
}

func TestLocalVolumes(t *testing.T) {
	t.Parallel()
	for key, want := range map[string]bool{
		corev1.LabelHostname: true, "topology.topolvm.io/node": true, "openebs.io/nodename": true, "openebs.io/nodeid": true,
		corev1.LabelTopologyZone: false, "topology.ebs.csi.aws.com/zone": false,
	} {
		volume := toVolume(&corev1.PersistentVolume{Spec: corev1.PersistentVolumeSpec{NodeAffinity: &corev1.VolumeNodeAffinity{
			Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
				MatchExpressions: []corev1.NodeSelectorRequirement{{Key: key, Operator: corev1.NodeSelectorOpIn, Values: []string{"a"}}},
			}}},
		}}})
		if volume.Local != want {
			t.Errorf("a volume tied to one %s: local is %t", key, volume.Local)
		}
	}
}

func TestAVolumesOldZoneLabelLimitsItsReach(t *testing.T) {
	t.Parallel()
	volume := toVolume(&corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{corev1.LabelFailureDomainBetaZone: "eu-west-1b"}}})
	if volume.Reach == nil || volume.Local {
		t.Fatalf("got %+v", volume)
	}
	if rule := volume.Reach.NodeSelectorTerms[0].MatchExpressions[0]; rule.Key != corev1.LabelTopologyZone || rule.Values[0] != "eu-west-1b" {
		t.Errorf("got %+v", rule)
	}
}

func TestAControlledPodThatIsNotRestartedIsATask(t *testing.T) {
	t.Parallel()
	controller := []metav1.OwnerReference{{APIVersion: "tekton.dev/v1", Kind: "TaskRun", Name: "build", Controller: new(true)}}
	for policy, task := range map[corev1.RestartPolicy]bool{corev1.RestartPolicyAlways: false, corev1.RestartPolicyNever: true, corev1.RestartPolicyOnFailure: true} {
		pod := &corev1.Pod{Spec: corev1.PodSpec{RestartPolicy: policy}}
		bare := toPod(pod)
		pod.OwnerReferences = controller
		if controlled := toPod(pod); controlled.RunsToEnd() != task || bare.RunsToEnd() {
			t.Errorf("%s: controlled %t, bare %t", policy, controlled.RunsToEnd(), bare.RunsToEnd())
		}
	}
}

func TestOnlyServicesThatUseNodePortsCount(t *testing.T) {
	t.Parallel()
	pod := &fleet.Pod{Labels: map[string]string{"app": "proxy"}}
	for name, c := range map[string]struct {
		spec          corev1.ServiceSpec
		targets       string
		counts, local bool
	}{
		"cluster IP":       {spec: corev1.ServiceSpec{Type: corev1.ServiceTypeClusterIP}},
		"IP targets":       {spec: corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer}, targets: "ip"},
		"instance targets": {spec: corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer}, counts: true},
		"local node ports": {spec: corev1.ServiceSpec{Type: corev1.ServiceTypeNodePort, ExternalTrafficPolicy: "Local"}, counts: true, local: true},
	} {
		service := &corev1.Service{Spec: c.spec}
		service.Spec.Selector = pod.Labels
		service.Annotations = map[string]string{"service.beta.kubernetes.io/aws-load-balancer-nlb-target-type": c.targets}
		if got := toService(service); (got != nil) != c.counts || c.counts && got.NeedsNodeOf(pod) != c.local {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
