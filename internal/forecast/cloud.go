package forecast

import (
	"context"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
)

// edit changes a copy of one of the plan's groups.
func (m *Model) edit(name string, change func(*fleet.Group) error) error {
	g := m.groupNamed(name)
	if g == nil {
		return fleet.Refusedf("group %s is not in the plan", name)
	}
	changed := m.base.Groups[g.at]
	changed.Instances, changed.Suspended = slices.Clone(changed.Instances), slices.Clone(changed.Suspended)
	if err := change(&changed); err != nil {
		return err
	}
	if len(m.x.Groups) > 0 && &m.x.Groups[0] == &m.base.Groups[0] {
		m.base.Groups = slices.Clone(m.base.Groups)
	}
	m.base.Groups[g.at] = changed
	return nil
}

// set is edit for a change that cannot be refused.
func (m *Model) set(name string, change func(*fleet.Group)) error {
	return m.edit(name, func(g *fleet.Group) error {
		change(g)
		return nil
	})
}

func (m *Model) move(group, id string, from, to fleet.Lifecycle, rise int) error {
	return m.edit(group, func(g *fleet.Group) error {
		instance := g.Instance(id)
		if instance == nil || instance.Lifecycle != from {
			return fleet.Refusedf("%s is not %s", id, from)
		}
		instance.Lifecycle, g.Desired = to, g.Desired+rise
		return nil
	})
}

// EnterStandby implements act.Cloud.
func (m *Model) EnterStandby(_ context.Context, group, id string) error {
	return m.move(group, id, fleet.InService, fleet.Standby, 0)
}

// ExitStandby implements act.Cloud.
func (m *Model) ExitStandby(_ context.Context, group, id string) error {
	return m.move(group, id, fleet.Standby, fleet.InService, 1)
}

// Terminate implements act.Cloud.
func (m *Model) Terminate(_ context.Context, id string, decrement bool) error {
	seen := m.x.GroupOf(id)
	if seen == nil {
		return fleet.Refusedf("%s is in no group", id)
	}
	return m.edit(seen.Name, func(g *fleet.Group) error {
		instance := g.Instance(id)
		if instance == nil || instance.Lifecycle.Leaving() {
			return fleet.Refusedf("%s is already ending", id)
		}
		if instance.Lifecycle = fleet.Terminating; decrement {
			g.Desired--
		}
		m.extra.add(-1, m.now)
		m.shutDown(g.Name, id)
		return nil
	})
}

func (m *Model) shutDown(group, id string) {
	m.after(m.groupNamed(group).timings.of(rollout.PhaseShutdown), func() {
		_ = m.set(group, func(g *fleet.Group) {
			g.Instances = slices.DeleteFunc(g.Instances, func(instance fleet.Instance) bool { return instance.ID == id })
		})
		m.dropNode(m.x.NodeOf(id))
	})
}

// SuspendProcess implements act.Cloud.
func (m *Model) SuspendProcess(_ context.Context, group, process string) error {
	return m.set(group, func(g *fleet.Group) { g.Suspended = append(g.Suspended, process) })
}

// ResumeProcess implements act.Cloud.
func (m *Model) ResumeProcess(_ context.Context, group, process string) error {
	return m.set(group, func(g *fleet.Group) {
		g.Suspended = slices.DeleteFunc(g.Suspended, func(suspended string) bool { return suspended == process })
	})
}

// SetMax implements act.Cloud.
func (m *Model) SetMax(_ context.Context, group string, size int) error {
	return m.set(group, func(g *fleet.Group) { g.Max = size })
}

// SetDesired implements act.Cloud.
func (m *Model) SetDesired(_ context.Context, group string, size int) error {
	return m.set(group, func(g *fleet.Group) { g.Desired = size })
}

// SetWarmPool implements act.Cloud. A pool that is emptied stays so.
func (m *Model) SetWarmPool(_ context.Context, group string, settings fleet.PoolSettings) error {
	return m.set(group, func(g *fleet.Group) {
		pool := fleet.WarmPool{PoolSettings: settings}
		if g.WarmPool != nil && (settings.MinSize != 0 || settings.MaxPrepared != 0) {
			pool.Members = g.WarmPool.Members
		}
		g.WarmPool = &pool
	})
}

// ReadGroup implements act.Cloud.
func (m *Model) ReadGroup(_ context.Context, name string) (fleet.Group, error) {
	if g := m.groupNamed(name); g != nil {
		return m.base.Groups[g.at], nil
	}
	return fleet.Group{}, fleet.Refusedf("group %s is not in the plan", name)
}

// registrations shows each node that is out of load balancers as draining, until release.
func (m *Model) registrations() fleet.Registrations {
	seen := fleet.Registrations{ReadAt: m.now, Of: map[string][]fleet.Registration{}}
	if len(m.base.Services) == 0 {
		return seen
	}
	for _, n := range m.nodes.items {
		if done, releasing := m.released[n.InstanceID]; releasing && !done {
			seen.Of[n.InstanceID] = []fleet.Registration{{Balancer: "of a Service", Draining: true}}
		}
	}
	return seen
}

// release lets a node's connections take their time, once it is out of load balancers.
func (m *Model) release(n *rollout.Node) {
	if _, begun := m.released[n.InstanceID]; !begun && !n.ExcludedAt.IsZero() {
		m.released[n.InstanceID] = false
		m.after(m.timingsOn(n.Name).of(rollout.PhaseRelease)-m.now.Sub(n.ExcludedAt), func() { m.released[n.InstanceID] = true })
	}
}
