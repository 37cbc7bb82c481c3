package e2e

import (
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/noderoll/noderoll/e2e/lab"
)

func TestCaseNoBudget(t *testing.T) {
	s := newStage(t, workers(1, lab.Deployment("cart", 2, "1")))
	plan := s.plan()

	s.lab.Hold("cart")
	s.approve(plan)
	s.awaitMidDrain()
	s.wantEffort(effort{Evictions: 1, Surges: 1})
	s.awaitPods("cart", 1)

	s.lab.Hold()
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Evictions: 2, Surges: 1, Terminations: 1})
}

func TestCaseTightBudget(t *testing.T) {
	budget := lab.Budget("keep-ledger", "ledger", 0)
	budget.Spec.MaxUnavailable, budget.Spec.MinAvailable = nil, new(intstr.FromInt32(1))
	s := newStage(t, workers(1, lab.Deployment("ledger", 1, "1"), budget))
	pod := s.awaitPods("ledger", 1)[0]
	s.awaitRefusal(pod, "disruption budget")

	plan := s.plan()
	blocker := s.awaitObstacle(plan, "tight_budget", pod.Name, "shop/keep-ledger", "Add a replica")
	s.approve(plan)
	s.wantToStayAt(effort{})

	s.tell(plan, "override", blocker, "the ledger may be down tonight")
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Deletions: 1, Surges: 1, Terminations: 1})
}

func TestCaseTwoBudgets(t *testing.T) {
	s := newStage(t, workers(1, lab.Deployment("cart", 2, "1"), lab.Budget("ours", "cart", 1), lab.Budget("theirs", "cart", 1)))
	s.awaitRefusal(s.awaitPods("cart", 2)[0], "more than one PodDisruptionBudget")

	plan := s.plan()
	s.awaitObstacle(plan, "two_budgets", "shop/ours", "shop/theirs")
	s.approve(plan)
	s.wantToStayAt(effort{})

	s.must(s.lab.Client.PolicyV1().PodDisruptionBudgets(lab.Namespace).Delete(t.Context(), "theirs", metav1.DeleteOptions{}))
	s.wantEnd(plan, "succeeded")
}

func TestCaseCrashLoop(t *testing.T) {
	s := newStage(t, carts(1))
	pods := s.awaitPods("cart", 2)
	for _, pod := range pods {
		s.must(s.lab.Report(t.Context(), &pod, lab.CrashLooping))
	}
	s.awaitRefusal(pods[0], "disruption budget")

	plan := s.plan()
	s.awaitObstacle(plan, "failing_replicas", "CrashLoopBackOff", "unhealthyPodEvictionPolicy: AlwaysAllow")
	s.approve(plan)
	s.wantToStayAt(effort{})

	s.patchBudget("cart", `{"spec": {"unhealthyPodEvictionPolicy": "AlwaysAllow"}}`)
	s.wantEnd(plan, "succeeded")
}

func TestCaseOperatorBudget(t *testing.T) {
	s := newStage(t, workers(1, lab.Deployment("primary", 1, "1")))
	pod, budget := s.awaitPods("primary", 1)[0], lab.Budget("primary", "primary", 0)
	// Any owner will do for an operator's resource.
	budget.OwnerReferences = pod.OwnerReferences
	s.must(s.lab.Deploy(t.Context(), budget))
	s.refuseFirstEviction("a switchover has begun")
	s.awaitRefusal(pod, "a switchover has begun")

	plan := s.plan()
	if len(plan.Blockers) > 0 {
		t.Fatalf("the plan is blocked: %+v", plan.Blockers)
	}
	s.approve(plan)
	s.awaitCordon(pod.Spec.NodeName)
	s.awaitPasses()
	s.awaitPods("primary", 1)

	// The operator sees the cordon.
	s.patchBudget("primary", `{"spec": {"maxUnavailable": 1}}`)
	s.wantEnd(plan, "succeeded")
	if refusals := s.events("action=pod.evict.refused"); len(refusals) == 0 || !strings.Contains(refusals[0].Reason, "a switchover has begun") {
		t.Errorf("the audit log has the refusals %+v", refusals)
	}
}

func (s *stage) patchBudget(name, patch string) {
	s.Helper()
	_, err := s.lab.Client.PolicyV1().PodDisruptionBudgets(lab.Namespace).Patch(s.Context(), name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	s.must(err)
}

// awaitRefusal shows by dry runs that Kubernetes itself will not evict a pod.
func (s *stage) awaitRefusal(pod corev1.Pod, words string) {
	s.Helper()
	s.until("the API server says "+words, func() bool {
		err := s.lab.Client.CoreV1().RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("eviction").
			Param("dryRun", metav1.DryRunAll).MaxRetries(0).Body(&policyv1.Eviction{ObjectMeta: lab.Named(pod.Name)}).Do(s.Context()).Error()
		return err != nil && strings.Contains(err.Error(), words)
	})
}

// refuseFirstEviction installs an admission webhook, which also refuses dry runs.
func (s *stage) refuseFirstEviction(message string) {
	s.Helper()
	var refused atomic.Bool
	webhook := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		review.Response = &admissionv1.AdmissionResponse{
			UID: review.Request.UID, Allowed: !*review.Request.DryRun && refused.Swap(true),
			Result: &metav1.Status{Code: http.StatusTooManyRequests, Message: message},
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(review) // The API server reports a broken answer.
	}))
	s.Cleanup(webhook.Close)
	s.must(s.lab.Create(s.Context(), &registrationv1.ValidatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "operator"},
		Webhooks: []registrationv1.ValidatingWebhook{{
			Name: "evictions.example.com", AdmissionReviewVersions: []string{"v1"}, SideEffects: new(registrationv1.SideEffectClassNoneOnDryRun),
			ClientConfig: registrationv1.WebhookClientConfig{
				URL: &webhook.URL, CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: webhook.Certificate().Raw}),
			},
			Rules: []registrationv1.RuleWithOperations{{
				Operations: []registrationv1.OperationType{registrationv1.Create},
				Rule:       registrationv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods/eviction"}},
			}},
		}},
	}))
}
