package e2e

import (
	"fmt"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/lab/child"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
)

func TestARolloutShowsInKubectlAndInTheMetrics(t *testing.T) {
	s := newStage(t, workers(1, lab.Deployment("cart", 2, "1")))
	port, err := child.FreePort()
	s.must(err)
	address := fmt.Sprint("127.0.0.1:", port)
	s.serve(lab.Settings{Env: []string{"NODEROLL_METRICS_LISTEN=" + address}})
	plan, node := s.awaitPlan(rolloutJSON{}), s.old[0].NodeName
	s.awaitMetric(`noderoll_nodes{cluster="lab",group="`+lab.Group+`",state="outdated"}`, 1)
	s.awaitMetric(`noderoll_rollouts{cluster="lab",state="awaiting_approval"}`, 1)
	s.wantNoWrites()

	s.getWithoutToken(s.noderoll.URL+"/metrics", http.StatusUnauthorized)
	// Not through send, which would hold this answer to the API's document.
	answer, err := http.DefaultTransport.RoundTrip(s.request(http.MethodGet, "http://"+address+"/api/v1/groups", nil))
	s.must(err)
	if s.must(answer.Body.Close()); answer.StatusCode != http.StatusNotFound {
		t.Errorf("the metrics' own port answers the API with %s", answer.Status)
	}
	if text := s.getWithoutToken("http://"+address+"/metrics", http.StatusOK); !strings.Contains(text, "\nnoderoll_database_up 1\n") || !strings.Contains(text, "\ngo_goroutines ") {
		t.Errorf("the metrics' own port has:\n%s", text)
	}

	s.lab.Hold("cart")
	s.approve(plan)
	s.awaitMidDrain()
	s.awaitMetric(`noderoll_rollout_nodes{cluster="lab",step="draining"}`, 1)
	s.post(plan.path()+"/pause", map[string]string{"reason": "a sale begins"}, http.StatusOK)
	rest := `\. Approved by \S*pipeline\S*\. It is outdated: .*version 1.*\. See ` + regexp.QuoteMeta(s.noderoll.URL+plan.path()) + "\n"
	// Kubernetes registers the node in its own time.
	const others = `(?:.* node-controller .*\n)*`
	t.Log(s.awaitKubectl(`Normal +ReplacementStarted .*\n`+others+` +Normal +Draining +\S+ +noderoll +Rollout \d+ is draining this node`+rest+others+
		` +Normal +RolloutPaused .* is paused by \S*pipeline\S*: a sale begins`+rest, "describe", "node", node))

	s.post(plan.path()+"/resume", map[string]string{}, http.StatusOK)
	s.lab.Hold()
	s.wantEnd(plan, "succeeded")
	s.awaitKubectl(`Terminating .* is terminating this node's instance`+rest, "events", "-n", "default", "--for", "node/"+node)
	for series, want := range map[string]float64{
		`noderoll_nodes{cluster="lab",group="` + lab.Group + `",state="outdated"}`:                           0,
		`noderoll_rollouts{cluster="lab",state="succeeded"}`:                                                 1,
		`noderoll_nodes_finished_total{cluster="lab",step="replaced"}`:                                       1,
		`noderoll_step_duration_seconds_count{cluster="lab",step="draining"}`:                                1,
		`noderoll_calls_total{api="aws",cluster="lab",operation="autoscaling:EnterStandby",outcome="ok"}`:    1,
		`noderoll_calls_total{api="kubernetes",cluster="lab",operation="create pods/eviction",outcome="ok"}`: 2,
		`noderoll_calls_total{api="kubernetes",cluster="lab",operation="create events",outcome="ok"}`:        5,
		`noderoll_deliveries{destination="kubernetes:lab",state="pending"}`:                                  0,
	} {
		s.awaitMetric(series, want)
	}
	text := s.scrape()
	if drained, _ := metricIn(text, `noderoll_step_duration_seconds_sum{cluster="lab",step="draining"}`); drained <= 0 {
		t.Errorf("the drain took %v seconds", drained)
	}
	if name := regexp.MustCompile(node + "|" + s.old[0].ID + "|cart").FindString(text); name != "" {
		t.Errorf("the metrics name %s", name)
	}
}

func TestARolloutGoesOnWithoutTheRightToWriteEvents(t *testing.T) {
	s := newStage(t, workers(2, lab.Deployment("cart", 2, "1")))
	rights := controlplane.Rights()
	for i := range rights {
		rights[i].Resources = slices.DeleteFunc(rights[i].Resources, func(resource string) bool { return resource == "events" })
	}
	s.setRights(rights)
	plan := s.plan()
	s.approve(plan)
	s.wantEnd(plan, "succeeded")

	// Each node has three Events.
	s.awaitMetric(`noderoll_deliveries{destination="kubernetes:lab",state="pending"}`, 5)
	s.awaitMetric(`noderoll_deliveries{destination="kubernetes:lab",state="failing"}`, 0)
	s.awaitMetric(`noderoll_deliveries{destination="kubernetes:lab",state="given_up"}`, 1)
	if log := s.noderoll.Tail(1 << 20); !strings.Contains(log, "noderoll may not create events") || !strings.Contains(log, "docs/kubernetes.md") {
		t.Errorf("the log does not name the right:\n%s", log)
	}
	// The next test gets this control plane, unless this one has failed.
	s.setRights(controlplane.Rights())
}

func (s *stage) setRights(rules []rbacv1.PolicyRule) {
	s.Helper()
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: string(controlplane.Noderoll)}, Rules: rules}
	_, err := s.lab.Client.RbacV1().ClusterRoles().Update(s.Context(), role, metav1.UpdateOptions{})
	s.must(err)
}

func (s *stage) getWithoutToken(url string, wantStatus int) string {
	s.Helper()
	request := s.request(http.MethodGet, url, nil)
	request.Header.Del("Authorization")
	return string(s.send(request, wantStatus))
}

func (s *stage) scrape() string {
	s.Helper()
	return string(s.send(s.request(http.MethodGet, s.noderoll.URL+"/metrics", nil), http.StatusOK))
}

func metricIn(text, series string) (value float64, found bool) {
	_, rest, _ := strings.Cut(text, "\n"+series+" ")
	number, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(number, 64)
	return value, err == nil
}

func (s *stage) awaitMetric(series string, want float64) {
	s.Helper()
	s.until(fmt.Sprint(series, " is ", want), func() bool {
		got, found := metricIn(s.scrape(), series)
		return found && got == want
	})
}

// awaitKubectl runs the real one until its output matches, and returns that part.
func (s *stage) awaitKubectl(pattern string, args ...string) string {
	s.Helper()
	var output []byte
	wanted, flags := regexp.MustCompile(pattern), []string{"--kubeconfig", s.lab.Kubeconfig(controlplane.Admin), "--cache-dir", s.TempDir()}
	s.onFailure(func() { s.Logf("kubectl %v printed:\n%s", args, output) })
	s.until("kubectl prints "+pattern, func() bool {
		var err error
		output, err = exec.CommandContext(s.Context(), "kubectl", slices.Concat(flags, args)...).CombinedOutput()
		s.must(err)
		return wanted.Match(output)
	})
	return string(wanted.Find(output))
}
