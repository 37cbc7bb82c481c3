package views

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// Fleet is the content of the first page.
type Fleet struct {
	Now      time.Time
	Who      access.Principal
	Clusters []Cluster
	// Query picks a page of each long list.
	Query url.Values
}

// Cluster is a cluster's latest scan and its unfinished rollouts.
type Cluster service.Cluster

const (
	groupsListed = 20
	// instancesListed is for all of a cluster's groups together.
	instancesListed = 100
	// staleScan is many times the default interval between scans.
	staleScan = 5 * time.Minute
)

func (f Fleet) rollouts(keep func(*rollout.Rollout) bool) []*rollout.Rollout {
	var kept []*rollout.Rollout
	for _, c := range f.Clusters {
		for _, r := range []*rollout.Rollout{c.Executing, c.Open} {
			if r != nil && keep(r) {
				kept = append(kept, r)
			}
		}
	}
	return kept
}

func needsPerson(r *rollout.Rollout) bool {
	return r.State == rollout.AwaitingApproval || r.State == rollout.Paused || r.NeedsAttention()
}

func underWay(r *rollout.Rollout) bool {
	return r.State == rollout.Approved || r.State == rollout.Running || r.State == rollout.Aborting
}

// troubled lists the clusters whose scan failed or looks wrong.
func (f Fleet) troubled() []Cluster {
	return slices.DeleteFunc(slices.Clone(f.Clusters), func(c Cluster) bool {
		return c.Scan == nil || c.Scan.Error == "" && c.Scan.Notice == ""
	})
}

func (f Fleet) headline() string {
	var groups, outdated, total int
	for _, c := range f.Clusters {
		for _, g := range c.groups() {
			groups, outdated, total = groups+1, outdated+g.Outdated, total+len(g.Instances)
		}
	}
	return fmt.Sprintf("%d of %s outdated, in %s and %s.", outdated, rollout.Count(total, "instance"),
		rollout.Count(groups, "group"), rollout.Count(len(f.Clusters), "cluster"))
}

func (c Cluster) groups() []drift.GroupReport {
	if c.Scan == nil {
		return nil
	}
	return c.Scan.Groups
}

func (c Cluster) status() status {
	switch {
	case c.Scan == nil:
		return status{quiet, "clock", "Not scanned yet"}
	case c.Scan.Error != "":
		return status{bad, "alert", "Unreachable"}
	case len(c.Scan.Groups) == 0:
		return status{warn, "alert", "No groups"}
	}
	var sum drift.GroupReport
	for _, g := range c.Scan.Groups {
		sum.Outdated, sum.Unknown = sum.Outdated+g.Outdated, sum.Unknown+g.Unknown
		sum.TargetError = cmp.Or(sum.TargetError, g.TargetError)
	}
	return groupStatus(sum)
}

func groupStatus(g drift.GroupReport) status {
	switch {
	case g.Outdated > 0:
		return status{warn, "up", fmt.Sprintf("%d outdated", g.Outdated)}
	case g.Unknown > 0 || g.TargetError != "":
		return verdicts[drift.Unknown]
	}
	return status{good, "check", "Up to date"}
}

func groupCounts(g drift.GroupReport) string {
	if g.Unknown > 0 {
		return fmt.Sprintf("%d current, %d unknown", g.Current, g.Unknown)
	}
	return fmt.Sprintf("%d current", g.Current)
}

// notCurrent is a page of the group's instances that are not current.
func (f Fleet) notCurrent(c Cluster, g drift.GroupReport) (instances excerpt[drift.InstanceReport], reason string) {
	all := slices.DeleteFunc(slices.Clone(g.Instances), func(i drift.InstanceReport) bool { return i.Status == drift.Current })
	if len(all) == 0 {
		return instances, ""
	}
	size := min(25, instancesListed/min(len(c.groups()), groupsListed))
	return excerptOf(all, size, f.Query, elementID("why", c.Name, g.Name)), why(all)
}

func (f Fleet) timeLeft(r *rollout.Rollout) string {
	for _, c := range f.Clusters {
		if c.Executing == r {
			return timeLeftLine(service.SynopsisOf(r, c.Forecast), f.Now)
		}
	}
	return ""
}

// why is the first instance's reason, as a heading for them all.
func why(instances []drift.InstanceReport) string {
	first := instances[0].Reason
	if slices.ContainsFunc(instances, func(i drift.InstanceReport) bool { return i.Reason != first }) {
		return "Why: " + first + "; and other reasons"
	}
	return "Why: " + first
}
