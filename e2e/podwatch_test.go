package e2e

import (
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"

	"github.com/noderoll/noderoll/e2e/lab"
)

// podWatch sees every change of the apps' pods, in order, and is in nobody's way.
type podWatch struct {
	// required is how many ready pods each app's budget asks for.
	required int

	mu sync.Mutex
	// ready has the ready pods of each app.
	ready      map[string]map[types.UID]bool
	stuckSince map[types.UID]time.Time
	podFigures
}

type podFigures struct {
	evictions     int
	unschedulable time.Duration
	harms         []string
}

func (s *stage) watchPods(required int) *podWatch {
	s.Helper()
	w := &podWatch{required: required, ready: map[string]map[types.UID]bool{}, stuckSince: map[types.UID]time.Time{}}
	api := s.lab.Client.CoreV1().Pods(lab.Namespace)
	list, err := api.List(s.Context(), metav1.ListOptions{})
	s.must(err)
	for i := range list.Items {
		w.see(&list.Items[i], false)
	}
	// Unlike an informer, this never passes over a change.
	events, err := watchtools.NewRetryWatcherWithContext(s.Context(), list.ResourceVersion, &cache.ListWatch{WatchFuncWithContext: api.Watch})
	s.must(err)
	go func() {
		for event := range events.ResultChan() {
			if pod, ok := event.Object.(*corev1.Pod); ok {
				w.see(pod, event.Type == watch.Deleted)
			}
		}
	}()
	return w
}

func (w *podWatch) see(pod *corev1.Pod, gone bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.countReady(pod, !gone && pod.DeletionTimestamp == nil && condition(pod, corev1.PodReady).Status == corev1.ConditionTrue)

	since, wasStuck := w.stuckSince[pod.UID]
	if stuck := !gone && condition(pod, corev1.PodScheduled).Reason == corev1.PodReasonUnschedulable; stuck && !wasStuck {
		w.stuckSince[pod.UID] = time.Now()
	} else if wasStuck && !stuck {
		w.unschedulable += time.Since(since)
		delete(w.stuckSince, pod.UID)
	}

	// A pod that is collected from a node that has ended is Failed, even if it was evicted first.
	if evicted := condition(pod, corev1.DisruptionTarget).Reason == "EvictionByEvictionAPI"; gone && evicted && pod.Status.Phase != corev1.PodFailed {
		w.evictions++
	} else if gone {
		w.harms = append(w.harms, "pod "+pod.Name+" was killed")
	}
}

func (w *podWatch) countReady(pod *corev1.Pod, ready bool) {
	app := pod.Labels["app"]
	switch {
	case ready && w.ready[app] == nil:
		w.ready[app] = map[types.UID]bool{pod.UID: true}
	case ready:
		w.ready[app][pod.UID] = true
	case w.ready[app][pod.UID]:
		if delete(w.ready[app], pod.UID); len(w.ready[app]) < w.required {
			w.harms = append(w.harms, fmt.Sprintf("%s was left with %d ready pods", app, len(w.ready[app])))
		}
	}
}

// take returns the figures since the last take, once the watch has reached these pods,
// which must all be ready.
func (w *podWatch) take(s *stage, pods []corev1.Pod) podFigures {
	s.Helper()
	s.until("the watch of pods has caught up", func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		return !slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return !w.ready[pod.Labels["app"]][pod.UID] })
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	figures := w.podFigures
	w.podFigures = podFigures{}
	return figures
}

func condition(pod *corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	if i := slices.IndexFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == kind }); i >= 0 {
		return pod.Status.Conditions[i]
	}
	return corev1.PodCondition{}
}
