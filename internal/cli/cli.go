// Package cli has the commands that work on a running server, through its REST API.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/noderoll/noderoll/internal/client"
	"github.com/noderoll/noderoll/internal/terminal"
)

const serverHelp = `It calls the server at NODEROLL_URL with the token in NODEROLL_TOKEN.`

// commands is what all of them share.
type commands struct {
	env   func(string) string
	times client.Times
}

// AddCommands gives the root command those of this package.
func AddCommands(root *cobra.Command, env func(string) string) {
	commands{env, client.Standard}.addTo(root)
}

func (c commands) addTo(root *cobra.Command) {
	root.AddGroup(&cobra.Group{ID: "client", Title: "On a running server (NODEROLL_URL, NODEROLL_TOKEN):"})
	for _, command := range []*cobra.Command{c.rollouts(), c.groups(), c.scan(), c.freeze(), c.unfreeze(), c.freezes()} {
		command.GroupID = "client"
		// In place of the root's, so that a pipeline's DEBUG, meant for another program, does no harm.
		command.PersistentPreRunE = refuseEmpty
		root.AddCommand(command)
	}
}

// call is one run of a command.
type call struct {
	cmd            *cobra.Command
	server         *client.Client
	stdout, stderr *terminal.Output
	format         format
}

// calling completes a command: it takes -o, and runs with a client.
func (c commands) calling(cmd *cobra.Command, run func(ctx context.Context, c call, args []string) error) *cobra.Command {
	output := asText
	cmd.Flags().VarP(&output, "output", "o", "text, json or yaml")
	completeFlag(cmd, "output", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	cmd.Long = cmp.Or(cmd.Long, cmd.Short+".") + "\n\n" + serverHelp
	// No flag or argument is a file, which is what a shell would offer.
	cmd.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		server, err := client.New(c.env, c.times)
		if err != nil {
			return err
		}
		stdout, stderr := terminal.NewOutput(cmd.OutOrStdout(), c.env), terminal.NewOutput(cmd.ErrOrStderr(), c.env)
		err = run(cmd.Context(), call{cmd, server, stdout, stderr, output}, args)
		if _, said := errors.AsType[*ending](err); err != nil && !said && cmd.Context().Err() != nil {
			return &ending{exitInterrupted, "interrupted"}
		}
		return err
	}
	return cmd
}

// note is for what is not the command's result. That it cannot be written is no reason to fail.
func (c call) note(tone terminal.Tone, format string, args ...any) {
	_ = c.stderr.Say(tone, fmt.Sprintf(format, args...))
}

func misuse(cmd *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%s; see `%s --help`", fmt.Sprintf(format, args...), cmd.CommandPath())
}

// takes checks the arguments against their names, of which the last may be in brackets.
func takes(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > len(names) && cmd.HasSubCommands():
			return misuse(cmd, "unknown command %.40q", args[0])
		case len(args) > len(names):
			return misuse(cmd, "unexpected argument %.40q", args[len(names)])
		case len(args) < len(names) && !strings.HasPrefix(names[len(args)], "["):
			return misuse(cmd, "%s is missing", names[len(args)])
		}
		if i := slices.IndexFunc(args, blank); i >= 0 {
			return misuse(cmd, "%s is empty", strings.Trim(names[i], "[]"))
		}
		return nil
	}
}

// refuseEmpty keeps a script's unset variable from meaning "all", or "ask me".
func refuseEmpty(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		if flag.Name != "reason" && (len(values) == 0 || slices.ContainsFunc(values, blank)) {
			err = misuse(cmd, "--%s is empty", flag.Name)
		}
	})
	return err
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func optional(args []string) string { return strings.Join(args, "") }

func rolloutID(arg string) (int64, error) {
	id, err := strconv.ParseInt(strings.TrimSpace(arg), 10, 64)
	if err != nil || id < 1 {
		return 0, fmt.Errorf("%.40q is not a rollout's id; give a number from `noderoll rollouts list`", arg)
	}
	return id, nil
}

func reasonFlag(cmd *cobra.Command, reason *string) {
	cmd.Flags().StringVar(reason, "reason", "", "why, for the audit log")
}
