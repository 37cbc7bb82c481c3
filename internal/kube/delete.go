package kube

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// DeletePod asks once for a pod's deletion, which no budget is consulted about.
// The pod keeps its own grace period. A pod that is gone needs nothing.
func (c *Cluster) DeletePod(ctx context.Context, pod fleet.PodRef) error {
	return c.dismiss(ctx, pod, (*client).deletePod)
}

func (c *client) deletePod(ctx context.Context, pod fleet.PodRef) error {
	err := c.CoreV1().RESTClient().Delete().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).MaxRetries(0).
		Body(&metav1.DeleteOptions{Preconditions: metav1.NewUIDPreconditions(pod.UID)}).Do(ctx).Error()
	if c.missedBecauseGone(ctx, pod, err) {
		return nil
	}
	return outcome(c.explain("delete pod "+pod.String(), err))
}

// missedBecauseGone reports whether a call failed only because its pod had left.
// A proxy or a webhook can give the same answers, so it looks.
func (c *client) missedBecauseGone(ctx context.Context, pod fleet.PodRef, err error) bool {
	if !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
		return false
	}
	gone, _ := c.leaving(ctx, pod)
	return gone
}
