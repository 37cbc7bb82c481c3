package web

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/live/livetest"
	"github.com/noderoll/noderoll/internal/rollout"
)

// watcher reads a page's stream.
type watcher struct {
	t     testing.TB
	lines *bufio.Scanner
	// shown is the content so far, to which a patch refers.
	shown *[]string
}

func (v visitor) watch(path string) watcher {
	response := v.open(http.MethodGet, streamPrefix+path, nil, http.Header{"Accept": {eventStream}})
	v.t.Cleanup(func() { _ = response.Body.Close() })
	return watcher{v.t, bufio.NewScanner(response.Body), new([]string)}
}

// stall opens a stream that takes nothing after its first update, until it is read.
func (v visitor) stall(path string) watcher {
	request := httptest.NewRequest(http.MethodGet, v.URL+streamPrefix+path, nil)
	for _, cookie := range v.client.Jar.Cookies(request.URL) {
		request.AddCookie(cookie)
	}
	w := watcher{v.t, bufio.NewScanner(livetest.Unbuffered(v.t, v.Config.Handler, request)), new([]string)}
	w.want(update)
	return w
}

// next gives a patch as the update that it amounts to.
func (w watcher) next() (event, data string) {
	w.t.Helper()
	if event, data = w.nextAsSent(); event != update && event != patch {
		return event, data
	}
	lines := strings.Split(strings.TrimSuffix(data, "\n"), "\n")
	if event == patch {
		lines = applyPatch(*w.shown, lines)
	}
	*w.shown = lines
	return update, strings.Join(lines, "\n")
}

func applyPatch(previous, steps []string) (next []string) {
	for _, step := range steps {
		if line, isNew := strings.CutPrefix(step, "+"); isNew {
			next = append(next, line)
			continue
		}
		var from, count int
		must(fmt.Sscanf(step, "=%d %d", &from, &count))
		next = append(next, previous[from:from+count]...)
	}
	return next
}

func (w watcher) nextAsSent() (event, data string) {
	w.t.Helper()
	for w.lines.Scan() {
		line := w.lines.Text()
		switch field, value, _ := strings.Cut(line, ": "); {
		case strings.Contains(line, "\r"):
			w.t.Fatalf("a browser would end the line inside %q", line)
		case field == "event":
			event = value
		case field == "data":
			data += value + "\n"
		case line == "":
			return event, data
		}
	}
	w.t.Fatalf("the stream ended: %v", w.lines.Err())
	return "", ""
}

func (w watcher) want(event string) {
	w.t.Helper()
	if got, data := w.next(); got != event {
		w.t.Fatalf("got %s, want %s: %s", got, event, data)
	}
}

// until skips to an event with that name and text, and counts what it read.
func (w watcher) until(event, text string) (read int) {
	w.t.Helper()
	for {
		read++
		if got, data := w.next(); got == event && strings.Contains(data, text) {
			return read
		}
	}
}

func TestAStreamStartsWithThePresentAndFollowsChanges(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := running("prod")
	v, path := s.member(viewers), s.insert(r)
	page, fleet, list := v.watch(path), v.watch("/"), v.watch("/rollouts")
	if _, first := page.next(); !strings.Contains(first, `data-step="draining"`) {
		t.Errorf("began with %s", first)
	}
	fleet.want(update)
	list.want(update)

	r.Nodes[0].Step = rollout.Replaced
	s.save(r)
	page.until(update, `data-instance="i-0" data-step="replaced"`)
	fleet.until(update, "1 of 3 nodes replaced")
	list.until(update, "1 of 3 nodes replaced")
}

func TestABurstIsFoldedIntoFewUpdates(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := running("prod")
	w := s.member(viewers).watch(s.insert(r))
	w.want(update)
	began := time.Now()
	for r.Nodes[0].Pods < 100 {
		r.Nodes[0].Pods++
		s.save(r)
	}
	// A slow machine only raises this bound.
	if read, most := w.until(update, "4 of 100 pods left"), int(time.Since(began)/drawingGap)+2; read > most {
		t.Errorf("%d updates, want at most %d", read, most)
	}
}

func TestLineEndsInTextCannotEndAnEvent(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	path := s.insert(end(draft("prod"), rollout.Rejected, "one\r\revent: signed-out\n\ntwo"))
	if event, data := s.member(viewers).watch(path).next(); event != update || !strings.Contains(data, "one\n\nevent: signed-out\n\ntwo") {
		t.Errorf("%s: %s", event, data)
	}
}

func TestAStreamEndsWithItsSession(t *testing.T) {
	t.Parallel()
	v := newSite(t, time.Millisecond, "prod").member(viewers)
	w := v.watch("/")
	w.want(update)
	w.want(unchanged)
	v.post("/sign-out", nil).want(http.StatusOK)
	w.until(signedOut, "")
	if w.lines.Scan() || w.lines.Err() != nil {
		t.Errorf("the stream went on: %q, %v", w.lines.Text(), w.lines.Err())
	}
}
