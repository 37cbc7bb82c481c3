// Package slack is noderoll's Slack app. Each rollout has one message, which is always drawn
// from the present state, so that repeated and reordered deliveries do no harm. Commands and
// buttons are acknowledged first, and then go through package service as the identity that
// their sender has linked.
//
// Replicas agree through Postgres on who writes a message, on how much of Slack's rate
// limits is left, and on which requests have been carried out.
package slack

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/slack-go/slack"

	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/config"
	"github.com/noderoll/noderoll/internal/limit"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
)

const callTimeout = 10 * time.Second

// Bot is the app on one replica. It is a notify.Destination, and the handler for Path.
type Bot struct {
	settings config.Slack
	svc      *service.Service
	auth     *auth.Auth
	// store is for the bot's own books. Whatever a person does or sees goes through svc.
	store  *store.Store
	log    *slog.Logger
	http   *http.Client
	api    *slack.Client
	pace   pace
	limits *limit.Limits

	// team is the id of the app's workspace, once Slack has told it.
	team atomic.Pointer[string]
	// seen turns away a replay before it costs anything, and one of a request that
	// never reached the database.
	seen *lru.Cache[digest, struct{}]
	// work carries out requests. excuses only answer, and so outlast a stuck database.
	work, excuses *crew
}

// New makes no network call.
func New(settings config.Slack, st *store.Store, svc *service.Service, a *auth.Auth, log *slog.Logger) *Bot {
	client := &http.Client{Timeout: callTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	seen, _ := lru.New[digest, struct{}](10_000) // It fails only for a size below 1.
	return &Bot{
		settings: settings, svc: svc, auth: a, store: st, log: log, http: client, pace: usualPace, limits: limit.New(limit.Standard),
		api:  slack.New(settings.BotToken, slack.OptionAPIURL(settings.APIURL), slack.OptionAppLevelToken(settings.AppToken), slack.OptionHTTPClient(client)),
		seen: seen, work: newCrew(atOnce), excuses: newCrew(atOnce),
	}
}

// Run keeps the messages up to date, and listens in Socket Mode if that is configured. It
// returns once ctx has ended and the requests under way have been answered.
func (b *Bot) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { b.sweep(ctx) })
	if b.settings.AppToken != "" {
		loops.Go(func() { b.listen(ctx) })
	}
	loops.Wait()
	b.work.stop(b.pace.grace)
	b.excuses.stop(b.pace.grace)
}

// outlast returns a context that ends that long after ctx.
func outlast(ctx context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	forget := context.AfterFunc(ctx, func() {
		rest(longer, by)
		cancel()
	})
	return longer, func() {
		forget()
		cancel()
	}
}

// rest waits, and reports whether to go on.
func rest(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}
