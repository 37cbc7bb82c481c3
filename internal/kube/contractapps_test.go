package kube_test

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/contract"
	"github.com/noderoll/noderoll/internal/fleet"
)

func podsOf(app string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}}
}

func (r rig) Start(a contract.App) []fleet.PodRef {
	r.declare(a)
	var pods []corev1.Pod
	eventually(r.T, func() error {
		list, err := r.admin.CoreV1().Pods(r.name).List(r.Context(), metav1.ListOptions{LabelSelector: "app=" + a.Name, FieldSelector: "spec.nodeName=" + r.name})
		if err != nil {
			return err
		}
		if pods = list.Items; len(pods) < max(1, a.Replicas) {
			return fmt.Errorf("%s has %d pods on the node", a.Name, len(pods))
		}
		return nil
	})
	var refs []fleet.PodRef
	for i, pod := range pods {
		refs = append(refs, fleet.PodRef{Namespace: r.name, Name: pod.Name, UID: string(pod.UID)})
		address := fmt.Sprintf(`"podIP":"10.64.0.%d"`, i+1)
		switch {
		case a.Pending:
		case a.Finished:
			r.setStatus(pod.Name, `{"phase":"Succeeded",`+address+`}`)
		case i < a.Crashing:
			r.setStatus(pod.Name, `{"phase":"Running",`+address+`,"containerStatuses":[{"name":"main","state":{"waiting":{"reason":"CrashLoopBackOff"}}}]}`)
		default:
			r.setStatus(pod.Name, `{"phase":"Running",`+address+`,"conditions":[{"type":"Ready","status":"True"}]}`)
		}
	}
	return refs
}

func (r rig) declare(a contract.App) {
	apps, meta, template := r.admin.AppsV1(), named(a.Name), r.templateOf(a)
	replicas, selector := new(int32(a.Replicas)), podsOf(a.Name)
	switch a.Kind {
	case fleet.KindDeployment:
		create(r.world, apps.Deployments(r.name), &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{Replicas: replicas, Selector: selector, Template: template}})
	case fleet.KindStatefulSet:
		create(r.world, apps.StatefulSets(r.name), &appsv1.StatefulSet{ObjectMeta: meta, Spec: appsv1.StatefulSetSpec{
			Replicas: replicas, Selector: selector, Template: template, PodManagementPolicy: appsv1.ParallelPodManagement,
		}})
	case fleet.KindDaemonSet:
		template.Spec.NodeName, template.Spec.NodeSelector = "", map[string]string{"test": r.name}
		create(r.world, apps.DaemonSets(r.name), &appsv1.DaemonSet{ObjectMeta: meta, Spec: appsv1.DaemonSetSpec{Selector: selector, Template: template}})
	case fleet.KindJob:
		template.Spec.RestartPolicy = corev1.RestartPolicyNever
		create(r.world, r.admin.BatchV1().Jobs(r.name), &batchv1.Job{ObjectMeta: meta, Spec: batchv1.JobSpec{Template: template}})
	case contract.MirrorPod:
		template.Annotations = map[string]string{corev1.MirrorPodAnnotationKey: "1"}
		template.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(r.getNode(), corev1.SchemeGroupVersion.WithKind("Node"))}
		fallthrough
	case contract.BarePod:
		template.Name = a.Name
		create(r.world, r.admin.CoreV1().Pods(r.name), &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec})
	}
}

func (r rig) templateOf(a contract.App) corev1.PodTemplateSpec {
	template := r.template()
	template.Labels = podsOf(a.Name).MatchLabels
	template.Spec.TerminationGracePeriodSeconds = new(int64(contract.Grace.Seconds()))
	template.Spec.Containers[0].Resources.Requests = corev1.ResourceList{"cpu": resource.MustParse("100m"), "memory": resource.MustParse("128Mi")}
	if a.Finalizer != "" {
		template.Finalizers = []string{a.Finalizer}
	}
	if a.EmptyDir != "" {
		template.Spec.Volumes = []corev1.Volume{{Name: a.EmptyDir}}
	}
	if a.DoNotDisrupt {
		template.Annotations = map[string]string{"karpenter.sh/do-not-disrupt": "true"}
	}
	return template
}
