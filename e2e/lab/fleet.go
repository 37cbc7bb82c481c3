package lab

import (
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// The fleet: three Deployments of twelve pods, each pod asking for 520m of the
// six nodes' 24 CPUs. That is 78%, and leaves a node room for one more pod, so
// no node can be drained without a replacement.
const (
	Namespace = "shop"
	// Agent is the app of the DaemonSet.
	Agent = "log-agent"

	nodes    = 6
	replicas = 12
	podCPU   = "520m"
)

// Apps names the Deployments, their budgets and their pods' app label.
func Apps() []string { return []string{"web", "cart", "search"} }

func newCloud(beat time.Duration) *sim.Cloud {
	cloud := sim.NewCloud(sim.Options{
		Start: time.Now(), Lifelike: true,
		Timing: sim.Timing{React: beat / 2, Standby: beat, Boot: 2 * beat, Join: 2 * beat, Shutdown: 2 * beat},
	})
	// A group at its maximum, with a process that its owner suspended, has the most to lose.
	cloud.AddGroup(sim.Group{
		Name: Group, Min: 3, Desired: nodes, Max: nodes, Suspended: []string{"AlarmNotification"},
		Zones: []string{sim.ZoneA, sim.ZoneB, sim.ZoneC}, Tags: fleet.AutoscalerTags(Cluster).Tags,
		Machine: sim.Machine{CPU: 4000},
	})
	cloud.Publish(Group, sim.Image{})
	return cloud
}

func (l *Lab) deploy(ctx context.Context) error {
	create, apps := metav1.CreateOptions{}, l.Client.AppsV1()
	_, errNamespace := l.Client.CoreV1().Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: Namespace}}, create)
	_, errAgent := apps.DaemonSets(metav1.NamespaceSystem).Create(ctx, &appsv1.DaemonSet{
		ObjectMeta: metav1.ObjectMeta{Name: Agent},
		Spec:       appsv1.DaemonSetSpec{Selector: selector(Agent), Template: template(Agent)},
	}, create)
	// With every node there first, the scheduler spreads the pods evenly.
	if err := errors.Join(errNamespace, errAgent); err != nil {
		return err
	}
	if err := await(ctx, l.agentsReady); err != nil {
		return err
	}
	for i, app := range Apps() {
		_, errDeployment := apps.Deployments(Namespace).Create(ctx, deployment(app, i == 0), create)
		_, errBudget := l.Client.PolicyV1().PodDisruptionBudgets(Namespace).Create(ctx, &policyv1.PodDisruptionBudget{
			ObjectMeta: metav1.ObjectMeta{Name: app},
			Spec:       policyv1.PodDisruptionBudgetSpec{Selector: selector(app), MaxUnavailable: new(intstr.FromInt32(1))},
		}, create)
		if err := errors.Join(errDeployment, errBudget); err != nil {
			return err
		}
		if err := l.AwaitHealthy(ctx); err != nil {
			return err
		}
	}
	return nil
}

func selector(app string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"app": app}}
}

func template(app string) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: selector(app).MatchLabels},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: app, Image: "example.com/" + app}}},
	}
}

func deployment(app string, mustSpreadOverZones bool) *appsv1.Deployment {
	pod := template(app)
	pod.Spec.Containers[0].Resources.Requests = corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse(podCPU), corev1.ResourceMemory: resource.MustParse("1Gi"),
	}
	if mustSpreadOverZones {
		pod.Spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{
			{MaxSkew: 1, TopologyKey: corev1.LabelTopologyZone, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: selector(app)},
		}
	}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Name: app},
		Spec:       appsv1.DeploymentSpec{Replicas: new(int32(replicas)), Selector: selector(app), Template: pod},
	}
}

func (l *Lab) agentsReady(ctx context.Context) error {
	agent, err := l.Client.AppsV1().DaemonSets(metav1.NamespaceSystem).Get(ctx, Agent, metav1.GetOptions{})
	if err == nil && agent.Status.NumberReady != nodes {
		return fmt.Errorf("%s is ready on %d of %d nodes", Agent, agent.Status.NumberReady, nodes)
	}
	return err
}

// AwaitHealthy waits until every budget counts all of its pods healthy, and so
// allows an eviction.
func (l *Lab) AwaitHealthy(ctx context.Context) error {
	return await(ctx, func(ctx context.Context) error {
		budgets, err := l.Client.PolicyV1().PodDisruptionBudgets(Namespace).List(ctx, metav1.ListOptions{})
		if err != nil {
			return err
		}
		for _, b := range budgets.Items {
			if b.Status.CurrentHealthy != replicas || b.Status.DisruptionsAllowed == 0 {
				return fmt.Errorf("budget %s has %d of %d healthy pods and allows %d disruptions", b.Name, b.Status.CurrentHealthy, replicas, b.Status.DisruptionsAllowed)
			}
		}
		return nil
	})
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
