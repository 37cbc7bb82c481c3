package forecast

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/placement"
	"github.com/noderoll/noderoll/internal/rollout"
)

// arrival is a pod that has no node yet.
type arrival struct {
	uid string
	// takes is how long it then needs to be ready. One that ails never is.
	takes time.Duration
	ails  bool
}

// change edits a copy of a pod, if that is still there.
func (m *Model) change(uid string, edit func(*fleet.Pod)) {
	if old := m.pods.get(uid); old != nil {
		p := *old
		edit(&p)
		m.pods.put(&p)
		m.recount(old, &p)
	}
}

// recount follows a pod's change in its budgets. The pod is gone if now is nil.
func (m *Model) recount(was, now *fleet.Pod) {
	change := 1
	if healthy(was) {
		change = -1
	}
	if healthy(was) != healthy(now) {
		for _, b := range m.budgetsOf(was) {
			m.setHealthy(b, b.Healthy+change)
		}
	}
}

func (m *Model) removePod(p *fleet.Pod) {
	m.pods.drop(p)
	m.recount(p, nil)
	for _, v := range p.Volumes {
		m.attachments.drop(fleet.Attachment{Volume: v.Name, Node: p.Node, Driver: v.Driver})
	}
	m.mayFit = true
}

// displace begins a pod's deletion. Only a StatefulSet waits for that to end.
func (m *Model) displace(p *fleet.Pod) {
	t := m.timingsOn(p.Node)
	m.change(p.UID, func(p *fleet.Pod) { p.Deleting = true })
	if p.Owner.Kind != fleet.KindStatefulSet {
		m.succeed(p, t.toMove(p.Owner))
	}
	m.stop(p, t)
}

// stop ends a deletion, which takes a kubelet.
func (m *Model) stop(p *fleet.Pod, t timings) {
	takes := t.of(rollout.PhasePodStop)
	if p.Owner.Kind == fleet.KindStatefulSet {
		takes = min(takes, t.toMove(p.Owner))
	}
	m.after(takes, func() {
		stopping, n := m.pods.get(p.UID), m.nodes.get(p.Node)
		if stopping == nil || n != nil && !n.Ready {
			return
		}
		if m.removePod(stopping); p.Owner.Kind == fleet.KindStatefulSet {
			m.succeed(p, t.toMove(p.Owner)-takes)
		}
	})
}

// succeed has a pod's controller make another like it.
func (m *Model) succeed(old *fleet.Pod, takes time.Duration) {
	if wanted, watched := m.x.Wanted(old.Owner); old.Bare() || watched && wanted == 0 {
		return
	}
	p := m.newPod(old)
	if old.Owner.Kind == fleet.KindStatefulSet {
		p.Name = old.Name
	}
	p.UnreadySince = old.UnreadySince
	m.pods.put(p)
	m.successors, m.mayFit = append(m.successors, arrival{p.UID, takes, m.ails(old)}), true
}

// ails tells a pod that will not be ready from one that is only starting.
func (m *Model) ails(p *fleet.Pod) bool {
	long := !p.UnreadySince.IsZero() && m.start.Sub(p.UnreadySince) >= m.readyTimeout
	return p.Failing != "" || !p.Ready && !p.Deleting && long
}

func (m *Model) newPod(like *fleet.Pod) *fleet.Pod {
	m.serial++
	p := like.Needs().Pod(fleet.PodRef{Namespace: like.Namespace, Name: fmt.Sprintf("%s-new-%d", like.Owner.Name, m.serial), UID: fmt.Sprint("new-", m.serial)}, like.Owner)
	p.Phase, p.Mirror, p.Failing, p.DoNotDisrupt, p.RunsOnce, p.EmptyDirs = corev1.PodPending, like.Mirror, like.Failing, like.DoNotDisrupt, like.RunsOnce, like.EmptyDirs
	return p
}

// schedule has placement stand in for the scheduler.
func (m *Model) schedule() {
	joined, mayFit := m.joined, m.mayFit && len(m.successors) > 0
	if m.joined, m.mayFit = map[string]bool{}, false; len(joined) > 0 && len(m.backlog) > 0 {
		m.backlog = m.place(m.backlog, func(n *fleet.Node) bool { return !joined[n.Name] })
	}
	if mayFit {
		m.successors = m.place(m.successors, func(*fleet.Node) bool { return false })
	}
}

// place returns those that find no node.
func (m *Model) place(arrivals []arrival, closed func(*fleet.Node) bool) []arrival {
	room := placement.NewRoom(m.index(), closed)
	return slices.DeleteFunc(arrivals, func(a arrival) bool {
		p := m.pods.get(a.uid)
		if p == nil {
			return true
		}
		node := room.TryToPlace(p)
		if node != nil {
			m.change(a.uid, func(p *fleet.Pod) { p.Node, p.Unschedulable, p.Nominated = node.Name, "", "" })
			m.startPod(a)
		} else if p.Unschedulable == "" {
			_, misfit := room.Place(p)
			m.change(a.uid, func(p *fleet.Pod) { p.Unschedulable = misfit.Cause() })
		}
		return node != nil
	})
}

func (m *Model) startPod(a arrival) {
	m.after(a.takes, func() {
		m.change(a.uid, func(p *fleet.Pod) { p.Phase, p.Ready = corev1.PodRunning, !a.ails })
	})
}
