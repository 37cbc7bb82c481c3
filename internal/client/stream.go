package client

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
)

// Event is one audit event.
type Event = Object[audit.Event]

var errStreamClosed = errors.New("the stream was closed")

// stream sends the rollout's events after an id until it fails, and calls opened once the
// server has taken the request.
func (c *Client) stream(ctx context.Context, id, after int64, opened func(), events chan<- Event) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.times.Silence, func() { cancel(silence(c.times.Silence)) })
	defer watchdog.Stop()
	header := http.Header{"Accept": {"text/event-stream"}, "Last-Event-Id": {strconv.FormatInt(after, 10)}}
	response, err := c.send(ctx, http.MethodGet, rolloutPath(id)+"/events", nil, header)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if mediaType(response) != "text/event-stream" {
		return c.foreign(response)
	}
	opened()
	lines := bufio.NewScanner(response.Body)
	// An event may name every node of an edit.
	lines.Buffer(nil, 16<<20)
	var data []byte
	for lines.Scan() {
		watchdog.Reset(c.times.Silence)
		if more, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:")); isData {
			data = append(data, more...)
		}
		// Only an empty line ends an event, so one that was cut short is asked for again.
		if len(lines.Bytes()) > 0 || data == nil {
			continue
		}
		var event Event
		if err := json.Unmarshal(data, &event); err != nil {
			return c.errorf("%s sent an event that this command cannot read; use the server's version of noderoll", c.server)
		}
		select {
		case events <- event:
			data = nil
		case <-ctx.Done():
			return c.unanswered(ctx, http.MethodGet, ctx.Err())
		}
	}
	return c.errorf("lost %s: %v", c.server, cmp.Or(context.Cause(ctx), lines.Err(), errStreamClosed))
}
