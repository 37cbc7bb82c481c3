package worker

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

const readTimeout = 2 * time.Minute

// observer builds snapshots, and paces the reads of AWS: an account's rate limit
// is shared with cluster-autoscaler.
type observer struct {
	target   Target
	interval time.Duration

	groups    []fleet.Group
	groupsAt  time.Time
	groupsErr error
	triedAt   time.Time
	// While wanted is set, the next read comes after gap, which doubles with each
	// read until something happens.
	wanted bool
	gap    time.Duration
	// ready are the instances that had a Ready node at the last look.
	ready map[string]bool
}

// observation is a snapshot, or as much of one as could be read.
type observation struct {
	*fleet.Snapshot
	startedAt time.Time
	// failure says what could not be read. Snapshot is nil if AWS never could be.
	failure string
	hasKube bool
}

func newObserver(target Target, interval time.Duration) *observer {
	o := &observer{target: target, interval: interval}
	o.hurry()
	return o
}

func (o *observer) nextRead() time.Time {
	if o.wanted {
		return o.triedAt.Add(o.gap)
	}
	return o.triedAt.Add(o.interval)
}

// hurry brings the next read forward as far as it may come, unless reads fail.
func (o *observer) hurry() {
	o.wanted = true
	if o.groupsErr == nil {
		o.gap = min(time.Second, o.interval/4)
	}
}

func (o *observer) observe(ctx context.Context, readGroups bool, alsoGroups []string) observation {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	seen := observation{startedAt: time.Now()}
	if readGroups {
		o.readGroups(ctx, alsoGroups)
	}
	if o.groupsErr != nil {
		seen.failure, o.wanted = "cannot read its Auto Scaling groups: "+o.groupsErr.Error(), true
	}
	if o.groupsAt.IsZero() {
		return seen
	}
	seen.Snapshot = &fleet.Snapshot{
		Cluster: o.target.Name, Groups: o.groups, GroupsReadAt: o.groupsAt,
		GroupsFresh: readGroups && o.groupsErr == nil, GroupsError: seen.failure,
	}
	kube, err := o.target.Cluster.Read(ctx)
	if err != nil {
		seen.failure, o.wanted = cmp.Or(seen.failure, "cannot read Kubernetes: "+err.Error()), true
		return seen
	}
	seen.Kube, seen.hasKube = kube, true
	o.watchNodes(kube.Nodes)
	return seen
}

func (o *observer) readGroups(ctx context.Context, also []string) {
	began := time.Now()
	groups, err := o.target.Cloud.ReadGroups(ctx, o.target.Selector)
	missing := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(also))), func(name string) bool {
		return slices.ContainsFunc(groups, func(g fleet.Group) bool { return g.Name == name })
	})
	if err == nil && len(missing) > 0 {
		var more []fleet.Group
		more, err = o.target.Cloud.ReadGroups(ctx, fleet.GroupSelector{Names: missing})
		groups = append(groups, more...)
	}
	if o.groupsErr = err; err == nil {
		o.groups, o.groupsAt = groups, began
	}
	o.triedAt, o.wanted, o.gap = time.Now(), false, min(2*o.gap, o.interval)
}

// A node that comes or goes means that a group has changed.
func (o *observer) watchNodes(nodes []*fleet.Node) {
	ready := map[string]bool{}
	for _, n := range nodes {
		if n.Ready {
			ready[n.InstanceID] = true
		}
	}
	if o.ready != nil && !maps.Equal(ready, o.ready) {
		o.hurry()
	}
	o.ready = ready
}
