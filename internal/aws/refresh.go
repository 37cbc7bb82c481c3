package aws

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

// calm remembers the groups in which no instance refresh was active. AWS answers that
// for one group at a time, so in a large fleet the groups at rest take turns. A refresh
// then goes unseen only while it has done nothing to its group, and noderoll is not
// about to launch or end an instance there.
type calm struct {
	mu     sync.Mutex
	groups map[string]*calmGroup
}

type calmGroup struct {
	at        time.Time
	size      fleet.Size
	suspended []string
	members   map[string]fleet.Lifecycle
	// presumed is set if the latest read did not ask.
	presumed bool
}

func calmAt(g *fleet.Group, now time.Time) *calmGroup {
	seen := &calmGroup{at: now, size: g.Size, suspended: slices.Sorted(slices.Values(g.Suspended)), members: map[string]fleet.Lifecycle{}}
	for i := range g.Instances {
		seen.members[g.Instances[i].ID] = g.Instances[i].Lifecycle
	}
	return seen
}

func (g *calmGroup) looksLike(other *calmGroup) bool {
	return g.size == other.size && slices.Equal(g.suspended, other.suspended) && maps.Equal(g.members, other.members)
}

// due returns the groups to ask about: those that have changed, and a few of the others.
func (c *calm) due(groups []*fleet.Group, now time.Time) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	var due, atRest []string
	for _, g := range groups {
		if known := c.groups[g.Name]; known != nil && now.Sub(known.at) < forAWhile && known.looksLike(calmAt(g, now)) {
			atRest, known.presumed = append(atRest, g.Name), true
		} else {
			due = append(due, g.Name)
		}
	}
	slices.SortStableFunc(atRest, func(a, b string) int { return c.groups[a].at.Compare(c.groups[b].at) })
	maps.DeleteFunc(c.groups, func(_ string, g *calmGroup) bool { return now.Sub(g.at) > forLong })
	return append(due, atRest[:min(len(atRest), max(0, fewCalls-len(due)))]...)
}

// note forgets a group if seen is nil.
func (c *calm) note(name string, seen *calmGroup) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if seen == nil {
		delete(c.groups, name)
	} else {
		c.groups[name] = seen
	}
}

// presumedGroup returns the group of that name or with that member, if the latest read
// took its calm on trust.
func (c *calm) presumedGroup(group, instanceID string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	for name, g := range c.groups {
		if g.presumed && (name == group || g.members[instanceID] != "") {
			return name
		}
	}
	return ""
}

func (c *Groups) addRefreshes(ctx context.Context, groups []*fleet.Group) error {
	now := c.clock.Now()
	found, err := readEach(ctx, c.calm.due(groups, now), c.refreshing)
	for _, g := range groups {
		if active, asked := found[g.Name]; active {
			g.Refreshing = true
			c.calm.note(g.Name, nil)
		} else if asked {
			c.calm.note(g.Name, calmAt(g, now))
		}
	}
	return err
}

// confirmCalm comes before a write that launches or ends an instance, and asks what
// the read behind that write did not.
func (c *Groups) confirmCalm(ctx context.Context, group, instanceID string) error {
	if group = c.calm.presumedGroup(group, instanceID); group == "" {
		return nil
	}
	active, err := c.refreshing(ctx, group)
	if active {
		c.calm.note(group, nil)
		return fleet.Refusedf("an instance refresh has begun in group %s", group)
	}
	return fleet.Refused(explain(err))
}

// refreshing needs only the first page, which has the newest.
func (c *Groups) refreshing(ctx context.Context, group string) (bool, error) {
	answer, err := c.scaling.DescribeInstanceRefreshes(ctx, &autoscaling.DescribeInstanceRefreshesInput{
		AutoScalingGroupName: &group, MaxRecords: new(int32(5)),
	})
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(answer.InstanceRefreshes, active), nil
}

// active lists the ends, so that a status that AWS adds later counts as active.
func active(r types.InstanceRefresh) bool {
	return !slices.Contains([]types.InstanceRefreshStatus{
		types.InstanceRefreshStatusSuccessful, types.InstanceRefreshStatusFailed, types.InstanceRefreshStatusCancelled,
		types.InstanceRefreshStatusRollbackSuccessful, types.InstanceRefreshStatusRollbackFailed,
	}, r.Status)
}
