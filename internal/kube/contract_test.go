package kube_test

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/noderoll/noderoll/internal/contract"
	"github.com/noderoll/noderoll/internal/fleet"
)

func TestClusterContract(t *testing.T) {
	t.Parallel()
	contract.Cluster(t, func(t *testing.T) contract.ClusterRig { return rig{newWorld(t)} })
}

// rig plays the kubelet and the cluster's owner on a real control plane.
type rig struct{ *world }

func (r rig) Adapter() contract.ClusterAdapter { return r.connect(slowWatches) }
func (r rig) Now() time.Time                   { return time.Now() }
func (r rig) Tick()                            { time.Sleep(50 * time.Millisecond) }

func (r rig) Node() (fleet.NodeRef, string) {
	n := r.getNode()
	return fleet.NodeRef{Name: n.Name, UID: string(n.UID)}, path.Base(n.Spec.ProviderID)
}

func (r rig) SetCordon(cordoned bool) {
	r.patchNode(fmt.Sprintf(`{"spec": {"unschedulable": %t}}`, cordoned))
}

func (r rig) DeleteNode() {
	r.must(r.admin.CoreV1().Nodes().Delete(r.Context(), r.name, metav1.DeleteOptions{}))
}

func (r rig) ReplaceNode() {
	old := r.getNode()
	r.DeleteNode()
	create(r.world, r.admin.CoreV1().Nodes(), &corev1.Node{
		ObjectMeta: named(r.name), Spec: corev1.NodeSpec{ProviderID: old.Spec.ProviderID + "-next"}, Status: old.Status,
	})
}

func (r rig) StopPods() {
	pods, err := r.admin.CoreV1().Pods(r.name).List(r.Context(), metav1.ListOptions{})
	r.must(err)
	for _, pod := range pods.Items {
		if pod.DeletionTimestamp != nil {
			r.removePod(pod.Name)
		}
	}
}

func (r rig) Remove(a contract.App) {
	r.must(r.admin.AppsV1().DaemonSets(r.name).Delete(r.Context(), a.Name, metav1.DeleteOptions{}))
}

func (r rig) AddBudget(b contract.Budget) {
	spec := policyv1.PodDisruptionBudgetSpec{Selector: podsOf(b.App), MaxUnavailable: new(intstr.FromInt(b.MaxUnavailable))}
	if b.MinAvailable > 0 {
		spec.MinAvailable, spec.MaxUnavailable = new(intstr.FromInt(b.MinAvailable)), nil
	}
	if b.AlwaysAllow {
		spec.UnhealthyPodEvictionPolicy = new(policyv1.AlwaysAllow)
	}
	create(r.world, r.admin.PolicyV1().PodDisruptionBudgets(r.name), &policyv1.PodDisruptionBudget{ObjectMeta: named(b.Name), Spec: spec})
}

func (r rig) RefuseEvictions(_ contract.App, pod fleet.PodRef) {
	server := httptest.NewTLSServer(http.HandlerFunc(deny))
	r.Cleanup(server.Close)
	create(r.world, r.admin.AdmissionregistrationV1().ValidatingWebhookConfigurations(), &registrationv1.ValidatingWebhookConfiguration{
		ObjectMeta: named(r.name),
		Webhooks: []registrationv1.ValidatingWebhook{{
			Name: "drain.example.com", AdmissionReviewVersions: []string{"v1"}, SideEffects: new(registrationv1.SideEffectClassNone),
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: r.name}},
			ClientConfig: registrationv1.WebhookClientConfig{
				URL: &server.URL, CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
			},
			Rules: []registrationv1.RuleWithOperations{{
				Operations: []registrationv1.OperationType{registrationv1.Create},
				Rule:       registrationv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods/eviction"}},
			}},
		}},
	})
	// The API server takes a moment to start asking it.
	eventually(r.T, func() error {
		trial := &policyv1.Eviction{ObjectMeta: named(pod.Name), DeleteOptions: &metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}}}
		return says(r.admin.CoreV1().Pods(r.name).EvictV1(r.Context(), trial), "denied the request")
	})
}

func deny(w http.ResponseWriter, request *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(request.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Result: &metav1.Status{Message: "not yet"}}
	_ = json.NewEncoder(w).Encode(review) // The API server reports an answer that is cut short.
}
