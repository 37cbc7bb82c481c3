package sim

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

const (
	warmPending     fleet.Lifecycle = "Warmed:Pending"
	warmRunning     fleet.Lifecycle = "Warmed:Running"
	warmTerminating fleet.Lifecycle = "Warmed:Terminating"
)

// SetWarmPool replaces a pool's settings. It gives a group that has none a pool.
func (c *Cloud) SetWarmPool(ctx context.Context, group string, s fleet.PoolSettings) error {
	s.State = cmp.Or(s.State, "Stopped")
	detail := fmt.Sprintf("min %d, prepared %d, %s", s.MinSize, s.MaxPrepared, s.State)
	if s.Reuse {
		detail += ", reuse"
	}
	return c.writeGroup(ctx, Write{Call: SetWarmPool, Subject: group, Detail: detail}, func(g *Group) error {
		if s.MinSize < 0 || s.MaxPrepared < -1 || !slices.Contains([]string{"Stopped", "Running", "Hibernated"}, s.State) {
			return invalid("The warm pool configuration is not valid: %s", detail)
		}
		g.WarmPool, g.Pool = true, s
		return nil
	})
}

// Warmed returns the members of every warm pool as they truly are.
func (c *Cloud) Warmed() []Instance {
	defer c.lock()()
	var all []Instance
	for _, g := range c.groups {
		all = append(all, c.shown(g.pool)...)
	}
	return all
}

// JoinFromPool starts the kubelet of a warm pool's member, as user data that
// does not know of the pool would. Pods can then land on it.
func (c *Cloud) JoinFromPool(node string) {
	defer c.edit()()
	i := must(c.instance(node))
	if !i.warm() {
		panic("sim: " + node + " is not in a warm pool")
	}
	c.join(i)
}

func (g *group) poolSize() int {
	if !g.WarmPool {
		return 0
	}
	prepared := g.Pool.MaxPrepared
	if prepared < 0 {
		prepared = g.Max
	}
	return max(g.Pool.MinSize, prepared-g.Desired)
}

func (g *group) warmState() fleet.Lifecycle { return fleet.Lifecycle("Warmed:" + g.Pool.State) }

func (i *instance) staying() bool { return !i.terminating() }

// scalePool brings a pool to its size. AWS does not say which members go first,
// so the newest versions do.
func (c *Cloud) scalePool(g *group) {
	for count(g.pool, (*instance).staying) < g.poolSize() {
		recipes := c.attempt(g, &g.poolRetryAt, Activity{Warm: true})
		if recipes == nil {
			return
		}
		i := c.prepare(g, recipes)
		g.record(Activity{At: c.now, InstanceID: i.ID, Warm: true})
		c.after(c.timing.Boot, func() { i.move(warmPending, g.warmState()) })
	}
	for count(g.pool, (*instance).staying) > g.poolSize() && g.runs(fleet.ProcessTerminate) {
		staying := slices.DeleteFunc(slices.Clone(g.pool), (*instance).terminating)
		victim := slices.MaxFunc(staying, func(a, b *instance) int { return cmp.Compare(a.Launch.Version, b.Launch.Version) })
		c.tenant.doomed(victim)
		c.shutDown(g, victim, warmTerminating)
	}
}

// prepare launches into the pool, and spreads that over the zones.
func (c *Cloud) prepare(g *group, recipes []recipe) *instance {
	inZone := func(zone string) int {
		return count(g.pool, func(i *instance) bool { return i.staying() && i.Zone == zone })
	}
	i := c.create(g, recipes, slices.MinFunc(g.Zones, func(a, b string) int { return cmp.Compare(inZone(a), inZone(b)) }))
	i.Lifecycle = warmPending
	g.pool = append(g.pool, i)
	return i
}

// draw takes the oldest prepared member of a zone out of the pool. It returns nil
// if there is none, and the launch is then a cold one.
func (c *Cloud) draw(g *group, zone string) *instance {
	at := slices.IndexFunc(g.pool, func(i *instance) bool { return i.Zone == zone && i.staying() && i.Lifecycle != warmPending })
	if at < 0 || !g.WarmPool {
		return nil
	}
	i := g.pool[at]
	g.drop(i)
	if i.Lifecycle != warmRunning {
		i.LaunchedAt = c.now // EC2 shows the latest start.
	}
	return i
}

// scaleIn ends an instance that desired capacity no longer covers, or puts it
// back in a pool that reuses them.
func (c *Cloud) scaleIn(g *group, i *instance) {
	if !g.Pool.Reuse || g.poolSize() == 0 || !i.counts() {
		c.terminate(g, i)
		return
	}
	c.tenant.doomed(i)
	g.drop(i)
	i.Lifecycle, i.Targets = warmPending, nil
	g.pool = append(g.pool, i)
	c.after(c.timing.Shutdown, func() {
		c.powerOff(i)
		if at := slices.Index(g.pool, i); at >= 0 && i.staying() {
			// The Node that lingers must go on seeing its machine off.
			g.pool[at] = &instance{Instance: i.Instance}
			g.pool[at].Lifecycle = g.warmState()
		}
	})
}
