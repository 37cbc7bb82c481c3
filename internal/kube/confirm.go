package kube

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kubectl/pkg/drain"

	"github.com/noderoll/noderoll/internal/fleet"
)

// ConfirmEmpty returns nil only if the API server shows the node cordoned and
// kubectl would find nothing on it to drain. It shares neither the cache nor
// fleet's reading of a pod with the decision that it checks.
func (c *Cluster) ConfirmEmpty(ctx context.Context, ref fleet.NodeRef, abandoned ...fleet.PodRef) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	s, err := c.current(ctx)
	if err != nil {
		return err
	}
	node, err := s.api.CoreV1().Nodes().Get(ctx, ref.Name, metav1.GetOptions{})
	switch {
	case err != nil:
		return s.api.explain("read node "+ref.Name, err)
	case string(node.UID) != ref.UID:
		return fmt.Errorf("node %s is no longer the node that was drained", ref.Name)
	case !node.Spec.Unschedulable:
		return fmt.Errorf("node %s is not cordoned", ref.Name)
	}
	// The helper only lists. Force and DeleteEmptyDirData make it list such pods
	// instead of failing, and with no SkipWaitForDeleteTimeoutSeconds it lists
	// terminating pods too.
	helper := drain.Helper{
		Ctx: ctx, Client: s.api.Interface, ChunkSize: pageSize, Out: io.Discard, ErrOut: io.Discard,
		Force: true, DeleteEmptyDirData: true, IgnoreAllDaemonSets: true,
		AdditionalFilters: []drain.PodFilter{skipFinished},
	}
	list, errs := helper.GetPodsForDeletion(ref.Name)
	if len(errs) > 0 {
		return s.api.explain("list the pods on node "+ref.Name, errs[0])
	}
	pods := slices.DeleteFunc(list.Pods(), func(pod corev1.Pod) bool {
		return slices.Contains(abandoned, fleet.PodRef{Namespace: pod.Namespace, Name: pod.Name, UID: string(pod.UID)})
	})
	if len(pods) > 0 {
		return fmt.Errorf("node %s still holds %s", ref.Name, podNames(pods))
	}
	return nil
}

func skipFinished(pod corev1.Pod) drain.PodDeleteStatus {
	if pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
		return drain.MakePodDeleteStatusSkip()
	}
	return drain.MakePodDeleteStatusOkay()
}

func podNames(pods []corev1.Pod) string {
	const shown = 3
	var names []string
	for _, pod := range pods[:min(shown, len(pods))] {
		names = append(names, pod.Namespace+"/"+pod.Name)
	}
	if len(pods) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(pods)-shown)
	}
	return strings.Join(names, ", ")
}

// NodeInstances lists, uncached, the ids of the instances that have a Node.
func (c *Cluster) NodeInstances(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	s, err := c.current(ctx)
	if err != nil {
		return nil, err
	}
	var ids []string
	for options := (metav1.ListOptions{Limit: pageSize}); ; {
		page, err := s.api.CoreV1().Nodes().List(ctx, options)
		if err != nil {
			return nil, s.api.explain("list nodes", err)
		}
		for i := range page.Items {
			if id := instanceID(page.Items[i].Spec.ProviderID); id != "" {
				ids = append(ids, id)
			}
		}
		if options.Continue = page.Continue; options.Continue == "" {
			return ids, nil
		}
	}
}
