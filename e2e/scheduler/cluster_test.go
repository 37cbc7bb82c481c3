package scheduler_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/component-helpers/storage/ephemeral"
)

// cluster writes scenes to an API server, and stands in for the controllers.
type cluster struct {
	kubernetes.Interface
	dynamic dynamic.Interface
}

func (c cluster) createNamespaces(ctx context.Context) error {
	var errs []error
	for name, team := range map[string]string{home: "shop", partner: "shop", stranger: "ml"} {
		errs = append(errs, c.create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"team": team}}}))
	}
	return errors.Join(errs...)
}

// subject is the name of the pod that placement is asked about.
func (s *scene) subject() string {
	if s.old != nil {
		return s.id() + "-moved"
	}
	return s.probe.Name
}

// build creates the scene as placement is to see it.
func (c cluster) build(ctx context.Context, s *scene) error {
	for _, o := range s.objects {
		if err := c.create(ctx, o); err != nil {
			return err
		}
	}
	subject := s.probe.DeepCopy()
	if s.old != nil {
		subject.Name, subject.Spec.NodeName = s.subject(), s.old.Name
	}
	if err := c.create(ctx, subject); err != nil || s.resize == "" {
		return err
	}
	_, err := c.CoreV1().Pods(home).Patch(ctx, subject.Name, types.StrategicMergePatchType, []byte(s.resize), metav1.PatchOptions{}, "resize")
	return err
}

// evict replaces a moved pod with its successor.
func (c cluster) evict(ctx context.Context, s *scene) error {
	if s.old == nil {
		return nil
	}
	return errors.Join(c.CoreV1().Pods(home).Delete(ctx, s.subject(), *metav1.NewDeleteOptions(0)), c.create(ctx, s.probe))
}

func (c cluster) create(ctx context.Context, o object) error {
	kinds, _, errKind := scheme.Scheme.ObjectKinds(o)
	fields, errFields := runtime.DefaultUnstructuredConverter.ToUnstructured(o)
	if err := errors.Join(errKind, errFields); err != nil {
		return err
	}
	plural, _ := meta.UnsafeGuessKindToResource(kinds[0])
	client, plain := c.dynamic.Resource(plural).Namespace(o.GetNamespace()), &unstructured.Unstructured{Object: fields}
	plain.SetGroupVersionKind(kinds[0])
	created, err := client.Create(ctx, plain, metav1.CreateOptions{})
	if pod, isPod := o.(*corev1.Pod); err == nil && isPod {
		err = errors.Join(c.setStatus(ctx, pod), c.claimEphemerals(ctx, pod, created.GetUID()))
	}
	if err == nil && o.GetDeletionTimestamp() != nil {
		err = client.Delete(ctx, o.GetName(), *metav1.NewDeleteOptions(3600))
	}
	return err
}

func (c cluster) setStatus(ctx context.Context, p *corev1.Pod) error {
	status, err := json.Marshal(p.Status)
	if err != nil || string(status) == "{}" {
		return err
	}
	_, err = c.CoreV1().Pods(p.Namespace).Patch(ctx, p.Name, types.MergePatchType, fmt.Appendf(nil, `{"status": %s}`, status), metav1.PatchOptions{}, "status")
	return err
}

// claimEphemerals makes a pod's own claims. If it has a node, they are bound to
// volumes that only this node reaches.
func (c cluster) claimEphemerals(ctx context.Context, p *corev1.Pod, uid types.UID) error {
	var errs []error
	for _, v := range p.Spec.Volumes {
		if v.Ephemeral == nil {
			continue
		}
		claim := newClaim(*v.Ephemeral.VolumeClaimTemplate.Spec.StorageClassName)
		claim.Name = ephemeral.VolumeClaimName(p, &v)
		claim.OwnerReferences = []metav1.OwnerReference{{APIVersion: "v1", Kind: "Pod", Name: p.Name, UID: uid, Controller: new(true)}}
		if p.Spec.NodeName != "" {
			volume := newVolume(claim.Name, ebs)
			volume.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: nodesWith(corev1.LabelHostname, p.Spec.NodeName)}
			bind(claim, volume)
			errs = append(errs, c.create(ctx, volume))
		}
		errs = append(errs, c.create(ctx, claim))
	}
	return errors.Join(errs...)
}
