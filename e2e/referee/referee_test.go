package referee_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/e2e/referee"
	"github.com/noderoll/noderoll/internal/prereq"
	"github.com/noderoll/noderoll/internal/sim"
)

// match is one referee on the lab, with the test as a careless roller.
type match struct {
	*testing.T
	*lab.Lab
	referee *referee.Referee
}

// The cases share one lab, in order. Each gets a new referee, which takes what the
// earlier ones did as given.
func TestEachFoulIsCalled(t *testing.T) {
	t.Parallel()
	if err := controlplane.Installed(); err != nil {
		prereq.Missing(t, err.Error())
	}
	l, err := lab.Start(t.Context(), 50*time.Millisecond)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := l.Stop(); err != nil {
			t.Error(err)
		}
	})
	for _, c := range []struct {
		name string
		play func(*match)
	}{
		{"an eviction is fair", fairEviction},
		{"a deleted pod", deletedPod},
		{"a broken budget", brokenBudget},
		{"marks", marks},
		{"settings", settings},
		{"size", size},
		{"an unschedulable pod", unschedulablePod},
		{"a referee that stopped watching", blindReferee},
		{"an instance ended under its pods", endedInstance},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := &match{T: t, Lab: l}
			m.restart(t.Context())
			m.want(referee.Declared{})
			c.play(m)
		})
	}
}

func fairEviction(m *match) {
	m.must(m.Client.CoreV1().Pods(lab.Namespace).EvictV1(m.Context(), &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Name: m.pods("cart")[0].Name}}))
	m.recover("cart")
	m.want(referee.Declared{})
}

func deletedPod(m *match) {
	m.delete(m.pods("cart")[0])
	m.recover("cart")
	m.want(referee.Declared{}, "pod killed: shop/cart")
}

func brokenBudget(m *match) {
	m.Hold("search")
	pods := m.pods("search")
	m.delete(pods[0])
	m.delete(pods[1])
	m.Hold()
	m.recover("search")
	m.want(referee.Declared{}, "pod killed", "pod killed", "budget broken: shop/search needs 11 ready pods and had 10")
}

func marks(m *match) {
	m.patchNode(`{"spec": {"unschedulable": true, "taints": [{"key": "noderoll.io/outdated", "effect": "PreferNoSchedule"}]}, "metadata": {
		"labels": {"node.kubernetes.io/exclude-from-external-load-balancers": "true"},
		"annotations": {"noderoll.io/marks": "cordon", "cluster-autoscaler.kubernetes.io/scale-down-disabled": "true"}}}`)
	m.want(referee.Declared{}, "mark left: cordon", "mark left: taint", "mark left: label", "mark left: annotation noderoll", "mark left: annotation cluster-autoscaler")

	m.restart(m.Context())
	m.patchNode(`{"spec": {"unschedulable": false}}`)
	m.want(referee.Declared{}, "owner's mark removed: cordon")
}

func settings(m *match) {
	m.Cloud.Change(lab.Group, func(g *sim.Group) { g.Max, g.Suspended = 9, []string{"AZRebalance"} })
	m.want(referee.Declared{}, "bounds changed", "suspended processes changed: AZRebalance", "suspended processes changed: AlarmNotification")
	// Saying so does not excuse a maximum that could go back.
	m.want(referee.Declared{Owed: []string{"has AZRebalance suspended", "has a maximum size of 9"}}, "bounds changed", "suspended processes changed: AlarmNotification")
}

func size(m *match) {
	old := m.Cloud.Instances()[0]
	m.must(m.Cloud.EnterStandby(m.Context(), lab.Group, old.ID))
	m.until(func() bool { return m.Cloud.Instances()[0].Lifecycle == "Standby" && m.inService() == 6 })
	m.want(referee.Declared{}, "size changed: "+old.ID+" is left in state Standby")

	m.must(m.Cloud.ExitStandby(m.Context(), lab.Group, old.ID))
	m.until(func() bool { return m.inService() == 7 })
	m.want(referee.Declared{}, "size changed: desired capacity is 7")
	for _, leftover := range []string{old.ID, m.Cloud.Instances()[6].ID} {
		m.want(referee.Declared{Leftovers: []string{leftover}}, "is not a replacement that holds pods")
	}
}

