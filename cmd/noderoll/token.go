package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
)

func tokenCommand() *cobra.Command {
	return parentCommand("token", "Manage API tokens", tokenCreateCommand(), tokenListCommand(), tokenRevokeCommand())
}

// withAccounts has no realm. That is needed only to tell whether a person's token has lapsed.
func withAccounts(ctx context.Context, clusters []string, use func(*service.Accounts) error) error {
	return withService(ctx, clusters, func(svc *service.Service) error { return use(svc.Accounts("")) })
}

func tokenCreateCommand() *cobra.Command {
	var request service.TokenRequest
	create := &cobra.Command{
		Use:   "create --name NAME --role ROLE",
		Short: "Create an ownerless API token and print it",
		Long: `Create an ownerless API token and print it. It cannot be shown again. A person
makes their own tokens on the dashboard's Tokens page.

` + databaseHelp,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if request.Name == "" || request.Role == "" {
				return usageError(cmd, errors.New("both --name and --role are needed"))
			}
			clusters, err := checkTokenFlags(request, cmd.Flags().Changed("cluster"))
			if err != nil {
				return err
			}
			return withAccounts(cmd.Context(), clusters, func(accounts *service.Accounts) error {
				_, secret, err := accounts.CreateToken(cmd.Context(), localAdmin(), request)
				if err == nil {
					_, err = fmt.Println(secret)
				}
				return err
			})
		},
	}
	create.Flags().StringVar(&request.Name, "name", "", "what the audit log calls the token")
	create.Flags().StringVar((*string)(&request.Role), "role", "", "viewer, operator, approver or admin")
	create.Flags().StringSliceVar(&request.Clusters, "cluster", nil, "the clusters in which it has the role (default all)")
	create.Flags().StringVar(&request.Lifetime, "expires", fmt.Sprintf("%dd", service.DefaultTokenLifetime/access.Day),
		fmt.Sprintf("how long it lasts, like 12h or 30d, up to %dd", access.LongestLifetime/access.Day))
	create.Flags().StringVar(&request.Reason, "reason", "", "why, for the audit log")
	return create
}

// checkTokenFlags refuses what it can before a database is started. It returns the
// clusters that a token may name: the configured ones or, with none in sight, its own.
func checkTokenFlags(request service.TokenRequest, scoped bool) ([]string, error) {
	if _, err := access.ParseRole(string(request.Role)); err != nil {
		return nil, fmt.Errorf("--role: %w", err)
	}
	if _, err := access.ParseLifetime(request.Lifetime); err != nil {
		return nil, fmt.Errorf("--expires: %w", err)
	}
	if !scoped {
		return nil, nil
	}
	// An unset shell variable must not widen the token to all clusters.
	if len(request.Clusters) == 0 || slices.Contains(request.Clusters, "") {
		return nil, errors.New("--cluster is empty; name a cluster, or leave the flag out for all")
	}
	cfg, err := env.Outline()
	if len(cfg.Clusters) == 0 {
		return request.Clusters, err
	}
	return cfg.ClusterNames(), nil
}

func tokenListCommand() *cobra.Command {
	query := service.TokenQuery{Paging: service.Paging{Limit: service.MaxLimit}}
	list := &cobra.Command{
		Use:   "list",
		Short: "List API tokens, people's included",
		Long:  "List API tokens, people's included, from the newest.\n\n" + databaseHelp,
		Args:  noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withAccounts(cmd.Context(), nil, func(accounts *service.Accounts) error { return listTokens(cmd.Context(), accounts, query) })
		},
	}
	list.Flags().BoolVar(&query.Ended, "ended", false, "also list expired and revoked tokens")
	return list
}

func listTokens(ctx context.Context, accounts *service.Accounts, query service.TokenQuery) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "ID\tNAME\tOWNER\tROLE\tCLUSTERS\tLAST USED\tEXPIRES")
	for {
		page, err := accounts.Tokens(ctx, localAdmin(), query)
		if err != nil {
			return err
		}
		for _, t := range page.Items {
			_, _ = fmt.Fprintln(table, tokenRow(t))
		}
		if query.Cursor = page.Next; page.Next == "" {
			return table.Flush()
		}
	}
}

func tokenRow(t service.Token) string {
	used, expires := "never", t.ExpiresAt.Format(time.RFC3339)
	if !t.LastUsedAt.IsZero() {
		used = t.LastUsedAt.Format(time.RFC3339)
	}
	if t.State == service.TokenExpired || t.State == service.TokenRevoked {
		expires = string(t.State)
	}
	return fmt.Sprintf("%d\t%s\t%s\t%s\t%s\t%s\t%s", t.ID, t.Name, cmp.Or(t.Owner, "-"), t.Role, cmp.Or(strings.Join(t.Clusters, ","), "*"), used, expires)
}

func tokenRevokeCommand() *cobra.Command {
	var reason string
	revoke := &cobra.Command{
		Use:   "revoke ID",
		Short: "Revoke an API token",
		Long:  "Revoke an API token, and any that were made with it.\n\n" + databaseHelp,
		RunE: func(cmd *cobra.Command, args []string) error {
			// The argument is not repeated, since it may be the token itself.
			id, err := strconv.ParseInt(strings.TrimPrefix(strings.Join(args, " "), audit.TokenIDPrefix), 10, 64)
			if err != nil {
				return errors.New("give the id of one token, as `noderoll token list` shows it")
			}
			return withAccounts(cmd.Context(), nil, func(accounts *service.Accounts) error {
				token, err := accounts.RevokeToken(cmd.Context(), localAdmin(), id, reason)
				if err == nil {
					_, err = fmt.Printf("Token %d (%s) is %s.\n", token.ID, token.Name, token.State)
				}
				return err
			})
		},
	}
	revoke.Flags().StringVar(&reason, "reason", "", "why, for the audit log")
	return revoke
}
