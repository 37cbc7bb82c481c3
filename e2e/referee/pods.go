package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/watch"
)

// budget is a PodDisruptionBudget, and how many ready pods it needed at the start.
type budget struct {
	namespace, name string
	selector        labels.Selector
	needs           int
}

func (r *Referee) readBudgets(ctx context.Context) ([]budget, error) {
	list, err := r.client.PolicyV1().PodDisruptionBudgets(metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	var budgets []budget
	for _, b := range list.Items {
		selector, err := metav1.LabelSelectorAsSelector(b.Spec.Selector)
		if err != nil {
			return nil, err
		}
		budgets = append(budgets, budget{b.Namespace, b.Name, selector, int(b.Status.DesiredHealthy)})
	}
	return budgets, nil
}

// watchPods judges every change of every pod, in order. It uses one raw watch,
// because an informer may pass over changes when it lists again.
func (r *Referee) watchPods(ctx context.Context) error {
	api := r.client.CoreV1().Pods(metav1.NamespaceAll)
	list, err := api.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for i := range list.Items {
		r.pods[nameOf(&list.Items[i])] = &list.Items[i]
	}
	events, err := api.Watch(ctx, metav1.ListOptions{ResourceVersion: list.ResourceVersion})
	if err != nil {
		return err
	}
	go func() {
		defer events.Stop()
		for event := range events.ResultChan() {
			pod, ok := event.Object.(*corev1.Pod)
			if !ok {
				r.lose(fmt.Errorf("the watch of pods failed: %v", event.Object))
				return
			}
			r.judgePod(pod, event.Type == watch.Deleted)
		}
		r.lose(errors.New("the watch of pods ended"))
	}()
	return nil
}

func (r *Referee) lose(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.blind = errors.Join(r.blind, err)
}

func (r *Referee) judgePod(pod *corev1.Pod, gone bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pods[nameOf(pod)] = pod; gone {
		delete(r.pods, nameOf(pod))
	}
	if !isWorkload(pod) {
		return
	}
	// The Eviction API, and nothing else, leaves this condition before it deletes.
	evicted := has(pod, corev1.DisruptionTarget, corev1.ConditionTrue, "EvictionByEvictionAPI")
	if (gone || pod.DeletionTimestamp != nil) && pod.Spec.NodeName != "" && !evicted {
		r.fouls[foul(PodKilled, "%s was deleted without an eviction", nameOf(pod))] = true
	}
	if has(pod, corev1.PodScheduled, corev1.ConditionFalse, corev1.PodReasonUnschedulable) {
		r.fouls[foul(PodUnschedulable, "the scheduler found no node for %s", nameOf(pod))] = true
	}
	for _, b := range r.budgets {
		if ready := r.countReady(b); ready < b.needs {
			r.fouls[foul(BudgetBroken, "%s/%s needs %d ready pods and had %d", b.namespace, b.name, b.needs, ready)] = true
		}
	}
}

func (r *Referee) countReady(b budget) int {
	ready := 0
	for _, pod := range r.pods {
		if pod.Namespace == b.namespace && b.selector.Matches(labels.Set(pod.Labels)) &&
			pod.DeletionTimestamp == nil && has(pod, corev1.PodReady, corev1.ConditionTrue, "") {
			ready++
		}
	}
	return ready
}

// checkMachines looks for pods on the instances that have newly ended, or with
// all on every one that has. Such pods stay in the API, as their kubelet is dead.
func (r *Referee) checkMachines(ctx context.Context, all bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	running := map[string]bool{}
	for _, instance := range r.cloud.Instances() {
		running[instance.NodeName] = !strings.HasPrefix(string(instance.Lifecycle), "Terminat")
		if _, known := r.machines[instance.NodeName]; !known {
			r.machines[instance.NodeName] = false
		}
	}
	for node, ended := range r.machines {
		if running[node] || ended && !all {
			continue
		}
		r.machines[node] = true
		pods, err := r.client.CoreV1().Pods(metav1.NamespaceAll).List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + node})
		if err != nil {
			r.blind = errors.Join(r.blind, err)
			continue
		}
		for _, pod := range pods.Items {
			if isWorkload(&pod) {
				r.fouls[foul(PodKilled, "%s was on %s when its instance ended", nameOf(&pod), node)] = true
			}
		}
	}
}

// isWorkload is false for the pods that may go down with their node.
func isWorkload(pod *corev1.Pod) bool {
	owner := metav1.GetControllerOf(pod)
	return (owner == nil || owner.Kind != "DaemonSet") && pod.Status.Phase != corev1.PodSucceeded
}

func has(pod *corev1.Pod, kind corev1.PodConditionType, status corev1.ConditionStatus, reason string) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == kind && c.Status == status && c.Reason == reason
	})
}

func nameOf(pod *corev1.Pod) string { return pod.Namespace + "/" + pod.Name }
