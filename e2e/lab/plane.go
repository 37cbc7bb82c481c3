package lab

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
)

// Plane is a control plane that also takes EKS tokens. It costs more to start
// than most tests cost to run, so it can serve one lab after another.
type Plane struct {
	*controlplane.Plane
	objects       dynamic.Interface
	authenticator *httptest.Server
}

// StartPlane returns a control plane with no nodes.
func StartPlane(ctx context.Context) (_ *Plane, err error) {
	p := &Plane{authenticator: httptest.NewServer(http.HandlerFunc(eksAuthenticator))}
	if p.Plane, err = controlplane.Start(ctx, p.authenticator.URL); err != nil {
		p.authenticator.Close()
		return nil, err
	}
	if p.objects, err = dynamic.NewForConfig(p.Config(controlplane.Admin)); err == nil {
		err = p.Create(ctx, namespace())
	}
	if err != nil {
		return nil, errors.Join(err, p.Stop())
	}
	return p, nil
}

// Stop ends the control plane. Call it once.
func (p *Plane) Stop() error {
	defer p.authenticator.Close()
	return p.Plane.Stop()
}

// Create creates objects of any built-in kind, in order.
func (p *Plane) Create(ctx context.Context, objects ...runtime.Object) error {
	for _, typed := range objects {
		var object unstructured.Unstructured
		if err := scheme.Scheme.Convert(typed, &object, nil); err != nil {
			return err
		}
		resource, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
		if _, err := p.objects.Resource(resource).Namespace(object.GetNamespace()).Create(ctx, &object, metav1.CreateOptions{}); err != nil {
			return err
		}
	}
	return nil
}

// wiped is every resource that a lab or a test makes, controllers before their pods.
var wiped = []schema.GroupVersionResource{
	{Group: "admissionregistration.k8s.io", Version: "v1", Resource: "validatingwebhookconfigurations"},
	{Group: "apps", Version: "v1", Resource: "deployments"},
	{Group: "apps", Version: "v1", Resource: "replicasets"},
	{Group: "apps", Version: "v1", Resource: "statefulsets"},
	{Group: "apps", Version: "v1", Resource: "daemonsets"},
	{Group: "batch", Version: "v1", Resource: "jobs"},
	{Group: "policy", Version: "v1", Resource: "poddisruptionbudgets"},
	{Version: "v1", Resource: "pods"},
	{Version: "v1", Resource: "persistentvolumeclaims"},
	{Version: "v1", Resource: "persistentvolumes"},
	{Version: "v1", Resource: "nodes"},
	{Group: "storage.k8s.io", Version: "v1", Resource: "volumeattachments"},
}

// Wipe removes what a stopped lab has left.
func (p *Plane) Wipe(ctx context.Context) error {
	return await(ctx, func(ctx context.Context) error {
		var errs []error
		for _, resource := range wiped {
			errs = append(errs, p.wipe(ctx, resource))
		}
		return errors.Join(errs...)
	})
}

// wipe returns nil only if it found nothing to remove.
func (p *Plane) wipe(ctx context.Context, resource schema.GroupVersionResource) error {
	list, err := p.objects.Resource(resource).List(ctx, metav1.ListOptions{})
	if err != nil || len(list.Items) == 0 {
		return err
	}
	atOnce := metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), PropagationPolicy: new(metav1.DeletePropagationBackground)}
	for _, object := range list.Items {
		api := p.objects.Resource(resource).Namespace(object.GetNamespace())
		err := api.Delete(ctx, object.GetName(), atOnce)
		if err == nil && len(object.GetFinalizers()) > 0 {
			_, err = api.Patch(ctx, object.GetName(), types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`), metav1.PatchOptions{})
		}
		if err != nil && !apierrors.IsNotFound(err) {
			return err
		}
	}
	return fmt.Errorf("%d %s were left", len(list.Items), resource.Resource)
}
