// Package referee judges a rollout from outside. It watches the API server and
// the model of AWS itself, and shares no logic with noderoll: even the spelling
// of the marks is its own.
package referee

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"

	"github.com/noderoll/noderoll/internal/sim"
)

// Kind is a kind of foul.
type Kind string

// The fouls.
const (
	PodKilled        Kind = "pod killed"
	PodUnschedulable Kind = "pod unschedulable"
	BudgetBroken     Kind = "budget broken"
	SizeChanged      Kind = "size changed"
	BoundsChanged    Kind = "bounds changed"
	ProcessesChanged Kind = "suspended processes changed"
	MarkLeft         Kind = "mark left"
	MarkRemoved      Kind = "owner's mark removed"
)

// Foul is something that a rollout must not do.
type Foul struct {
	Kind   Kind
	Detail string
}

func (f Foul) String() string { return string(f.Kind) + ": " + f.Detail }

// Referee watches one group and its cluster.
type Referee struct {
	client kubernetes.Interface
	cloud  *sim.Cloud
	// group and marks are as they were at the start.
	group group
	marks map[string][]string

	mu sync.Mutex
	// fouls are those seen on the way.
	fouls map[Foul]bool
	// blind is why the referee may have missed one.
	blind   error
	pods    map[string]*corev1.Pod
	budgets []budget
	// machines maps the node of each instance ever seen to whether it has ended.
	machines map[string]bool
}

// Start notes how things stand, and watches until ctx ends.
func Start(ctx context.Context, client kubernetes.Interface, cloud *sim.Cloud, groupName string) (*Referee, error) {
	r := &Referee{
		client: client, cloud: cloud, group: readGroup(cloud, groupName),
		fouls: map[Foul]bool{}, pods: map[string]*corev1.Pod{}, machines: map[string]bool{},
	}
	var errMarks, errBudgets error
	r.marks, errMarks = r.readMarks(ctx)
	r.budgets, errBudgets = r.readBudgets(ctx)
	if err := errors.Join(errMarks, errBudgets); err != nil {
		return nil, err
	}
	if err := r.watchPods(ctx); err != nil {
		return nil, err
	}
	r.checkMachines(ctx, false)
	go wait.UntilWithContext(ctx, func(ctx context.Context) { r.checkMachines(ctx, false) }, 10*time.Millisecond)
	return r, nil
}

// Verdict returns every foul since the start, and what is not back as it was.
// It is an error if the referee has not seen everything.
func (r *Referee) Verdict(ctx context.Context, declared Declared) ([]Foul, error) {
	pods, err := r.catchUp(ctx)
	if err != nil {
		return nil, err
	}
	r.checkMachines(ctx, true)
	marks, err := r.readMarks(ctx)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Concat(slices.Collect(maps.Keys(r.fouls)), r.judgeGroup(declared, pods), r.judgeMarks(marks)), r.blind
}

// catchUp waits until the watch has delivered every change so far.
func (r *Referee) catchUp(ctx context.Context) (pods []corev1.Pod, err error) {
	err = wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		list, err := r.client.CoreV1().Pods(metav1.NamespaceAll).List(ctx, metav1.ListOptions{})
		if err != nil {
			return false, err
		}
		pods = list.Items
		r.mu.Lock()
		defer r.mu.Unlock()
		return len(pods) == len(r.pods) && !slices.ContainsFunc(pods, func(p corev1.Pod) bool {
			seen := r.pods[nameOf(&p)]
			return seen == nil || seen.ResourceVersion != p.ResourceVersion
		}), r.blind
	})
	if err != nil {
		return nil, fmt.Errorf("catch up with the pods: %w", err)
	}
	return pods, nil
}

func foul(kind Kind, format string, args ...any) Foul {
	return Foul{kind, fmt.Sprintf(format, args...)}
}
