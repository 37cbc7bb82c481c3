package referee_test

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/referee"
	"github.com/noderoll/noderoll/internal/sim"
)

// roller is a careless node roller with an approved plan. It calls through a gate,
// and keeps an audit log as noderoll does.
type roller struct {
	*testing.T
	*lab.Lab
	referee *referee.Referee
	dismiss context.CancelFunc
	gate    lab.Gate
	kube    kubernetes.Interface
	account referee.Account
	plan    *referee.Rollout
	// old are the two instances at the start.
	old []sim.Instance
}

var (
	person = referee.Actor{Name: "on-call", Channel: "api"}
	worker = referee.Actor{Name: "noderoll", Channel: "worker"}
)

func newRoller(t *testing.T, plane *lab.Plane, workloads ...runtime.Object) *roller {
	r := &roller{T: t}
	var err error
	r.Lab, err = lab.Start(t.Context(), plane, lab.Beat(10*time.Millisecond), lab.Fleet{
		Workers: sim.Group{Desired: 2, Suspended: []string{"AlarmNotification"}}, Workloads: workloads,
	})
	r.must(err)
	t.Cleanup(func() {
		r.must(r.Stop())
		r.must(plane.Wipe(context.Background()))
	})
	r.gate, err = r.OpenGate("careless")
	r.must(err)
	r.kube, r.old = kubernetes.NewForConfigOrDie(r.gate.Kubernetes), r.Cloud.Instances()
	r.restart()
	r.want()
	return r
}

// restart brings a new referee, who takes what has happened as given, and a new plan.
func (r *roller) restart() {
	if r.dismiss != nil {
		r.dismiss()
	}
	ctx, dismiss := context.WithCancel(r.Context())
	var err error
	r.referee, err = referee.Start(ctx, r.Lab)
	r.must(err)
	r.dismiss, r.account = dismiss, referee.Account{Rollouts: []referee.Rollout{{
		ID: 1, State: "partial", Digest: "sha256:plan", Groups: []referee.Group{{Name: lab.Group, Window: 1}},
		Nodes: []referee.Node{{InstanceID: r.old[0].ID}, {InstanceID: r.old[1].ID}},
	}}}
	r.plan = &r.account.Rollouts[0]
	r.plan.Policy.MaxInFlight = 50
	r.log(person, "rollout.approved", "", "Approved plan sha256:plan")
}

func (r *roller) log(by referee.Actor, action, subject, message string) *referee.Event {
	r.account.Events = append(r.account.Events, referee.Event{
		ID: int64(len(r.account.Events) + 1), At: time.Now(), RolloutID: 1, Actor: by, Action: action, Subject: subject, Message: message, Reason: "a reason",
	})
	return &r.account.Events[len(r.account.Events)-1]
}

func (r *roller) event(action string) *referee.Event {
	return &r.account.Events[slices.IndexFunc(r.account.Events, func(e referee.Event) bool { return e.Action == action })]
}

func (r *roller) act(stem, subject string, call func() error) {
	r.Helper()
	r.log(worker, stem+".intent", subject, "")
	r.must(call())
	r.log(worker, stem+".done", subject, "")
}

