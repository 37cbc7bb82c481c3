package slack

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"log"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"
)

// listen keeps a Socket Mode connection open. Slack sends each request to one of an app's
// connections, of which it allows ten.
func (b *Bot) listen(ctx context.Context) {
	for {
		client := socketmode.New(b.api, socketmode.OptionLog(log.New(io.Discard, "", 0)))
		// The client reconnects by itself, and gives up only when its token is refused.
		ended := make(chan error, 1)
		go func() { ended <- client.RunContext(ctx) }()
		err := b.receive(ctx, client, ended)
		if ctx.Err() == nil {
			b.log.ErrorContext(ctx, "Slack refused Socket Mode; check that NODEROLL_SLACK_APP_TOKEN has the scope connections:write", "error", err)
		}
		if !rest(ctx, b.pace.retry) {
			return
		}
	}
}

func (b *Bot) receive(ctx context.Context, client *socketmode.Client, ended <-chan error) error {
	for {
		select {
		case err := <-ended:
			return err
		case event := <-client.Events:
			b.onEvent(ctx, client, event)
		}
	}
}

func (b *Bot) onEvent(ctx context.Context, client *socketmode.Client, event socketmode.Event) {
	var req *request
	switch data := event.Data.(type) {
	case *socketmode.ConnectedEvent:
		b.log.InfoContext(ctx, "connected to Slack in Socket Mode")
	case *slack.ConnectionErrorEvent:
		if ctx.Err() == nil {
			b.log.WarnContext(ctx, "cannot connect to Slack; trying again", "error", explain("Socket Mode", data.ErrorObj), "in", data.Backoff)
		}
	case slack.SlashCommand:
		req = fromCommand(data)
	case slack.InteractionCallback:
		req = fromInteraction(data)
	}
	if event.Request == nil || event.Request.EnvelopeID == "" {
		return
	}
	if req != nil {
		// A request that Slack sends again has a new envelope.
		req.digest = sha256.Sum256(event.Request.Payload)
		if err := b.accept(*req); errors.Is(err, errBusy) {
			return // With no acknowledgement, Slack tells the sender that it failed.
		}
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if err := client.AckCtx(ctx, event.Request.EnvelopeID, nil); err != nil && !errors.Is(err, context.Canceled) {
		b.log.WarnContext(ctx, "cannot acknowledge a request from Slack", "error", err)
	}
}
