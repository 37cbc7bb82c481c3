package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/terminal"
)

// checkCoverage holds a rollout against the scan that was asked for. The server answers with
// whichever plan is open, though that may be older than the scan or leave nodes out.
func (c call) checkCoverage(ctx context.Context, r api.RolloutDetail) error {
	groups, err := c.server.Groups(ctx, r.Cluster)
	if err != nil {
		return err
	}
	if len(groups) > 0 && groups[0].Value.Error != "" {
		return fmt.Errorf("cluster %s cannot be scanned, so rollout %d may lack the latest changes: %s", r.Cluster, r.ID, groups[0].Value.Error)
	}
	planned := map[string]bool{}
	for _, n := range r.Nodes {
		planned[n.InstanceID] = true
	}
	for _, g := range groups {
		if left := leftOut(g.Value, planned); left != "" {
			c.note(terminal.Warn, "Rollout %d does not cover %s", r.ID, left)
		}
	}
	return nil
}

// leftOut names what may still be outdated in a group after the planned instances have gone.
func leftOut(g api.Group, planned map[string]bool) string {
	count := map[drift.Status]int{}
	for _, instance := range g.Instances {
		if !planned[instance.ID] {
			count[instance.Status]++
		}
	}
	var parts []string
	if n := count[drift.Outdated]; n > 0 {
		parts = append(parts, rollout.Count(n, "outdated node"))
	}
	if n := count[drift.Unknown]; n > 0 {
		parts = append(parts, rollout.Count(n, "node")+" that cannot be compared")
	}
	if parts == nil {
		return ""
	}
	return fmt.Sprintf("%s in group %s%s", strings.Join(parts, " and "), g.Name, because(cmp.Or(g.TargetError, g.NotPlanned)))
}
