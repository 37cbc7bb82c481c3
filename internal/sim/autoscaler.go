package sim

import (
	"slices"
	"time"
)

const (
	autoscalerScan  = 10 * time.Second
	autoscalerCache = time.Minute
)

// Autoscaler is a cluster-autoscaler that manages every group. In a World it acts
// only while its pod serves, and adds a node for pods that find none.
type Autoscaler struct {
	// Runs switches it on, as does any other field.
	Runs bool
	// Stale has it add to a desired capacity that it reads once a minute, so that
	// it overwrites what others wrote since.
	Stale bool
	// RemovesOld and RemovesNew let it remove idle nodes, outdated or current, that
	// lack scale-down-disabled. It taints them, then terminates with a decrement,
	// also in standby.
	RemovesOld, RemovesNew bool
	// IdleFor is how long a node must be idle; 1m.
	IdleFor time.Duration
}

func (a Autoscaler) on() bool { return a != Autoscaler{} }

// Resizing is a change that the autoscaler made to desired capacity.
type Resizing struct {
	At    time.Time
	Group string
	// From is the true desired capacity before, whatever it believed.
	From, To int
	// Removed is the instance that it terminated, if any.
	Removed string
}

type autoscaler struct {
	scanning bool
	// cache holds desired capacities, and is nil while it must read afresh.
	cache     map[*group]int
	cachedAt  time.Time
	idleSince map[*instance]time.Time
	resizings []Resizing
}

// Resizings returns what the autoscaler has done.
func (c *Cloud) Resizings() []Resizing {
	defer c.lock()()
	return slices.Clone(c.autoscaler.resizings)
}

// ScaleUp has the autoscaler set desired capacity to what it believes that to be,
// plus delta, up to the maximum.
func (c *Cloud) ScaleUp(group string, delta int) {
	defer c.edit()()
	c.scaleUp(must(c.group(group)), delta)
}

func (c *Cloud) scaleUp(g *group, delta int) {
	believed, from := c.believed(g), g.Desired
	if believed < g.Max {
		g.Desired = max(g.Min, min(believed+delta, g.Max))
		c.resized(g, g.Desired, Resizing{From: from})
	}
}

func (c *Cloud) believed(g *group) int {
	if cached, known := c.autoscaler.cache[g]; known && c.switches.Autoscaler.Stale && c.tenant.autoscalerRuns() {
		return cached
	}
	return g.Desired
}

func (c *Cloud) resized(g *group, believed int, r Resizing) {
	if c.autoscaler.cache != nil {
		c.autoscaler.cache[g] = believed
	}
	r.At, r.Group, r.To = c.now, g.Name, g.Desired
	c.autoscaler.resizings = append(c.autoscaler.resizings, r)
	c.settleAfter(0)
}

func (c *Cloud) startAutoscaler() {
	if !c.autoscaler.scanning {
		c.scan()
	}
}

func (c *Cloud) scan() {
	a := &c.autoscaler
	if a.scanning = c.switches.Autoscaler.on(); a.scanning {
		c.set(timer{at: c.now.Add(autoscalerScan), fire: c.scan, quiet: true})
	}
	if !a.scanning || !c.tenant.autoscalerRuns() {
		a.cache, a.idleSince = nil, nil
		return
	}
	if a.cache == nil || c.now.Sub(a.cachedAt) >= autoscalerCache {
		a.cache, a.cachedAt = map[*group]int{}, c.now
		for _, g := range c.groups {
			a.cache[g] = g.Desired
		}
	}
	c.tenant.autoscale()
}
