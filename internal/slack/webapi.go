package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"github.com/slack-go/slack"

	"github.com/noderoll/noderoll/internal/store"
)

// burst is how many calls may be made ahead of their time.
const burst = 3

// longestBar keeps one wild Retry-After from silencing the app for good.
const longestBar = time.Hour

const reinstall = "install the app from its manifest again, and set NODEROLL_SLACK_BOT_TOKEN"

var remedies = map[string]string{
	"not_in_channel":    "invite the app to the channel with /invite @noderoll",
	"channel_not_found": "correct the channel in the configuration, or invite the app if it is private",
	"is_archived":       "name another channel in the configuration",
	"invalid_auth":      reinstall, "token_revoked": reinstall, "account_inactive": reinstall, "missing_scope": reinstall,
}

func refusedWith(err error, codes ...string) bool {
	refusal, is := errors.AsType[slack.SlackErrorResponse](err)
	return is && slices.Contains(codes, refusal.Err)
}

// explain leaves out a call's address, since a response_url is a secret.
func explain(call string, err error) error {
	if err == nil {
		return nil
	}
	if failure, is := errors.AsType[*url.Error](err); is {
		err = failure.Err
	}
	if refusal, is := errors.AsType[slack.SlackErrorResponse](err); is && remedies[refusal.Err] != "" {
		return fmt.Errorf("%s: %w; %s", call, err, remedies[refusal.Err])
	}
	return fmt.Errorf("%s: %w", call, err)
}

// within makes a call if its rate allows one now, and holds every replica to a Retry-After.
func (b *Bot) within(ctx context.Context, rate string, spacing time.Duration, ahead int, call func() error) error {
	if allowed, err := b.store.UseSlackRate(ctx, rate, spacing, ahead); !allowed {
		return cmp.Or(err, errNoTurn)
	}
	err := call()
	if limited, is := errors.AsType[*slack.RateLimitedError](err); is {
		err = errors.Join(err, b.store.BarSlackRate(ctx, rate, min(limited.RetryAfter, longestBar)))
	}
	return explain(rate, err)
}

// post writes in a channel or, if the place is that of a message, in its thread.
func (b *Bot) post(ctx context.Context, in store.SlackPlace, m *message) (posted store.SlackPlace, err error) {
	options := []slack.MsgOption{m.options()}
	if in.TS != "" {
		options = append(options, slack.MsgOptionTS(in.TS))
	}
	err = b.within(ctx, "chat.postMessage in "+in.ChannelID, b.pace.post, burst, func() (err error) {
		// Slack may have taken a post that is broken off, and the next try would double it.
		ctx, cancel := outlast(ctx, b.pace.grace)
		defer cancel()
		posted.ChannelID, posted.TS, err = b.api.PostMessageContext(ctx, in.ChannelID, options...)
		return err
	})
	if errors.Is(err, errNoTurn) {
		err = errChannelBusy
	}
	if err != nil {
		return store.SlackPlace{}, err
	}
	return posted, nil
}

func (b *Bot) update(ctx context.Context, at store.SlackPlace, m *message, urgent bool) error {
	ahead := 0
	if urgent {
		ahead = burst
	}
	return b.within(ctx, "chat.update", b.pace.update, ahead, func() error {
		_, _, _, err := b.api.UpdateMessageContext(ctx, at.ChannelID, at.TS, m.options())
		return err
	})
}

// workspace returns the id of the one in which the app is installed.
func (b *Bot) workspace(ctx context.Context) (string, error) {
	if team := b.team.Load(); team != nil {
		return *team, nil
	}
	who, err := b.api.AuthTestContext(ctx)
	if err != nil {
		return "", explain("auth.test", err)
	}
	b.team.Store(&who.TeamID)
	return who.TeamID, nil
}
