package kube

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/noderoll/noderoll/internal/fleet"
)

var conflictBackoff = wait.Backoff{Steps: 10, Duration: 5 * time.Millisecond, Factor: 1.5, Jitter: 1}

// SetMarks makes noderoll's marks on a node exactly want, in one write.
func (c *Cluster) SetMarks(ctx context.Context, ref fleet.NodeRef, want fleet.Marks) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	s, err := c.current(ctx)
	if err != nil {
		return fleet.Refused(err)
	}
	return retry.RetryOnConflict(conflictBackoff, func() error { return s.setMarks(ctx, ref, want) })
}

func (s *session) setMarks(ctx context.Context, ref fleet.NodeRef, want fleet.Marks) error {
	nodes, began := s.api.CoreV1().Nodes(), time.Now()
	node, err := nodes.Get(ctx, ref.Name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err), err == nil && string(node.UID) != ref.UID:
		return nil
	case err != nil:
		return fleet.Refused(s.api.explain("read node "+ref.Name, err))
	}
	if patch, needed := patchFor(node, want); needed {
		body, err := json.Marshal(patch)
		if err != nil {
			return fleet.Refused(err)
		}
		node, err = nodes.Patch(ctx, ref.Name, types.MergePatchType, body, metav1.PatchOptions{})
		if apierrors.IsNotFound(err) {
			return nil
		}
		if err != nil {
			return outcome(s.api.explain("patch node "+ref.Name, err))
		}
	}
	version := node.ResourceVersion
	s.expect(began, func() bool {
		order, err := resourceversion.CompareResourceVersion(s.nodes.version, version)
		return err != nil || order >= 0
	})
	return nil
}

// marksOf counts a label or annotation as present whatever its value, so that
// an owner's "false" is never overwritten.
func marksOf(n *corev1.Node) (present, own fleet.Marks) {
	if metav1.HasAnnotation(n.ObjectMeta, fleet.ScaleDownAnnotation) {
		present |= fleet.KeepFromScaleDown
	}
	if slices.ContainsFunc(n.Spec.Taints, isSteering) {
		present |= fleet.Steer
	}
	if n.Spec.Unschedulable {
		present |= fleet.Cordon
	}
	if metav1.HasLabel(n.ObjectMeta, fleet.LoadBalancerLabel) {
		present |= fleet.LeaveLoadBalancers
	}
	_ = own.UnmarshalText([]byte(n.Annotations[fleet.OwnMarksAnnotation])) // It keeps the marks it knows.
	return present, own
}

func isSteering(t corev1.Taint) bool {
	return t.Key == fleet.SteerTaint && t.Effect == corev1.TaintEffectPreferNoSchedule
}

// nodePatch is a JSON merge patch, in which null removes a key. Unlike an update
// it keeps the fields that a newer server knows and this client does not. Its
// resource version makes the write fail unless the node is the very one that was read.
type nodePatch struct {
	Metadata struct {
		ResourceVersion string             `json:"resourceVersion"`
		Labels          map[string]*string `json:"labels,omitempty"`
		Annotations     map[string]*string `json:"annotations"`
	} `json:"metadata"`
	Spec struct {
		Unschedulable bool           `json:"unschedulable"`
		Taints        []corev1.Taint `json:"taints"`
	} `json:"spec"`
}

func patchFor(n *corev1.Node, want fleet.Marks) (patch nodePatch, needed bool) {
	present, own := marksOf(n)
	next, nextOwn := fleet.Remark(present, own, want)
	changed := present ^ next

	patch.Metadata.ResourceVersion = n.ResourceVersion
	patch.Metadata.Annotations = map[string]*string{fleet.OwnMarksAnnotation: valueIf(nextOwn != 0, nextOwn.String())}
	if changed.Has(fleet.KeepFromScaleDown) {
		patch.Metadata.Annotations[fleet.ScaleDownAnnotation] = valueIf(next.Has(fleet.KeepFromScaleDown), "true")
	}
	if changed.Has(fleet.LeaveLoadBalancers) {
		patch.Metadata.Labels = map[string]*string{fleet.LoadBalancerLabel: valueIf(next.Has(fleet.LeaveLoadBalancers), "true")}
	}
	patch.Spec.Unschedulable, patch.Spec.Taints = next.Has(fleet.Cordon), slices.Clone(n.Spec.Taints)
	if !next.Has(fleet.Steer) {
		patch.Spec.Taints = slices.DeleteFunc(patch.Spec.Taints, isSteering)
	} else if changed.Has(fleet.Steer) {
		patch.Spec.Taints = append(patch.Spec.Taints, corev1.Taint{Key: fleet.SteerTaint, Effect: corev1.TaintEffectPreferNoSchedule})
	}
	return patch, changed != 0 || own != nextOwn
}

func valueIf(wanted bool, value string) *string {
	if !wanted {
		return nil
	}
	return &value
}
