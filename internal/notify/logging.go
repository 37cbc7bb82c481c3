package notify

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// contain keeps a fault in announcing a change from failing that change: a pause must
// always go through. Of a panic's value it logs only the type, unless it is the runtime's,
// since it may hold a secret. It reports whether fn returned.
func contain(ctx context.Context, log *slog.Logger, consequence string, fn func()) bool {
	defer func() {
		if value := recover(); value != nil {
			cause := fmt.Sprintf("%T", value)
			if fault, ok := value.(runtime.Error); ok {
				cause = fault.Error()
			}
			log.ErrorContext(ctx, consequence+", because of a fault in noderoll", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	fn()
	return true
}

// quiet is River's log. River tells of every job, and in an outage of the database it
// complains several times a second. This passes on one complaint a minute.
func quiet(log *slog.Logger) *slog.Logger {
	return slog.New(complaints{log.Handler(), new(atomic.Int64)})
}

type complaints struct {
	slog.Handler
	// latest is in Unix seconds.
	latest *atomic.Int64
}

func (c complaints) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelError && c.Handler.Enabled(ctx, slog.LevelWarn)
}

func (c complaints) Handle(ctx context.Context, r slog.Record) error {
	latest := c.latest.Load()
	if r.Time.Sub(time.Unix(latest, 0)) < time.Minute || !c.latest.CompareAndSwap(latest, r.Time.Unix()) {
		return nil
	}
	r.Level, r.Message = slog.LevelWarn, "trouble in the queue of deliveries: "+r.Message
	return c.Handler.Handle(ctx, r)
}

func (c complaints) WithAttrs(attrs []slog.Attr) slog.Handler {
	return complaints{c.Handler.WithAttrs(attrs), c.latest}
}

func (c complaints) WithGroup(name string) slog.Handler {
	return complaints{c.Handler.WithGroup(name), c.latest}
}