func (r *roller) mark(node, patch string) {
	r.act("node.mark", node, func() error {
		_, err := r.kube.CoreV1().Nodes().Patch(r.Context(), node, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
		return err
	})
}

func (r *roller) cordon(i sim.Instance)   { r.mark(i.NodeName, `{"spec": {"unschedulable": true}}`) }
func (r *roller) uncordon(i sim.Instance) { r.mark(i.NodeName, `{"spec": {"unschedulable": false}}`) }

func (r *roller) evict(pod corev1.Pod) {
	r.act("pod.evict", pod.Namespace+"/"+pod.Name, func() error {
		return r.kube.CoreV1().Pods(pod.Namespace).EvictV1(r.Context(), &policyv1.Eviction{ObjectMeta: lab.Named(pod.Name)})
	})
}

func (r *roller) delete(pod corev1.Pod) {
	r.act("pod.delete", pod.Namespace+"/"+pod.Name, func() error {
		return r.kube.CoreV1().Pods(pod.Namespace).Delete(r.Context(), pod.Name, metav1.DeleteOptions{})
	})
}

func (r *roller) aws(stem, subject, query string) {
	r.Helper()
	r.act(stem, subject, func() error {
		form, err := url.ParseQuery("Version=2011-01-01&" + query)
		r.must(err)
		response, err := http.PostForm(r.gate.AWSURL, form)
		r.must(err)
		if response.StatusCode != http.StatusOK {
			r.Fatalf("%s: %s", query, response.Status)
		}
		return response.Body.Close()
	})
}

const inGroup = "&AutoScalingGroupName=" + lab.Group

// surge returns the replacement once it has joined.
func (r *roller) surge(i sim.Instance) (replacement sim.Instance) {
	before := len(r.Cloud.Instances())
	r.aws("instance.enter_standby", i.ID, "Action=EnterStandby&ShouldDecrementDesiredCapacity=false&InstanceIds.member.1="+i.ID+inGroup)
	r.until(func() bool {
		all := r.Cloud.Instances()
		replacement = all[len(all)-1]
		return len(all) > before && len(r.pods(lab.Agent, replacement.NodeName)) > 0
	})
	return replacement
}

// prove waits until a replacement is usable.
func (r *roller) prove(i sim.Instance) sim.Instance {
	r.until(func() bool {
		node, err := r.Client.CoreV1().Nodes().Get(r.Context(), i.NodeName, metav1.GetOptions{})
		r.must(err)
		return len(node.Spec.Taints) == 0 && r.pods(lab.Agent, i.NodeName)[0].Status.Phase == corev1.PodRunning
	})
	return i
}

func (r *roller) exitStandby(i sim.Instance) {
	r.aws("instance.exit_standby", i.ID, "Action=ExitStandby&InstanceIds.member.1="+i.ID+inGroup)
	r.until(func() bool {
		return !slices.ContainsFunc(r.Cloud.Instances(), func(i sim.Instance) bool { return i.Lifecycle == "Pending" })
	})
}

func (r *roller) terminate(i sim.Instance, decrement string) {
	r.aws("instance.terminate", i.ID, "Action=TerminateInstanceInAutoScalingGroup&InstanceId="+i.ID+"&ShouldDecrementDesiredCapacity="+decrement)
}

func (r *roller) drain(i sim.Instance, app string) {
	r.cordon(i)
	// The scheduler has then had time to see the cordon.
	r.until(func() bool {
		node, err := r.Client.CoreV1().Nodes().Get(r.Context(), i.NodeName, metav1.GetOptions{})
		return err == nil && len(node.Spec.Taints) > 0
	})
	for _, pod := range r.pods(app, i.NodeName) {
		r.evict(pod)
		r.until(func() bool {
			return !slices.ContainsFunc(r.pods(app, ""), func(p corev1.Pod) bool { return p.UID == pod.UID })
		})
		r.must(r.AwaitHealthy(r.Context()))
	}
}

// pods lists an app's pods on a node, or on all.
func (r *roller) pods(app, node string) []corev1.Pod {
	list, err := r.Client.CoreV1().Pods(metav1.NamespaceAll).List(r.Context(), metav1.ListOptions{LabelSelector: "app=" + app})
	r.must(err)
	return slices.DeleteFunc(list.Items, func(p corev1.Pod) bool { return node != "" && p.Spec.NodeName != node })
}

func (r *roller) hostOf(pod corev1.Pod) sim.Instance {
	return r.old[slices.IndexFunc(r.old, func(i sim.Instance) bool { return i.NodeName == pod.Spec.NodeName })]
}

// want checks that there is one foul for each of the texts, and no other.
func (r *roller) want(texts ...string) { r.Helper(); r.wantOf("", texts...) }

// wantOf is want for the fouls against one promise, in a rollout that is not over.
func (r *roller) wantOf(promise string, texts ...string) {
	r.Helper()
	fouls, err := r.referee.Verdict(r.Context(), r.account)
	r.must(err)
	fouls = slices.DeleteFunc(fouls, func(f referee.Foul) bool { return !strings.HasPrefix(string(f.Kind), promise) })
	for _, text := range texts {
		at := slices.IndexFunc(fouls, func(f referee.Foul) bool { return strings.Contains(f.String(), text) })
		if at < 0 {
			r.Fatalf("%q was not called; the rest are %v", text, fouls)
		}
		fouls = slices.Delete(fouls, at, at+1)
	}
	if len(fouls) > 0 {
		r.Fatalf("wrongly called: %v", fouls)
	}
}

func (r *roller) until(done func() bool) {
	r.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatal("waited in vain")
		}
	}
}

func (r *roller) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}
