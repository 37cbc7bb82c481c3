package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"

	"github.com/spf13/cobra"

	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/service"
)

func signInCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sign-in",
		Short: "Print a new one-time sign-in link",
		Long: `Print a new one-time sign-in link, for a server with no identity provider. Run it
with the same NODEROLL_LISTEN as the server.

` + databaseHelp,
		Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := env.Outline()
			if err != nil {
				return err
			}
			if cfg.OIDC != nil {
				return errors.New("there are no sign-in links where oidc is configured; sign in through the provider")
			}
			return withService(cmd.Context(), nil, func(svc *service.Service) error {
				signIn := auth.New(svc, auth.Settings{PublicURL: cmp.Or(cfg.PublicURL, urlOfSetting(cfg.Listen))}, slog.Default())
				link, err := signIn.SignInLinkFor(cmd.Context(), localUser())
				if err == nil {
					_, err = fmt.Println(link)
				}
				return err
			})
		},
	}
}

// urlOfSetting is localURL for a listener that is in another process.
func urlOfSetting(listen string) string {
	host, port, _ := net.SplitHostPort(listen)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}
