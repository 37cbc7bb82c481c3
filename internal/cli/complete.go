package cli

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/client"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/terminal"
)

const (
	// completionWait keeps a server that is away from hanging the shell.
	completionWait = 5 * time.Second
	// mostIDs is how many of the newest rollouts are looked through.
	mostIDs = 500
)

type candidate struct{ word, description string }

// source lists what could come next, given the arguments so far.
type source func(ctx context.Context, server *client.Client, args []string) ([]candidate, error)

// inert words mean nothing to a shell, which may expand what it is offered.
var inert = regexp.MustCompile(`^\w[\w.:/@+=-]*$`)

func (c commands) complete(from source) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) (words []cobra.Completion, _ cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(cmd.Context(), completionWait)
		defer cancel()
		// An error would only garble the prompt. The command itself will report it.
		var candidates []candidate
		if server, err := client.New(c.env, c.times); err == nil {
			candidates, _ = from(ctx, server, args)
		}
		for _, one := range candidates {
			if strings.HasPrefix(one.word, typed) && inert.MatchString(one.word) {
				words = append(words, cobra.CompletionWithDesc(one.word, one.description))
			}
		}
		return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}

// completeArgs takes a source for each argument.
func (c commands) completeArgs(sources ...source) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) >= len(sources) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return c.complete(sources[len(args)])(cmd, args, typed)
	}
}

func completeFlag(cmd *cobra.Command, name string, with cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(name, with); err != nil {
		panic(err)
	}
}

var unusual = regexp.MustCompile(`[^\w .,:/()-]+`)

// describe keeps a shell's own syntax out of a description too.
func describe(parts ...string) string {
	return terminal.Prose(unusual.ReplaceAllString(strings.Join(parts, ", "), " "))
}

var (
	awaiting  = inStates(rollout.AwaitingApproval)
	unstarted = inStates(rollout.AwaitingApproval, rollout.Approved)
	underWay  = inStates(rollout.Approved, rollout.Running, rollout.Paused)
	unended   = inStates(slices.DeleteFunc(rollout.States(), rollout.State.Ended)...)
)

func inStates(states ...rollout.State) source {
	return func(ctx context.Context, server *client.Client, _ []string) (ids []candidate, _ error) {
		rollouts, err := server.Rollouts(ctx, client.RolloutQuery{Most: mostIDs})
		for _, listed := range rollouts {
			if r := listed.Value; slices.Contains(states, r.State) {
				ids = append(ids, candidate{strconv.FormatInt(r.ID, 10), describe(r.Cluster, string(r.State))})
			}
		}
		return ids, err
	}
}

func stateNames() (names []string) {
	for _, state := range rollout.States() {
		names = append(names, string(state))
	}
	return names
}

func clusterNames(ctx context.Context, server *client.Client, _ []string) (names []candidate, _ error) {
	clusters, err := server.Clusters(ctx)
	for _, name := range clusters {
		names = append(names, candidate{word: name})
	}
	return names, err
}

func groupNames(ctx context.Context, server *client.Client, cluster []string) (names []candidate, _ error) {
	groups, err := server.Groups(ctx, optional(cluster))
	for _, g := range groups {
		names = append(names, candidate{word: g.Value.Name})
	}
	return names, err
}

func clusterNodes(ctx context.Context, server *client.Client, cluster []string) (names []candidate, _ error) {
	groups, err := server.Groups(ctx, optional(cluster))
	for _, g := range groups {
		for _, i := range g.Value.Instances {
			about := describe(g.Value.Name, string(i.Status))
			names = append(names, candidate{i.Node, about}, candidate{i.ID, about})
		}
	}
	return names, err
}

// namedRollout reads the rollout of the first argument.
func namedRollout(ctx context.Context, server *client.Client, args []string) (api.RolloutDetail, error) {
	id, err := rolloutID(optional(args))
	if err != nil {
		return api.RolloutDetail{}, err
	}
	r, err := server.Rollout(ctx, id)
	return r.Value, err
}

func inClusterOfRollout(ofCluster source) source {
	return func(ctx context.Context, server *client.Client, args []string) ([]candidate, error) {
		r, err := namedRollout(ctx, server, args)
		if err != nil {
			return nil, err
		}
		return ofCluster(ctx, server, []string{r.Cluster})
	}
}

var (
	skippable   = plannedNodes(func(_ api.RolloutDetail, n api.Node) bool { return n.Skip == nil && !n.Step.Removed() })
	retriable   = plannedNodes(func(_ api.RolloutDetail, n api.Node) bool { return n.Skip != nil || n.Step == rollout.Held })
	overridable = plannedNodes(func(r api.RolloutDetail, n api.Node) bool { return offersOn(r, n, api.OverrideRequest{}) != nil })
)

func plannedNodes(fits func(api.RolloutDetail, api.Node) bool) source {
	return func(ctx context.Context, server *client.Client, args []string) (names []candidate, _ error) {
		r, err := namedRollout(ctx, server, args)
		for _, n := range r.Nodes {
			if fits(r, n) {
				about := describe(n.Group, string(n.Step))
				names = append(names, candidate{n.Name, about}, candidate{n.InstanceID, about})
			}
		}
		return names, err
	}
}
