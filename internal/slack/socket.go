package slack

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"log"
	"sync"
	"time"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"
)

// listen keeps a Socket Mode connection open. Slack sends each request to one of an app's
// connections, of which it allows ten.
func (b *Bot) listen(ctx context.Context) {
	for wait := time.Duration(0); rest(ctx, wait); {
		wait = b.connect(ctx)
	}
}

// connect runs one client, and returns how long to rest before the next. A client reconnects
// by itself, but its waits grow to five minutes, in which nobody could pause a rollout.
func (b *Bot) connect(ctx context.Context) time.Duration {
	ctx, cancel := context.WithCancel(ctx)
	client, ended := socketmode.New(b.api, socketmode.OptionLog(log.New(io.Discard, "", 0))), make(chan error, 1)
	var running sync.WaitGroup
	running.Go(func() { ended <- client.RunContext(ctx) })
	defer running.Wait()
	defer cancel()
	for {
		select {
		case err := <-ended:
			return b.refused(ctx, err)
		case event := <-client.Events:
			failure, failed := event.Data.(*slack.ConnectionErrorEvent)
			if !failed {
				b.onEvent(ctx, client, event)
				continue
			}
			if refusedWith(failure.ErrorObj, "missing_scope", "not_allowed_token_type") {
				return b.refused(ctx, failure.ErrorObj)
			}
			wait := min(failure.Backoff, b.pace.reconnect)
			if limited, is := errors.AsType[*slack.RateLimitedError](failure.ErrorObj); is {
				wait = max(wait, min(limited.RetryAfter, longestBar))
			}
			if ctx.Err() == nil {
				b.log.WarnContext(ctx, "cannot connect to Slack; trying again", "error", explain("Socket Mode", failure.ErrorObj), "in", wait)
			}
			if wait < failure.Backoff {
				return wait
			}
		}
	}
}

func (b *Bot) refused(ctx context.Context, err error) time.Duration {
	if ctx.Err() == nil {
		b.log.ErrorContext(ctx, "Slack refused Socket Mode; check that NODEROLL_SLACK_APP_TOKEN has the scope connections:write", "error", err)
	}
	return b.pace.retry
}

func (b *Bot) onEvent(ctx context.Context, client *socketmode.Client, event socketmode.Event) {
	var req *request
	switch data := event.Data.(type) {
	case *socketmode.ConnectedEvent:
		b.log.InfoContext(ctx, "connected to Slack in Socket Mode")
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
