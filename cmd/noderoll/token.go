package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/user"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/postgres"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
)

func tokenCreateCommand() *cobra.Command {
	var name, roleName string
	create := &cobra.Command{
		Use:   "create --name NAME --role ROLE",
		Short: "Create an API token and print it",
		Long: `Create an API token and print it. It cannot be shown again.

The token is stored in the database at NODEROLL_DATABASE_URL, or else in the
private Postgres of "noderoll serve", which need not be running.`,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if name == "" || roleName == "" {
				return usageError(cmd, errors.New("both --name and --role are needed"))
			}
			role, err := access.ParseRole(roleName)
			if err != nil {
				return fmt.Errorf("--role: %w", err)
			}
			return withDatabase(cmd.Context(), func(url string) error { return createToken(cmd.Context(), url, name, role) })
		},
	}
	create.Flags().StringVar(&name, "name", "", "what the audit log calls the token")
	create.Flags().StringVar(&roleName, "role", "", "viewer, operator, approver or admin")
	return create
}

func withDatabase(ctx context.Context, use func(url string) error) error {
	url, err := env.DatabaseURL()
	if err != nil {
		return err
	}
	if url != "" {
		return use(url)
	}
	slog.Debug("using the private Postgres", "data", postgres.DataFolder())
	return postgres.Borrow(ctx, postgres.DataFolder(), use)
}

func createToken(ctx context.Context, databaseURL, name string, role access.Role) error {
	st, err := store.Open(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer st.Close()
	secret, err := service.New(st, service.Settings{}).CreateToken(ctx, localUser(), name, role)
	if err != nil {
		return err
	}
	_, err = fmt.Println(secret)
	return err
}

// localUser is who runs this command. In a container the user may have no name.
func localUser() audit.Actor {
	name := "uid " + strconv.Itoa(os.Getuid())
	if current, err := user.Current(); err == nil {
		name = current.Username
	}
	return audit.Actor{ID: "local:" + name, Name: name, Channel: audit.CLI}
}
