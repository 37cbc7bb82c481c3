package main

import (
	"log/slog"
	"os"

	"github.com/noderoll/noderoll/internal/config"
	"github.com/noderoll/noderoll/internal/notify"
	"github.com/noderoll/noderoll/internal/webhook"
)

func webhooks(configured []config.Webhook, publicURL string) (all []notify.Destination) {
	for _, settings := range configured {
		all = append(all, webhook.New(settings, publicURL))
	}
	return all
}

// configuredWebhooks can select, but have no secrets to deliver with. A broken file must not
// keep anyone from revoking a token.
func configuredWebhooks() []notify.Destination {
	if os.Getenv("NODEROLL_CONFIG") == "" {
		return nil
	}
	cfg, err := env.Outline()
	if err != nil {
		slog.Warn("no webhook will hear of this command", "error", err)
	}
	return webhooks(cfg.Webhooks, "")
}
