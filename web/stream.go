package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
)

const (
	// streamPrefix comes before a page's address to give that of its stream.
	streamPrefix = "/live"
	eventStream  = "text/event-stream"

	// The events.
	update     = "update"
	unchanged  = "unchanged"
	signedOut  = "signed-out"
	noDatabase = "no-database"

	slowestReader = 30 * time.Second
)

// wantsStream matters because a browser does not tell a page the status of a stream
// that failed. The cause has to come as an event.
func wantsStream(r *http.Request) bool { return r.Header.Get("Accept") == eventStream }

// stream sends a page's content now, and again whenever it may have changed.
// Each update is whole, so a browser that reconnects has missed nothing.
func (s *server) stream(load loader) personalHandler {
	return func(w http.ResponseWriter, r *http.Request, who access.Principal) error {
		// This read only refuses a bad request with a status, and finds the cluster.
		p, err := load(r, who)
		if err != nil {
			return err
		}
		wake, cancel := s.svc.Watch(who, p.cluster)
		defer cancel()
		out := openStream(w)
		for {
			content, err := s.draw(r, load)
			if errors.Is(err, service.ErrUnauthenticated) {
				_ = out.send(signedOut, "")
				return nil
			}
			if err != nil {
				// The page says that it is out of date, and reconnects, perhaps to
				// a replica that is better off.
				s.logFault(r, err)
				if service.DatabaseDown(err) {
					_ = out.send(noDatabase, "")
				}
				return nil
			}
			if out.update(content) != nil || !s.rest(r.Context(), wake, len(content)) {
				return nil
			}
		}
	}
}

// draw checks the session each time, so that a stream never outlives it.
func (s *server) draw(r *http.Request, load loader) (string, error) {
	who, err := s.principal(r)
	if err != nil {
		return "", err
	}
	p, err := load(r, who)
	if err != nil {
		return "", err
	}
	var content strings.Builder
	err = p.content.Render(r.Context(), &content)
	return content.String(), err
}

// rest waits until the page is due again, and reports whether its reader is still
// there. A pause first folds a burst of changes into one update; it is a second
// longer for each 200 kB, so that a browser keeps up with a large page.
func (s *server) rest(ctx context.Context, wake <-chan struct{}, size int) bool {
	due := time.After(s.refresh)
	select {
	case <-time.After(min(250*time.Millisecond+time.Duration(size)*5*time.Microsecond, 10*time.Second)):
	case <-ctx.Done():
	}
	select {
	case <-wake:
	case <-due:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// sender writes server-sent events.
type sender struct {
	w    http.ResponseWriter
	last string
}

func openStream(w http.ResponseWriter) *sender {
	w.Header().Set("Content-Type", eventStream)
	w.Header().Set("X-Accel-Buffering", "no")
	return &sender{w: w}
}

func (s *sender) update(content string) error {
	if content == s.last {
		return s.send(unchanged, "")
	}
	s.last = content
	return s.send(update, content)
}

// dataLines keeps a line end in someone's text from ending the event.
var dataLines = strings.NewReplacer("\r\n", "\ndata: ", "\r", "\ndata: ", "\n", "\ndata: ")

func (s *sender) send(event, data string) error {
	control := http.NewResponseController(s.w)
	if err := control.SetWriteDeadline(time.Now().Add(slowestReader)); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(s.w, "retry: 2000\nevent: %s\ndata: %s\n\n", event, dataLines.Replace(data)); err != nil {
		return err
	}
	return control.Flush()
}