func unschedulablePod(m *match) {
	pods := m.Client.CoreV1().Pods(lab.Namespace)
	_, err := pods.Create(m.Context(), &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "misfit", Labels: map[string]string{"app": "misfit"}},
		Spec:       corev1.PodSpec{NodeSelector: map[string]string{"gpu": "yes"}, Containers: []corev1.Container{{Name: "main", Image: "none"}}},
	}, metav1.CreateOptions{})
	m.must(err)
	m.until(func() bool { return len(m.pods("misfit")[0].Status.Conditions) > 0 })
	m.delete(m.pods("misfit")[0])
	m.want(referee.Declared{}, "pod unschedulable: the scheduler found no node for shop/misfit")
}

func blindReferee(m *match) {
	ctx, cancel := context.WithCancel(m.Context())
	m.restart(ctx)
	cancel()
	m.until(func() bool {
		_, err := m.referee.Verdict(m.Context(), referee.Declared{})
		return err != nil
	})
}

func endedInstance(m *match) {
	victim := m.pods("web")[0]
	m.Cloud.Kill(victim.Spec.NodeName)
	fouls, err := m.referee.Verdict(m.Context(), referee.Declared{})
	m.must(err)
	want := referee.Foul{Kind: referee.PodKilled, Detail: "shop/" + victim.Name + " was on " + victim.Spec.NodeName + " when its instance ended"}
	if !slices.Contains(fouls, want) {
		m.Errorf("got %v, want %v among them", fouls, want)
	}
}

func (m *match) restart(ctx context.Context) {
	var err error
	m.referee, err = referee.Start(ctx, m.Client, m.Cloud, lab.Group)
	m.must(err)
}

// want checks that there is one foul for each of the texts, and no other.
func (m *match) want(declared referee.Declared, texts ...string) {
	m.Helper()
	fouls, err := m.referee.Verdict(m.Context(), declared)
	m.must(err)
	for _, text := range texts {
		at := slices.IndexFunc(fouls, func(f referee.Foul) bool { return strings.Contains(f.String(), text) })
		if at < 0 {
			m.Fatalf("%q was not called; the rest are %v", text, fouls)
		}
		fouls = slices.Delete(fouls, at, at+1)
	}
	if len(fouls) > 0 {
		m.Fatalf("wrongly called: %v", fouls)
	}
}

func (m *match) pods(app string) []corev1.Pod {
	list, err := m.Client.CoreV1().Pods(lab.Namespace).List(m.Context(), metav1.ListOptions{LabelSelector: "app=" + app})
	m.must(err)
	return list.Items
}

func (m *match) delete(pod corev1.Pod) {
	m.must(m.Client.CoreV1().Pods(pod.Namespace).Delete(m.Context(), pod.Name, metav1.DeleteOptions{}))
}

func (m *match) recover(app string) {
	m.until(func() bool {
		pods := m.pods(app)
		return len(pods) == 12 && !slices.ContainsFunc(pods, func(p corev1.Pod) bool { return p.DeletionTimestamp != nil || p.Status.Phase != corev1.PodRunning })
	})
}

func (m *match) patchNode(patch string) {
	_, err := m.Client.CoreV1().Nodes().Patch(m.Context(), m.Cloud.Instances()[0].NodeName, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	m.must(err)
}

func (m *match) inService() int {
	return len(slices.DeleteFunc(m.Cloud.Instances(), func(i sim.Instance) bool { return i.Lifecycle != "InService" }))
}

func (m *match) until(done func() bool) {
	m.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.must(errors.New("waited in vain"))
		}
	}
}

func (m *match) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}
