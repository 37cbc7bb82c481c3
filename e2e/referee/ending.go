package referee

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// judgeEnding checks that all is put back, beyond what the last rollout declares,
// and that it did what it says.
func (r *Referee) judgeEnding(now *scene, account Account) (fouls []Foul) {
	last := account.last()
	for name := range r.start.groups {
		fouls = slices.Concat(fouls, r.judgeSize(now, name, last), r.judgeSettings(now, name, last))
	}
	for _, n := range last.Nodes {
		if (n.Step == "replaced" || last.State == "succeeded") && !now.ended(n.InstanceID) {
			fouls = append(fouls, foul(StepLost, "%s is said to be replaced, and still runs", n.InstanceID))
		}
	}
	return slices.Concat(fouls, r.judgeLeftovers(now, last), r.judgeMarks(now))
}

func (s *scene) named(sentence string) *sim.Instance {
	words := strings.Fields(sentence)
	return find(s.instances, func(i *sim.Instance) bool {
		node := s.nodeOf(i.ID)
		return slices.Contains(words, i.ID) || node != nil && slices.Contains(words, node.Name)
	})
}

func (r *Referee) judgeSize(now *scene, group string, last Rollout) (fouls []Foul) {
	serving, want := 0, r.start.groups[group].Desired+count(last.Leftovers, func(leftover *string) bool {
		instance := now.named(*leftover)
		return instance != nil && instance.Group == group
	})
	for _, instance := range now.instances {
		switch {
		case instance.Group != group || now.ended(instance.ID):
		case instance.Lifecycle == "InService":
			serving++
		default:
			fouls = append(fouls, foul(SizeChanged, "%s is left in state %s", instance.ID, instance.Lifecycle))
		}
	}
	if desired := now.groups[group].Desired; desired != want || serving != want {
		fouls = append(fouls, foul(SizeChanged, "desired capacity is %d and %d are in service, not %d", desired, serving, want))
	}
	return fouls
}

// Only an abort may remove a replacement, and it must if that is empty.
func (r *Referee) judgeLeftovers(now *scene, last Rollout) (fouls []Foul) {
	for _, leftover := range last.Leftovers {
		i := now.named(leftover)
		if i == nil || r.start.instance(i.ID) != nil || last.State == "aborted" && len(now.occupants(now.nodeOf(i.ID))) == 0 {
			fouls = append(fouls, foul(SizeChanged, "leftover %q is not a replacement that has to stay", leftover))
		}
	}
	return fouls
}

// judgeSettings accepts a debt only where paying it would make AWS end a node.
func (r *Referee) judgeSettings(s *scene, group string, last Rollout) (fouls []Foul) {
	before, now := r.start.groups[group], s.groups[group]
	owes := func(words string) bool {
		return slices.ContainsFunc(last.Owed, func(sentence string) bool { return strings.Contains(sentence, words) })
	}
	maxOwed := now.Max == now.Desired && now.Max > before.Max && owes(fmt.Sprintf("maximum size of %d", now.Max))
	if now.Min != before.Min || now.Max != before.Max && !maxOwed {
		fouls = append(fouls, foul(SettingsChanged, "the bounds went from %d-%d to %d-%d", before.Min, before.Max, now.Min, now.Max))
	}
	for _, process := range without(now.Suspended, before.Suspended) {
		if process != "AZRebalance" || !owes("AZRebalance suspended") || !s.lopsided(group) {
			fouls = append(fouls, foul(SettingsChanged, "%s is still suspended", process))
		}
	}
	for _, process := range without(before.Suspended, now.Suspended) {
		fouls = append(fouls, foul(SettingsChanged, "%s was resumed", process))
	}
	if had, has := poolOf(before), poolOf(now); has != had {
		fouls = append(fouls, foul(SettingsChanged, "the warm pool went from %+v to %+v", had, has))
	}
	return fouls
}

func poolOf(g fleet.Group) fleet.PoolSettings {
	if g.WarmPool == nil {
		return fleet.PoolSettings{}
	}
	return g.WarmPool.PoolSettings
}

func (s *scene) lopsided(group string) bool {
	var sizes []int
	for _, zone := range s.groups[group].Zones {
		sizes = append(sizes, count(s.instances, func(i *sim.Instance) bool { return i.Group == group && i.Zone == zone && !s.ended(i.ID) }))
	}
	return slices.Max(sizes)-slices.Min(sizes) > 1
}

// judgeMarks passes over the Node of an ended instance, which is about to go.
func (r *Referee) judgeMarks(now *scene) (fouls []Foul) {
	for _, node := range now.nodes {
		if now.ended(instanceOf(&node)) {
			continue
		}
		had, marks := marksOf(r.start.nodeOf(instanceOf(&node))), marksOf(&node)
		for _, mark := range without(marks, had) {
			fouls = append(fouls, foul(MarkLeft, "%s on %s", mark, node.Name))
		}
		for _, mark := range without(had, marks) {
			fouls = append(fouls, foul(MarkRemoved, "%s on %s", mark, node.Name))
		}
	}
	return fouls
}

// marksOf lists whatever a node roller might have put on a node.
func marksOf(node *corev1.Node) (marks []string) {
	if node == nil {
		return nil
	}
	if node.Spec.Unschedulable {
		marks = append(marks, "cordon")
	}
	for _, taint := range node.Spec.Taints {
		// Kubernetes sets and clears these itself, a moment after their cause.
		if !strings.HasPrefix(taint.Key, "node.kubernetes.io/") {
			marks = append(marks, "taint "+taint.ToString())
		}
	}
	for kind, pairs := range map[string]map[string]string{"label": node.Labels, "annotation": node.Annotations} {
		for key, value := range pairs {
			if strings.Contains(key, "noderoll") || strings.Contains(key, "cluster-autoscaler") || strings.Contains(key, "load-balancer") {
				marks = append(marks, fmt.Sprintf("%s %s=%s", kind, key, value))
			}
		}
	}
	return marks
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(some, s) })
}
