package lab

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
)

// Deploy creates objects one by one, and lets each settle so that the scheduler
// places the next with it in view.
func (l *Lab) Deploy(ctx context.Context, objects ...runtime.Object) error {
	for _, object := range objects {
		if err := l.Create(ctx, object); err != nil {
			return err
		}
		if err := l.AwaitHealthy(ctx); err != nil {
			return err
		}
	}
	return nil
}

// AwaitHealthy waits until every Deployment has all its replicas ready, no pod
// waits to start, and every budget has counted its pods.
func (l *Lab) AwaitHealthy(ctx context.Context) error {
	return await(ctx, func(ctx context.Context) error {
		if err := l.deploymentsReady(ctx); err != nil {
			return err
		}
		return l.podsCounted(ctx)
	})
}

func (l *Lab) deploymentsReady(ctx context.Context) error {
	deployments, err := l.Client.AppsV1().Deployments(Namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, d := range deployments.Items {
		if want, got := *d.Spec.Replicas, d.Status; got.ObservedGeneration != d.Generation || got.ReadyReplicas != want || got.UpdatedReplicas != want || got.Replicas != want {
			return fmt.Errorf("%s has %d of %d replicas ready", d.Name, got.ReadyReplicas, want)
		}
	}
	return nil
}

func (l *Lab) podsCounted(ctx context.Context) error {
	pods, errPods := l.Client.CoreV1().Pods(Namespace).List(ctx, metav1.ListOptions{})
	budgets, errBudgets := l.Client.PolicyV1().PodDisruptionBudgets(Namespace).List(ctx, metav1.ListOptions{})
	if err := errors.Join(errPods, errBudgets); err != nil {
		return err
	}
	running := map[string]int32{}
	for _, pod := range pods.Items {
		if pod.Status.Phase == corev1.PodPending {
			return fmt.Errorf("%s has not started", pod.Name)
		}
		if pod.DeletionTimestamp == nil {
			running[pod.Labels["app"]]++
		}
	}
	for _, b := range budgets.Items {
		if want := running[b.Spec.Selector.MatchLabels["app"]]; b.Status.ObservedGeneration != b.Generation || b.Status.CurrentHealthy != want || b.Status.ExpectedPods != want {
			return fmt.Errorf("budget %s counts %d of %d pods as healthy", b.Name, b.Status.CurrentHealthy, want)
		}
	}
	return nil
}

func (l *Lab) agentsReady(ctx context.Context) error {
	agent, err := l.Client.AppsV1().DaemonSets(metav1.NamespaceSystem).Get(ctx, Agent, metav1.GetOptions{})
	if nodes := len(joined(l.Cloud)); err == nil && int(agent.Status.NumberReady) != nodes {
		return fmt.Errorf("%s is ready on %d of %d nodes", Agent, agent.Status.NumberReady, nodes)
	}
	return err
}

// patience only has to catch a hang.
const patience = 3 * time.Minute

func await(ctx context.Context, ready func(context.Context) error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, patience, true, func(context.Context) (bool, error) {
		last = ready(ctx)
		return last == nil, nil
	})
	return errors.Join(err, last)
}
