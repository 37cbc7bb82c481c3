package web

import (
	"net/http"
	"slices"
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
	patch      = "patch"
	unchanged  = "unchanged"
	signedOut  = "signed-out"
	noDatabase = "no-database"
	refused    = "refused"

	slowestReader = 30 * time.Second
)

// wantsStream matters because a browser does not tell a page the status of a stream
// that failed. The cause has to come as an event.
func wantsStream(r *http.Request) bool { return r.Header.Get("Accept") == eventStream }

// stream sends a page's content now, and then what changes in it. A browser that
// reconnects or falls behind gets it whole, and so has missed nothing.
func (s *server) stream(load loader) personalHandler {
	return func(w http.ResponseWriter, r *http.Request, who access.Principal) error {
		closed, err := s.auth.AdmitPage(r, who)
		if err != nil {
			return err
		}
		defer closed()
		// This read only refuses a bad request with a status, and finds the cluster.
		p, err := load(r, who)
		if err != nil {
			return err
		}
		follower, leave := s.follow(r, who, load, p)
		defer leave()
		out := openStream(w)
		for session := s.auth.Session(r); ; {
			select {
			case <-follower.Changed():
			case <-r.Context().Done():
				return nil
			}
			latest, err := follower.Take()
			if err != nil {
				s.logFault(r, err)
			}
			if !out.relay(latest, err, session) {
				return nil
			}
		}
	}
}

// sender writes server-sent events.
type sender struct {
	w http.ResponseWriter
	// shown is the number of the drawing that the browser has, or 0.
	shown int
}

func openStream(w http.ResponseWriter) *sender {
	w.Header().Set("Content-Type", eventStream)
	w.Header().Set("X-Accel-Buffering", "no")
	return &sender{w: w}
}

// relay sends the latest drawing, and reports whether the stream goes on. If it does
// not, the page says that it is out of date and reconnects, perhaps to a replica that
// is better off.
func (s *sender) relay(latest drawing, err error, session string) bool {
	switch {
	case service.DatabaseDown(err):
		_ = s.send(noDatabase)
	case err != nil:
	case slices.Contains(latest.signedOut, session):
		_ = s.send(signedOut)
	default:
		return s.show(latest) == nil
	}
	return false
}

func (s *sender) show(latest drawing) error {
	behind := latest.number - s.shown
	s.shown = latest.number
	switch {
	case behind == 0:
		return s.send(unchanged)
	case behind <= len(latest.patches):
		return s.write(latest.patches[len(latest.patches)-behind:]...)
	}
	return s.write(latest.whole)
}

func event(name string, lines ...string) []byte {
	return []byte("retry: 2000\nevent: " + name + "\ndata: " + strings.Join(lines, "\ndata: ") + "\n\n")
}

func (s *sender) send(name string) error { return s.write(event(name)) }

func (s *sender) write(events ...[]byte) error {
	control := http.NewResponseController(s.w)
	if err := control.SetWriteDeadline(time.Now().Add(slowestReader)); err != nil {
		return err
	}
	for _, event := range events {
		if _, err := s.w.Write(event); err != nil {
			return err
		}
	}
	return control.Flush()
}
