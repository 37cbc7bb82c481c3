package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/client"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/terminal"
)

var freezeTable = table[rollout.Freeze]{
	header: []string{"FROZEN", "BY", "AGE", "REASON"},
	empty:  "Nothing is frozen.",
	row: func(f rollout.Freeze) (terminal.Tone, []string) {
		return terminal.Plain, []string{cmp.Or(f.Cluster, "(all)"), terminal.Prose(f.By.Name), age(f.At), terminal.Prose(f.Reason)}
	},
}

func (c commands) freezes() *cobra.Command {
	return c.calling(&cobra.Command{Use: "freezes", Short: "List the freezes in force", Args: takes()}, func(ctx context.Context, c call, _ []string) error {
		freezes, err := c.server.Freezes(ctx)
		if err != nil {
			return err
		}
		return freezeTable.print(c, freezes)
	})
}

func (c commands) freeze() *cobra.Command {
	return c.freezeSwitch((*client.Client).Freeze, &cobra.Command{
		Use: "freeze (CLUSTER | --all) --reason TEXT", Short: "Stop rollouts in one cluster, or in all",
		Long: "Pause what is running and let nothing start, in one cluster or in all, until the\nfreeze is lifted. Prints the freezes that are then in force.",
	})
}

func (c commands) unfreeze() *cobra.Command {
	return c.freezeSwitch((*client.Client).Unfreeze, &cobra.Command{
		Use: "unfreeze (CLUSTER | --all)", Short: "Lift a freeze",
		Long: "Lift the freeze of one cluster, or the freeze of all. Neither lifts the other.\nPrints the freezes that are still in force.",
	})
}

func (c commands) freezeSwitch(throw func(*client.Client, context.Context, api.FreezeRequest) ([]client.Object[rollout.Freeze], error), cmd *cobra.Command) *cobra.Command {
	var request api.FreezeRequest
	cmd.Args, cmd.ValidArgsFunction = takes("[CLUSTER]"), c.completeArgs(clusterNames)
	cmd.Flags().BoolVar(&request.All, "all", false, "the freeze of all clusters")
	reasonFlag(cmd, &request.Reason)
	return c.calling(cmd, func(ctx context.Context, c call, args []string) error {
		if request.Cluster = optional(args); request.All == (request.Cluster != "") {
			return misuse(cmd, "give either a cluster or --all")
		}
		freezes, err := throw(c.server, ctx, request)
		if err != nil {
			return err
		}
		return freezeTable.print(c, freezes)
	})
}
