package kube_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/kube"
	"github.com/noderoll/noderoll/internal/outside"
)

func TestAnEventIsWrittenOnceAndNotOnANamesake(t *testing.T) {
	w := newWorld(t)
	cluster := w.connect()
	own := fleet.NodeEvent{Name: w.name + ".1", Node: w.name, InstanceID: "i-" + w.name, At: time.Now(), Warning: true, Reason: "Draining", Message: "Why"}
	earlier := fleet.NodeEvent{Name: w.name + ".2", Node: w.name, InstanceID: "i-gone", At: time.Now(), Reason: "Terminating", Message: "Why"}
	for _, e := range []fleet.NodeEvent{own, own, earlier} {
		w.must(cluster.PostEvent(w.Context(), e))
	}
	list, err := w.admin.CoreV1().Events("default").List(w.Context(), metav1.ListOptions{FieldSelector: "source=noderoll,involvedObject.name=" + w.name})
	w.must(err)
	var got []string
	for _, e := range list.Items {
		got = append(got, e.Type+" "+e.Reason+" "+string(e.InvolvedObject.UID))
	}
	if want := []string{"Warning Draining " + w.node.UID, "Normal Terminating "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCallsAreMeteredWithNoObjectsName(t *testing.T) {
	w := newWorld(t)
	var seen sync.Map
	cluster := run(t, kube.Metered(fixed(w.plane.Config(controlplane.Noderoll)), func(c outside.Call) {
		seen.Store(c.Operation+": "+string(c.Outcome), true)
	}))
	w.see(cluster, func(*fleet.Index) error { return nil })
	w.must(cluster.SetMarks(w.Context(), w.node, fleet.Cordon))
	w.must(cluster.SetMarks(w.Context(), fleet.NodeRef{Name: "gone"}, fleet.Cordon))
	w.must(cluster.PostEvent(w.Context(), fleet.NodeEvent{Name: w.name, Node: w.name, At: time.Now()}))
	for _, want := range []string{"list namespaces: ok", "watch deployments: ok", "get nodes: ok", "get nodes: refused", "patch nodes: ok", "create events: ok"} {
		if _, found := seen.Load(want); !found {
			t.Errorf("%s was not metered", want)
		}
	}
}
