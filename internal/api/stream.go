package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/live"
)

// writeTimeout ends the stream of a client that has stopped reading.
const writeTimeout = 30 * time.Second

var (
	errClientGone = errors.New("the client has gone")
	errTokenEnded = errors.New("its token may no longer view the cluster")
)

type streamInput struct {
	RolloutParam
	LastEventID int64 `header:"Last-Event-ID" minimum:"0" doc:"Send exactly the events after this one. Any replica can."`
}

// StreamEvent describes the fields of a server-sent event, which the feed writes.
type StreamEvent struct {
	ID   int64       `json:"id" doc:"The audit event's id."`
	Data audit.Event `json:"data" doc:"The audit event, as JSON on one line."`
}

const streamType = "text/event-stream"

func (s *server) streamRoute() {
	route(s, operation{
		id: "stream-events", request: "GET /rollouts/{id}/events", tag: rolloutsTag, role: viewer,
		summary: "Follow a rollout",
		description: "Sends the rollout's history and then each new audit event, and stays open after the rollout ends. " +
			"A comment line comes every 15 seconds. A new forecast is not an event.\n\n" +
			"The stream ends if its token loses the right to view the cluster, if the database is down, or if the client stops reading for 30 seconds. " +
			"Reconnect with `Last-Event-ID`, and no event is lost.",
		answer:   "Server-sent events.",
		content:  sequence[StreamEvent](s, streamType),
		refusals: refusals{404: noRollout},
	}, s.streamEvents)
}

// stream sends one rollout's audit events as server-sent events. It takes them from
// the rollout's feed, and reads for itself only what that no longer has.
type stream struct {
	eventReader
	w       http.ResponseWriter
	cluster string
	sent    int64
}

func (s *server) streamEvents(ctx context.Context, p access.Principal, in *streamInput) (*huma.StreamResponse, error) {
	cluster, err := s.svc.ClusterOf(ctx, p, in.ID)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(call huma.Context) {
		r, w := humachi.Unwrap(call)
		closed, err := s.auth.AdmitStream(p)
		if err != nil {
			s.refuse(w, r, err)
			return
		}
		defer closed()
		w.Header().Set("Content-Type", streamType)
		// Or nginx would hold events back.
		w.Header().Set("X-Accel-Buffering", "no")
		st := &stream{eventReader: eventReader{s, p, in.ID}, w: w, cluster: cluster, sent: in.LastEventID}
		err = st.follow(ctx)
		if ctx.Err() == nil && !errors.Is(err, errClientGone) && !errors.Is(err, errTokenEnded) {
			s.log.WarnContext(ctx, "an event stream ended", "rollout", in.ID, "error", err)
		}
	}}, nil
}

func (st *stream) follow(ctx context.Context) error {
	shared, cluster := eventReader{st.server, access.ViewerOf(st.cluster), st.rolloutID}, st.cluster
	follower, leave := st.feeds.Follow(st.rolloutID, strconv.FormatInt(st.principal.TokenID, 10), func(ctx context.Context, feed *live.Feed[recent]) error {
		return shared.produce(ctx, feed, cluster)
	})
	defer leave()
	err := st.write([]byte(": connected\n\n"))
	for beat := time.Tick(st.heartbeat); err == nil; {
		select {
		case <-follower.Changed():
			err = st.catchUp(ctx, follower)
		case <-beat:
			err = st.write([]byte(": heartbeat\n\n"))
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

func (st *stream) catchUp(ctx context.Context, from *live.Follower[recent]) error {
	latest, err := from.Take()
	switch {
	case err != nil:
		return err
	case slices.Contains(latest.endedTokens, st.principal.TokenID):
		return errTokenEnded
	case st.sent >= latest.after:
		return st.send(latest)
	}
	// That ends at the log's newest event, and so leaves nothing of latest to send.
	return st.readAfter(ctx, st.sent, func(events []audit.Event) error {
		// A slow reader can make this last, so the feed's check of the token is too old.
		if err := st.checkToken(ctx); err != nil {
			return err
		}
		missed, err := recent{}.with(events)
		if err != nil {
			return err
		}
		return st.send(missed)
	})
}

func (st *stream) checkToken(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, st.readTimeout)
	defer cancel()
	ended, err := st.auth.Accounts().EndedTokens(ctx, []int64{st.principal.TokenID}, st.cluster)
	if err == nil && len(ended) > 0 {
		return errTokenEnded
	}
	return err
}

func (st *stream) send(events recent) error {
	unsent := events.since(st.sent)
	if len(unsent) == 0 {
		return nil
	}
	st.sent = events.last
	return st.write(unsent)
}

func (st *stream) write(data []byte) error {
	control := http.NewResponseController(st.w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
	if _, err := st.w.Write(data); err != nil || control.Flush() != nil {
		return errClientGone
	}
	return nil
}
