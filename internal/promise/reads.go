package promise

import (
	"context"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// staleAfter is when noderoll has had ample time to read the groups again.
const staleAfter = time.Minute

// served is what the model last showed noderoll.
type served struct {
	// groups are from ReadGroups, and single from ReadGroup.
	groups, single   []fleet.Group
	kube             fleet.Kube
	groupsAt, kubeAt time.Time
	// triedAt is the latest read of any kind, and failedAt the latest call that failed.
	triedAt, failedAt time.Time
}

// lagging is the last reads, with the truth in place of one that is too old to act on.
func (c *Checker) lagging() view {
	v := view{&fleet.Snapshot{Groups: c.truth.Groups, Kube: c.truth.Kube}}
	if c.now.Sub(c.served.groupsAt) <= staleAfter {
		v.Groups = slices.Clone(c.served.groups)
		for i := range v.Groups {
			c.addHealth(&v.Groups[i])
		}
	}
	if c.now.Sub(c.served.kubeAt) <= lease {
		v.Kube = c.served.kube
	}
	return v
}

// addHealth gives a brief read the members' true health: not to have asked is no excuse.
func (c *Checker) addHealth(g *fleet.Group) {
	if !g.Brief || len(g.LoadBalancers) == 0 {
		return
	}
	g.Instances = slices.Clone(g.Instances)
	for i := range g.Instances {
		if _, truly := c.truth.instance(g.Instances[i].ID); truly != nil {
			g.Instances[i].HealthyIn = truly.HealthyIn
		}
	}
}

// ReadGroups is the model's.
func (c *Checker) ReadGroups(ctx context.Context, selector fleet.GroupSelector, inFull ...string) ([]fleet.Group, error) {
	groups, err := c.World.ReadGroups(ctx, selector, inFull...)
	if c.noteRead(err); err == nil {
		c.Showed(groups)
	}
	return groups, err
}

// Showed notes groups that noderoll was given in place of what the model returned.
// They must be as they truly were, no longer ago than reads may lag.
func (c *Checker) Showed(groups []fleet.Group) {
	c.mu.Lock()
	defer c.mu.Unlock()
	others := slices.DeleteFunc(slices.Clone(c.served.groups), func(old fleet.Group) bool {
		return slices.ContainsFunc(groups, func(g fleet.Group) bool { return g.Name == old.Name })
	})
	c.served.groups, c.served.groupsAt = slices.Concat(others, groups), c.Now()
}

// Read is the model's.
func (c *Checker) Read(ctx context.Context) (fleet.Kube, error) {
	kube, err := c.World.Read(ctx)
	if c.noteRead(err); err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.served.kube, c.served.kubeAt = kube, c.Now()
		c.noteRecoveries(view{&fleet.Snapshot{Kube: kube}})
	}
	return kube, err
}

func (c *Checker) noteRead(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.served.triedAt = c.Now(); err != nil {
		c.served.failedAt = c.served.triedAt
	}
}

// freshLook is an uncached read that let a termination go ahead, and the truth then.
type freshLook struct {
	at    time.Time
	truth view
}

// nodeList stands for every instance among the fresh looks.
const nodeList = ""

// ConfirmEmpty is the model's.
func (c *Checker) ConfirmEmpty(ctx context.Context, ref fleet.NodeRef, abandoned ...fleet.PodRef) error {
	defer c.catchUp()()
	err := c.World.ConfirmEmpty(ctx, ref, abandoned...)
	if node := c.truth.node(ref); err == nil && node != nil {
		c.looks[node.InstanceID] = freshLook{c.now, c.truth}
	}
	return err
}

// NodeInstances is the model's.
func (c *Checker) NodeInstances(ctx context.Context) ([]string, error) {
	defer c.catchUp()()
	ids, err := c.World.NodeInstances(ctx)
	if err == nil {
		c.looks[nodeList] = freshLook{c.now, c.truth}
	}
	return ids, err
}

// ReadGroup is the model's.
func (c *Checker) ReadGroup(ctx context.Context, name string) (fleet.Group, error) {
	g, err := c.World.ReadGroup(ctx, name)
	if c.noteRead(err); err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.served.single = append(slices.DeleteFunc(c.served.single, func(old fleet.Group) bool { return old.Name == name }), g)
	}
	return g, err
}
