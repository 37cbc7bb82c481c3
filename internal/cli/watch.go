package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/client"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/terminal"
)

type watchFlags struct {
	timeout     timeout
	noSuccessor bool
}

func (f *watchFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(&f.timeout, "timeout", "stop watching after this long, such as 90m or 4h")
	cmd.Flags().BoolVar(&f.noSuccessor, "no-successor", false, "exit if the plan is superseded, and do not follow the one that takes its place")
}

// timeout is the value of --timeout. 0 is none.
type timeout time.Duration

func (t *timeout) String() string {
	if *t == 0 {
		return "never"
	}
	return time.Duration(*t).String()
}

func (*timeout) Type() string { return "duration" }

func (t *timeout) Set(text string) error {
	length, err := time.ParseDuration(text)
	if *t = timeout(length); err != nil || length < 0 {
		return errors.New("write a length of time with its unit, such as 90m or 4h")
	}
	return nil
}

func (c commands) watch() *cobra.Command {
	var flags watchFlags
	cmd := &cobra.Command{
		Use: "watch ID", Short: "Follow a rollout to its end, and exit with its outcome",
		Long: `Follow a rollout to its end, through any wait for an approval or a resume. A
terminal shows live progress. Anything else gets a line for each event, and
-o json or yaml the events alone. If the server goes away, it connects again and
goes on from the last event. If the plan is superseded, it says so and follows the
one that took its place.

` + exitHelp,
		Args: takes("ID"), ValidArgsFunction: c.completeArgs(unended),
	}
	flags.addTo(cmd)
	return c.onRollout(cmd, func(ctx context.Context, c call, id int64, _ []string) error {
		ctx, cancel := flags.limit(ctx)
		defer cancel()
		// This first request is not repeated, so that a wrong address fails at once.
		r, err := c.server.Rollout(ctx, id)
		if err != nil {
			return cmp.Or((&witness{latest: unread(id)}).cutShort(ctx, flags), err)
		}
		return c.watch(ctx, r.Value.Rollout, flags)
	})
}

func (f watchFlags) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if f.timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(f.timeout))
}

// display shows one rollout's course.
type display interface {
	client.Observer
	// finish writes out whatever is still held back.
	finish() error
}

func (c call) display() display {
	switch {
	case c.format != asText:
		return &eventData{link: link{call: c}}
	case c.stdout.Live():
		return &livePanel{out: c.stdout}
	}
	return &plainLog{link: link{call: c}}
}

// witness keeps what a watch that is cut short can still say.
type witness struct {
	display
	latest api.Rollout
	lost   error
}

func unread(id int64) api.Rollout { return api.Rollout{ID: id, Summary: "nothing yet"} }

func (w *witness) Status(r api.RolloutDetail) error {
	w.latest = r.Rollout
	return w.display.Status(r)
}

func (w *witness) Link(lost error) error {
	w.lost = lost
	return w.display.Link(lost)
}

func (c call) watch(ctx context.Context, r api.Rollout, flags watchFlags) error {
	ctx, cancel := flags.limit(ctx)
	defer cancel()
	for {
		w := &witness{display: c.display(), latest: r}
		ended, err := c.server.Follow(ctx, r.ID, w)
		if errFinish := w.finish(); err != nil || errFinish != nil {
			return cmp.Or(w.cutShort(ctx, flags), err, errFinish)
		}
		if ended.State != rollout.Superseded || ended.Stop == nil || ended.Stop.Successor == 0 || flags.noSuccessor {
			return c.conclude(ended)
		}
		r = unread(ended.Stop.Successor)
		c.note(terminal.Warn, "%s. Following rollout %d, which took its place and needs its own approval.", headline(ended.Rollout), r.ID)
	}
}

// cutShort returns nil unless ctx has ended.
func (w *witness) cutShort(ctx context.Context, flags watchFlags) error {
	standing := fmt.Sprintf("; that does not stop rollout %d. Last seen: %s", w.latest.ID, w.latest.Summary)
	if w.lost != nil {
		standing += ". Since then: " + w.lost.Error()
	}
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &ending{exitTimeout, "stopped watching after " + rollout.Brief(time.Duration(flags.timeout)) + standing}
	case ctx.Err() != nil:
		return &ending{exitInterrupted, "stopped watching" + standing}
	}
	return nil
}

// conclude turns the end of a rollout into the end of the command.
func (c call) conclude(r api.RolloutDetail) error {
	if c.format == asText {
		var page terminal.Page
		writeHeadline(&page, r.Rollout)
		for _, sentence := range aftermath(r.Rollout) {
			page.Toned(terminal.Warn, 1, sentence)
		}
		if r.State == rollout.Partial {
			writeLeftBehind(&page, r)
		}
		if err := c.stdout.Print(&page); err != nil {
			return err
		}
	}
	if r.State == rollout.Succeeded {
		return nil
	}
	return &ending{cmp.Or(exitCodes[r.State], exitError), fmt.Sprintf("rollout %d ended as %s; see %s", r.ID, r.State, r.URL)}
}

func writeLeftBehind(page *terminal.Page, r api.RolloutDetail) {
	for _, b := range r.Blockers {
		page.Toned(terminal.Warn, 1, placed(b))
	}
	for _, n := range r.Nodes {
		if n.Skip != nil {
			page.Line(1, label(n)+": "+nodeNote(n))
		}
	}
}
