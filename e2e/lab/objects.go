package lab

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const (
	// Namespace holds every workload but the DaemonSet.
	Namespace = "shop"
	// Agent is the app of the DaemonSet that every lab has.
	Agent = "log-agent"
)

// Named is the name of an object in Namespace.
func Named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: Namespace, Name: name} }

// Selector selects the pods of an app.
func Selector(app string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}}
}

// Template is a pod of an app that asks for so much CPU.
func Template(app, cpu string) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Namespace: Namespace, Labels: Selector(app).MatchLabels},
		Spec: corev1.PodSpec{Containers: []corev1.Container{{
			Name: app, Image: "example.com/" + app,
			Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu)}},
		}}},
	}
}

// Deployment runs replicas of Template.
func Deployment(app string, replicas int32, cpu string) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: Named(app),
		Spec:       appsv1.DeploymentSpec{Replicas: &replicas, Selector: Selector(app), Template: Template(app, cpu)},
	}
}

// Spread makes it a hard rule that a Deployment's pods lie evenly over the
// values of a node label.
func Spread(d *appsv1.Deployment, label string) {
	d.Spec.Template.Spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{
		{MaxSkew: 1, TopologyKey: label, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: d.Spec.Selector},
	}
}

// Budget lets so many of an app's pods be down.
func Budget(name, app string, maxUnavailable int32) *policyv1.PodDisruptionBudget {
	return &policyv1.PodDisruptionBudget{
		ObjectMeta: Named(name),
		Spec:       policyv1.PodDisruptionBudgetSpec{Selector: Selector(app), MaxUnavailable: new(intstr.FromInt32(maxUnavailable))},
	}
}

func namespace() *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: Namespace}}
}

func agent(cpu string) *appsv1.DaemonSet {
	return &appsv1.DaemonSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: Agent},
		Spec:       appsv1.DaemonSetSpec{Selector: Selector(Agent), Template: Template(Agent, cpu)},
	}
}
