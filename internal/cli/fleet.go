package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/terminal"
)

var groupTable = table[api.Group]{
	header: []string{"CLUSTER", "GROUP", "OUTDATED", "CURRENT", "UNKNOWN", "SCANNED", "NOTE"},
	empty:  "This token may view no configured cluster.",
	row: func(g api.Group) (terminal.Tone, []string) {
		tone := terminal.Plain
		if g.Error != "" {
			tone = terminal.Bad
		} else if !upToDate(g) {
			tone = terminal.Warn
		}
		return tone, []string{
			g.Cluster, cmp.Or(g.Name, "-"), strconv.Itoa(g.Outdated), strconv.Itoa(g.Current), strconv.Itoa(g.Unknown), age(g.ScannedAt),
			terminal.Prose(cmp.Or(g.Error, g.TargetError, g.NotPlanned, g.Notice)),
		}
	},
}

// upToDate is false wherever there is doubt.
func upToDate(g api.Group) bool {
	return g.Name != "" && g.Outdated == 0 && g.Unknown == 0 && cmp.Or(g.Error, g.TargetError, g.Notice) == ""
}

func (c commands) groups() *cobra.Command {
	return c.calling(&cobra.Command{
		Use: "groups [CLUSTER]", Short: "List Auto Scaling groups and how many of their nodes are outdated",
		Args: takes("[CLUSTER]"), ValidArgsFunction: c.completeArgs(clusterNames),
	}, func(ctx context.Context, c call, args []string) error {
		groups, err := c.server.Groups(ctx, optional(args))
		if err == nil && len(groups) == 0 {
			err = c.checkCluster(ctx, optional(args))
		}
		if err != nil {
			return err
		}
		return groupTable.print(c, groups)
	})
}

// checkCluster keeps a mistyped name from passing for a cluster with nothing to list.
func (c call) checkCluster(ctx context.Context, name string) error {
	if name == "" {
		return nil
	}
	known, err := c.server.Clusters(ctx)
	if err == nil && !slices.Contains(known, name) {
		err = fmt.Errorf("there is no cluster %.100q; this token may view %s", name, cmp.Or(strings.Join(known, ", "), "none"))
	}
	return err
}

func (c commands) scan() *cobra.Command {
	return c.calling(&cobra.Command{
		Use: "scan [CLUSTER]", Short: "Ask for a scan of one cluster, or of all",
		Long: "Ask for a scan of one cluster, or of all that the token operates. It does not wait\nfor the result; `noderoll rollouts plan` does.",
		Args: takes("[CLUSTER]"), ValidArgsFunction: c.completeArgs(clusterNames),
	}, func(ctx context.Context, c call, args []string) error {
		receipt, err := c.server.Scan(ctx, optional(args))
		if err != nil {
			return err
		}
		return c.print(receipt.JSON, func(page *terminal.Page) {
			page.Line(0, "Asked for a scan of "+strings.Join(receipt.Value.Clusters, ", ")+".")
		})
	})
}
