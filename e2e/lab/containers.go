package lab

import (
	"context"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/tools/cache"
)

// chore is the start or the stop of one pod.
type chore struct {
	pod  types.UID
	stop bool
}

// choreOf reports false if a pod needs nothing of a kubelet.
func choreOf(pod *corev1.Pod) (chore, bool) {
	switch {
	case pod.Spec.NodeName == "":
		return chore{}, false
	case pod.DeletionTimestamp != nil:
		// A pod that has stopped is left to its finalizers.
		return chore{pod.UID, true}, *pod.DeletionGracePeriodSeconds > 0
	}
	return chore{pod.UID, false}, pod.Status.Phase == corev1.PodPending
}

// runPods starts and stops pods until ctx ends. Each has its own timer, which runs from
// when the watch shows it.
func (k *kubelets) runPods(ctx context.Context) {
	var chores sync.WaitGroup
	defer chores.Wait()
	pods, begun := coreinformers.NewPodInformer(k.client, metav1.NamespaceAll, 0, cache.Indexers{}), map[chore]bool{}
	notice := func(item any) {
		if job, needed := choreOf(item.(*corev1.Pod)); needed && !begun[job] {
			begun[job] = true
			chores.Go(func() { k.tend(ctx, pods.GetStore(), item.(*corev1.Pod), job) })
		}
	}
	// Only an informer that has stopped refuses a handler.
	_, _ = pods.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: notice, UpdateFunc: func(_, after any) { notice(after) }})
	pods.RunWithContext(ctx)
}

func (k *kubelets) tend(ctx context.Context, pods cache.Store, pod *corev1.Pod, job chore) {
	delay := k.timing.PodStart
	if job.stop {
		delay = k.timing.PodStop
	}
	select {
	case <-ctx.Done():
		return
	case <-time.After(delay):
	}
	persist(ctx, nil, func() bool {
		item, exists, _ := pods.Get(pod) // A store in memory cannot fail.
		if !exists {
			return true
		}
		latest := item.(*corev1.Pod)
		now, needed := choreOf(latest)
		return now != job || !needed || k.try(ctx, latest, job)
	})
}

func (k *kubelets) try(ctx context.Context, pod *corev1.Pod, job chore) (done bool) {
	switch {
	case !k.works(pod.Spec.NodeName):
		return false
	case job.stop:
		options := metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))}
		return k.client.CoreV1().Pods(pod.Namespace).Delete(ctx, pod.Name, options) == nil
	}
	return !slices.Contains(*k.held.Load(), pod.Labels["app"]) && k.Report(ctx, pod, Running) == nil
}
