package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/live"
)

const (
	// drawingGap is the least time from one drawing of a page to the next. It folds a
	// burst of changes into one update.
	drawingGap = 80 * time.Millisecond
	// gapPerAudience slows every page a little once there are many, as when each of a
	// hundred approvers has their own overview. Together they would take every core.
	gapPerAudience = 10 * time.Millisecond
	longestGap     = 2 * time.Second
	patchesKept    = 3
)

// audience is all that a page's content depends on, besides what is stored. The streams
// of one audience share each drawing.
type audience struct {
	address, grants string
	// person is nobody unless the page is personal.
	person audit.Actor
}

// drawing is a page's content at one moment, as events that are ready to send.
type drawing struct {
	// number rises by one when the content changes.
	number int
	whole  []byte
	// patches lead here from the last few, so that a busy moment does not make every
	// stream that lags take the whole.
	patches [][]byte
	// signedOut are the sessions that had ended once the content was read.
	signedOut []string
}

func (d drawing) next(shown, lines []string) drawing {
	next := drawing{number: d.number + 1, whole: event(update, lines...)}
	if d.number > 0 {
		next.patches = append(slices.Clone(d.patches[max(0, len(d.patches)+1-patchesKept):]), event(patch, patchBetween(shown, lines)...))
	}
	return next
}

// painter draws a page for an audience. Its request has no headers and its principal is
// only what the audience has in common, so nothing of the person who came first can reach the others.
type painter struct {
	*server
	request *http.Request
	who     access.Principal
	load    loader
	cluster string
}

func (s *server) follow(r *http.Request, who access.Principal, load loader, first page) (*live.Follower[drawing], func()) {
	common := access.Principal{Grants: who.Grants}
	if first.personal {
		common.Actor = who.Actor
	}
	p := painter{s, r.Clone(context.Background()), common, load, first.cluster}
	p.request.Header = http.Header{}
	return s.pages.Follow(audience{r.URL.RequestURI(), fmt.Sprintf("%q", who.Grants), common.Actor}, s.auth.Session(r), p.produce)
}

func (p painter) produce(ctx context.Context, feed *live.Feed[drawing]) error {
	wake, cancel := p.svc.Watch(p.who, p.cluster)
	defer cancel()
	var latest drawing
	var shown []string
	for ctx.Err() == nil {
		began := time.Now()
		lines, signedOut, err := p.draw(ctx, feed)
		if err != nil {
			return err
		}
		if !slices.Equal(lines, shown) {
			latest = latest.next(shown, lines)
		}
		latest.signedOut, shown = signedOut, lines
		feed.Publish(latest)
		gap := min(max(drawingGap, time.Duration(p.pages.Len())*gapPerAudience), longestGap)
		p.rest(ctx, wake, gap-time.Since(began))
	}
	return ctx.Err()
}

// draw checks every session each time, so that a stream never outlives its own.
func (p painter) draw(ctx context.Context, feed *live.Feed[drawing]) (lines, signedOut []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, p.patience)
	defer cancel()
	page, err := p.load(p.request.WithContext(ctx), p.who)
	if err != nil {
		return nil, nil, err
	}
	banner, err := p.banner(ctx, p.who, p.cluster)
	if err != nil {
		return nil, nil, err
	}
	var content strings.Builder
	if err := templ.Join(banner, page.content).Render(ctx, &content); err != nil {
		return nil, nil, err
	}
	signedOut, err = p.auth.Ended(ctx, feed.Followers())
	return linesOf(content.String()), signedOut, err
}

func (p painter) rest(ctx context.Context, wake <-chan struct{}, least time.Duration) {
	due := time.After(p.refresh)
	select {
	case <-time.After(least):
	case <-ctx.Done():
	}
	select {
	case <-wake:
	case <-due:
	case <-ctx.Done():
	}
}
