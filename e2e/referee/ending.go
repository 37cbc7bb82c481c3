package referee

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/noderoll/noderoll/internal/sim"
)

// Declared is what an aborted rollout tells its users that it has left behind.
// The zero value excuses nothing.
type Declared struct {
	// Leftovers each name a replacement that stays because it holds pods.
	Leftovers []string
	// Owed are sentences about settings that cannot be put back yet.
	Owed []string
}

func (d Declared) owes(words string) bool {
	return slices.ContainsFunc(d.Owed, func(sentence string) bool { return strings.Contains(sentence, words) })
}

// group is an Auto Scaling group as the model has it.
type group struct {
	Name              string
	Min, Max, Desired int
	Suspended         []string
	Instances         []sim.Instance
}

func readGroup(cloud *sim.Cloud, name string) group {
	g := cloud.Group(name)
	members := slices.DeleteFunc(cloud.Instances(), func(i sim.Instance) bool { return i.Group != name })
	return group{name, g.Min, g.Max, g.Desired, g.Suspended, members}
}

func (r *Referee) judgeGroup(declared Declared, pods []corev1.Pod) []Foul {
	before, now := r.group, readGroup(r.cloud, r.group.Name)
	fouls := r.judgeSize(now, declared.Leftovers, pods)
	// A maximum below desired capacity would make AWS end a node, so only that is owed.
	maxOwed := now.Max == now.Desired && now.Max > before.Max && declared.owes(fmt.Sprintf("maximum size of %d", now.Max))
	if now.Min != before.Min || now.Max != before.Max && !maxOwed {
		fouls = append(fouls, foul(BoundsChanged, "from %d-%d to %d-%d", before.Min, before.Max, now.Min, now.Max))
	}
	for _, process := range without(now.Suspended, before.Suspended) {
		if !declared.owes(process + " suspended") {
			fouls = append(fouls, foul(ProcessesChanged, "%s is still suspended", process))
		}
	}
	for _, process := range without(before.Suspended, now.Suspended) {
		fouls = append(fouls, foul(ProcessesChanged, "%s was resumed", process))
	}
	return fouls
}

func (r *Referee) judgeSize(now group, leftovers []string, pods []corev1.Pod) (fouls []Foul) {
	want, serving := r.group.Desired+len(leftovers), 0
	for _, instance := range now.Instances {
		switch state := string(instance.Lifecycle); {
		case state == "InService":
			serving++
		case !strings.HasPrefix(state, "Terminat"):
			fouls = append(fouls, foul(SizeChanged, "%s is left in state %s", instance.ID, state))
		}
	}
	if now.Desired != want || serving != want {
		fouls = append(fouls, foul(SizeChanged, "desired capacity is %d and %d are in service, not %d", now.Desired, serving, want))
	}
	for _, leftover := range leftovers {
		named := func(i sim.Instance) bool {
			return slices.ContainsFunc(strings.Fields(leftover), func(word string) bool { return word == i.ID || word == i.NodeName })
		}
		at := slices.IndexFunc(now.Instances, named)
		if at < 0 || slices.ContainsFunc(r.group.Instances, named) ||
			!slices.ContainsFunc(pods, func(p corev1.Pod) bool { return p.Spec.NodeName == now.Instances[at].NodeName && isWorkload(&p) }) {
			fouls = append(fouls, foul(SizeChanged, "leftover %q is not a replacement that holds pods", leftover))
		}
	}
	return fouls
}

// readMarks lists, for each node, whatever a node roller might have put on it.
func (r *Referee) readMarks(ctx context.Context) (map[string][]string, error) {
	nodes, err := r.client.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	marks := map[string][]string{}
	for _, node := range nodes.Items {
		found := []string{}
		if node.Spec.Unschedulable {
			found = append(found, "cordon")
		}
		for _, taint := range node.Spec.Taints {
			// Kubernetes sets and clears these itself, a moment after their cause.
			if !strings.HasPrefix(taint.Key, "node.kubernetes.io/") {
				found = append(found, "taint "+taint.ToString())
			}
		}
		for kind, pairs := range map[string]map[string]string{"label": node.Labels, "annotation": node.Annotations} {
			for key, value := range pairs {
				if strings.Contains(key, "noderoll") || strings.Contains(key, "cluster-autoscaler") || strings.Contains(key, "load-balancer") {
					found = append(found, fmt.Sprintf("%s %s=%s", kind, key, value))
				}
			}
		}
		marks[node.Name] = found
	}
	return marks, nil
}

// judgeMarks passes over the Node of an ended instance, which is about to go.
func (r *Referee) judgeMarks(now map[string][]string) (fouls []Foul) {
	for node, marks := range now {
		if r.machines[node] {
			continue
		}
		for _, mark := range without(marks, r.marks[node]) {
			fouls = append(fouls, foul(MarkLeft, "%s on %s", mark, node))
		}
		for _, mark := range without(r.marks[node], marks) {
			fouls = append(fouls, foul(MarkRemoved, "%s on %s", mark, node))
		}
	}
	return fouls
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(some, s) })
}
