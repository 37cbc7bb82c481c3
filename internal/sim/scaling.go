package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/noderoll/noderoll/internal/fleet"
)

const keptActivities = 100

// counts reports whether the instance counts towards desired capacity.
func (i *instance) counts() bool {
	return i.Lifecycle == fleet.Pending || i.Lifecycle == fleet.InService
}

func (i *instance) terminating() bool { return strings.HasPrefix(string(i.Lifecycle), "Terminating") }

func (g *group) count(match func(*instance) bool) int {
	n := 0
	for _, i := range g.members {
		if match(i) {
			n++
		}
	}
	return n
}

func (g *group) capacity() int { return g.count((*instance).counts) }

func (g *group) inService() int {
	return g.count(func(i *instance) bool { return i.Lifecycle == fleet.InService })
}

func (g *group) inZone(zone string) int {
	return g.count(func(i *instance) bool { return i.counts() && i.Zone == zone })
}

func (g *group) byZoneSize(a, b string) int { return cmp.Compare(g.inZone(a), g.inZone(b)) }

func (g *group) runs(process string) bool { return !slices.Contains(g.Suspended, process) }

// scale brings a group to its desired capacity, and then evens out its zones.
func (c *Cloud) scale(g *group) {
	for g.capacity() < g.Desired {
		if c.launch(g) == nil {
			return
		}
	}
	allowed := g.Desired
	if g.rebalancer != nil && g.rebalancer.Lifecycle == fleet.Pending {
		allowed++
	}
	for g.capacity() > allowed {
		victim := g.victim()
		if victim == nil || !g.runs(fleet.ProcessTerminate) {
			return
		}
		if !c.tenant.drained(victim) {
			c.harm(EndedUndrained, victim.NodeName)
		}
		c.terminate(g, victim)
	}
	// Rebalancing launches one too many; the scale-in above then ends another.
	if g.runs(fleet.ProcessRebalance) && g.capacity() == g.Desired && g.inService() == g.Desired && g.lopsided() {
		g.rebalancer = c.launch(g)
	}
}

func (g *group) lopsided() bool {
	return g.inZone(slices.MaxFunc(g.Zones, g.byZoneSize))-g.inZone(slices.MinFunc(g.Zones, g.byZoneSize)) > 1
}

// victim follows the default termination policy: the fullest zone, then the
// oldest template version. Whether a node is drained plays no part.
func (g *group) victim() *instance {
	candidates := slices.DeleteFunc(slices.Clone(g.members), func(i *instance) bool { return !i.counts() || i.Protected })
	if len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b *instance) int {
		return cmp.Or(g.byZoneSize(b.Zone, a.Zone), cmp.Compare(a.Launch.Version, b.Launch.Version))
	})
}

// launch returns nil if the group cannot launch now.
func (c *Cloud) launch(g *group) *instance {
	if !g.runs(fleet.ProcessLaunch) || c.now.Before(g.retryAt) {
		return nil
	}
	recipes, err := c.recipes(&g.Group)
	failure := g.LaunchError
	if err != nil {
		failure = err.Error()
	}
	if failure != "" {
		g.record(Activity{At: c.now, Failure: failure})
		g.retryAt = c.now.Add(c.timing.Relaunch)
		c.settleAfter(c.timing.Relaunch)
		return nil
	}
	i := c.create(g, recipes)
	g.record(Activity{At: c.now, InstanceID: i.ID})
	c.after(c.timing.Boot, func() { i.move(fleet.Pending, fleet.InService) })
	c.after(c.timing.Boot+c.timing.Join, func() { c.join(i) })
	return i
}

func (g *group) record(a Activity) {
	g.activities = append([]Activity{a}, g.activities[:min(len(g.activities), keptActivities-1)]...)
}

func (c *Cloud) create(g *group, recipes []recipe) *instance {
	r := recipes[g.launched%len(recipes)]
	r.InstanceType, r.Image, r.Alias, r.ImageFloats = cmp.Or(r.InstanceType, "m6i.xlarge"), r.image.ID, "", false
	zone := slices.MinFunc(g.Zones, g.byZoneSize)
	if len(g.NextZones) > 0 {
		zone, g.NextZones = g.NextZones[0], g.NextZones[1:]
	}
	c.launched++
	g.launched++
	i := &instance{Instance: Instance{
		Instance: fleet.Instance{ID: c.id("i", g.Name, c.launched), Zone: zone, Lifecycle: fleet.Pending, LaunchedAt: c.now, Launch: r.Launch},
		Group:    g.Name, NodeName: fmt.Sprintf("%s-%d", g.Name, g.launched), Image: r.image, Machine: g.Machine,
	}}
	if c.lifelike {
		// An odd factor keeps the addresses of one cloud apart.
		address := uint16(c.launched) * 40503
		i.NodeName = fmt.Sprintf("ip-10-%d-%d-%d", scramble(g.Name, 0)[0]%64, address>>8, address&0xff)
	}
	g.members = append(g.members, i)
	return i
}

func (i *instance) move(from, to fleet.Lifecycle) {
	if i.Lifecycle == from {
		i.Lifecycle = to
	}
}

func (c *Cloud) join(i *instance) {
	if !i.Image.NeverJoins && !i.off && !i.terminating() {
		i.Joined = true
		c.tenant.joined(i)
	}
}

func (c *Cloud) terminate(g *group, i *instance) {
	c.tenant.doomed(i)
	if g.TerminationHook == 0 {
		c.shutDown(g, i, fleet.Terminating)
		return
	}
	i.Lifecycle = fleet.TerminatingWait
	c.after(g.TerminationHook, func() {
		if g.Retain {
			i.Lifecycle = fleet.Retained
		} else {
			c.shutDown(g, i, "Terminating:Proceed")
		}
	})
}

func (c *Cloud) shutDown(g *group, i *instance, shown fleet.Lifecycle) {
	i.Lifecycle = shown
	c.after(c.timing.Shutdown, func() {
		c.powerOff(i)
		g.members = slices.DeleteFunc(g.members, func(member *instance) bool { return member == i })
	})
}

func (c *Cloud) powerOff(i *instance) {
	if !i.off {
		c.tenant.stopped(i)
		i.off, i.Joined = true, false
	}
}
