package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/referee"
)

// readStream reads a stream until enough says so of a line.
func (s *stage) readStream(request *http.Request, enough func(line string) bool) {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), patience)
	defer cancel()
	response, err := s.roundTrip(request.WithContext(ctx))
	s.must(err)
	defer func() { s.must(response.Body.Close()) }()
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if enough(lines.Text()) {
			return
		}
	}
	s.Fatalf("the stream %s (%s) ended too soon", request.URL, response.Status)
}

// follow resumes a rollout's event stream on a replica after the events seen, and
// adds to them up to one with that action.
func (s *stage) follow(replica *lab.Noderoll, r rolloutJSON, seen []referee.Event, action string) []referee.Event {
	s.Helper()
	request := s.request(http.MethodGet, replica.URL+"/api/v1"+r.path()+"/events", nil)
	if len(seen) > 0 {
		request.Header.Set("Last-Event-ID", fmt.Sprint(seen[len(seen)-1].ID))
	}
	s.readStream(request, func(line string) bool {
		var event referee.Event
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			s.must(json.Unmarshal([]byte(data), &event))
			seen = append(seen, event)
		}
		return event.Action == action
	})
	return seen
}

// signIn redeems the link that a replica printed, and returns how to ask any
// replica for a page in that session, as a load balancer in front of them would.
func (s *stage) signIn(at *lab.Noderoll) func(replica *lab.Noderoll, path string) *http.Request {
	s.Helper()
	link := regexp.MustCompile(`one-time link: (\S+)`).FindStringSubmatch(at.Tail(1000))
	if link == nil {
		s.Fatalf("%s printed no link", at.Name)
	}
	response, err := http.DefaultTransport.RoundTrip(s.request(http.MethodGet, link[1], nil))
	s.must(err)
	s.must(response.Body.Close())
	cookies := response.Cookies()
	return func(replica *lab.Noderoll, path string) *http.Request {
		request := s.request(http.MethodGet, replica.URL+path, nil)
		request.Header.Del("Authorization")
		request.Host = strings.TrimPrefix(at.URL, "http://")
		for _, cookie := range cookies {
			request.AddCookie(cookie)
		}
		return request
	}
}
