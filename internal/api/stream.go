package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
)

// writeTimeout ends the stream of a client that has stopped reading.
const writeTimeout = 30 * time.Second

var errClientGone = errors.New("the client has gone")

type streamInput struct {
	ID            int64  `path:"id"`
	LastEventID   int64  `header:"Last-Event-ID" minimum:"0"`
	Authorization string `header:"Authorization" hidden:"true"`
}

// stream sends one rollout's audit events as server-sent events. It reads them
// from the log by id, so a lost notification can delay an event but not drop it.
type stream struct {
	*server
	w         http.ResponseWriter
	token     string
	principal access.Principal
	rolloutID int64
	sent      int64
}

func (s *server) streamEvents(ctx context.Context, p access.Principal, in *streamInput) (*huma.StreamResponse, error) {
	cluster, err := s.svc.ClusterOf(ctx, p, in.ID)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(call huma.Context) {
		_, w := humachi.Unwrap(call)
		w.Header().Set("Content-Type", "text/event-stream")
		// Or nginx would hold events back.
		w.Header().Set("X-Accel-Buffering", "no")
		st := &stream{server: s, w: w, token: bearerToken(in.Authorization), principal: p, rolloutID: in.ID, sent: in.LastEventID}
		err := st.follow(ctx, cluster)
		if ctx.Err() == nil && !errors.Is(err, errClientGone) {
			s.log.WarnContext(ctx, "an event stream ended", "rollout", in.ID, "error", err)
		}
	}}, nil
}

func (st *stream) follow(ctx context.Context, cluster string) error {
	wake, cancel := st.svc.Watch(st.principal, cluster)
	defer cancel()
	beat := time.NewTicker(st.heartbeat)
	defer beat.Stop()
	err := st.write([]byte(": connected\n\n"))
	for err == nil {
		if err := st.catchUp(ctx); err != nil {
			return err
		}
		select {
		case <-wake:
		case <-beat.C:
			err = st.keepAlive(ctx)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

func (st *stream) catchUp(ctx context.Context) error {
	for {
		read, cancel := context.WithTimeout(ctx, st.readTimeout)
		events, err := st.svc.Events(read, st.principal, st.rolloutID, st.sent)
		cancel()
		if err != nil || len(events) == 0 {
			return err
		}
		var batch []byte
		for _, e := range events {
			// JSON has no raw line break, so no text can end the event early.
			data, err := json.Marshal(e)
			if err != nil {
				return err
			}
			batch, st.sent = fmt.Appendf(batch, "id: %d\ndata: %s\n\n", e.ID, data), e.ID
		}
		if err := st.write(batch); err != nil || len(events) < service.MaxLimit {
			return err
		}
	}
}

// keepAlive also ends the stream of a token that has been removed, and every
// stream while the database is down.
func (st *stream) keepAlive(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, st.readTimeout)
	defer cancel()
	if st.principal, err = st.svc.TokenPrincipal(ctx, st.token); err != nil {
		return err
	}
	return st.write([]byte(": heartbeat\n\n"))
}

func (st *stream) write(data []byte) error {
	control := http.NewResponseController(st.w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
	if _, err := st.w.Write(data); err != nil || control.Flush() != nil {
		return errClientGone
	}
	return nil
}
