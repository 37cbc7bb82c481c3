// Package slacktest is a stand-in for Slack on loopback: the Web API, response URLs and
// Socket Mode, with people who type commands and press buttons. It shares no code with
// slack-go, and refuses what Slack would. Its rules come from Slack's documentation.
package slacktest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// The app's workspace and credentials.
const (
	Team          = "T0HOME"
	BotToken      = "xoxb-stand-in"
	AppToken      = "xapp-stand-in"
	SigningSecret = "stand-in-signing-secret"
	// Channel and OtherChannel are those of which the app is a member.
	Channel      = "C0ROLLOUTS"
	OtherChannel = "C0OTHER"
)

// patience only has to catch a hang.
const patience = 3 * time.Minute

// Scopes has the bot scope that each method of the stand-in needs, or "".
var Scopes = map[string]string{
	"auth.test": "", "apps.connections.open": "", "chat.getPermalink": "",
	"chat.postMessage": "chat:write", "chat.update": "chat:write", "chat.postEphemeral": "chat:write",
}

// Server is safe for concurrent use.
type Server struct {
	// APIURL is the app's api_url.
	APIURL string
	// Grid is the Enterprise Grid of the workspace, if any. It is set before the first request.
	Grid   string
	t      testing.TB
	server *httptest.Server

	mu sync.Mutex
	// changed is closed and replaced at each change.
	changed   chan struct{}
	serial    int
	messages  []Message
	calls     map[string]int
	intercept func(method string, w http.ResponseWriter) (answered bool)
	// answers are by the path of their response URL, or by the user of an ephemeral message.
	answers map[string][]Message
	sockets []*websocket.Conn
	acked   map[string]bool
}

// New starts a workspace with no messages.
func New(t testing.TB) *Server {
	s := &Server{t: t, changed: make(chan struct{}), calls: map[string]int{}, answers: map[string][]Message{}, acked: map[string]bool{}}
	mux := http.NewServeMux()
	mux.HandleFunc("/api/{method}", s.serveAPI)
	mux.HandleFunc("POST /respond/{secret}", s.serveResponse)
	mux.HandleFunc("GET /socket", s.serveSocket)
	s.server = httptest.NewServer(mux)
	s.APIURL = s.server.URL + "/api/"
	t.Cleanup(func() {
		s.Disconnect()
		s.server.Close()
	})
	return s
}

func (s *Server) change(fn func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fn()
	close(s.changed)
	s.changed = make(chan struct{})
}

// await calls done under the lock, after each change.
func (s *Server) await(what string, done func() bool) {
	s.t.Helper()
	for timeout := time.After(patience); ; {
		s.mu.Lock()
		finished, changed, messages := done(), s.changed, slices.Clone(s.messages)
		s.mu.Unlock()
		if finished {
			return
		}
		select {
		case <-changed:
		case <-timeout:
			s.t.Fatalf("waited in vain for %s; Slack has %v", what, messages)
		}
	}
}

// Await returns the first message in a channel or thread that has all the parts.
func (s *Server) Await(parts ...string) (found Message) {
	s.t.Helper()
	s.await(fmt.Sprintf("a message with %q", parts), func() bool {
		i := slices.IndexFunc(s.messages, func(m Message) bool { return m.Has(parts...) })
		if i >= 0 {
			found = s.messages[i]
		}
		return i >= 0
	})
	return found
}

// Messages returns what is in the channels and their threads, from the oldest.
func (s *Server) Messages() []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.messages)
}

// Delete removes a message, as a person can.
func (s *Server) Delete(m Message) {
	s.change(func() {
		s.messages = slices.DeleteFunc(s.messages, func(other Message) bool { return other.TS == m.TS })
	})
}

// Calls counts the calls of each method, also the refused ones.
func (s *Server) Calls() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.calls)
}

// Intercept comes before each call from now on, and may delay it or answer in its place.
// The method of a post to a response URL is "response_url".
func (s *Server) Intercept(fn func(method string, w http.ResponseWriter) (answered bool)) {
	s.change(func() { s.intercept = fn })
}

func (s *Server) intercepted(method string, w http.ResponseWriter) bool {
	s.mu.Lock()
	intercept := s.intercept
	s.mu.Unlock()
	return intercept != nil && intercept(method, w)
}

type result struct {
	OK        bool   `json:"ok"`
	Error     string `json:"error,omitempty"`
	Channel   string `json:"channel,omitempty"`
	TS        string `json:"ts,omitempty"`
	TeamID    string `json:"team_id,omitempty"`
	URL       string `json:"url,omitempty"`
	Permalink string `json:"permalink,omitempty"`
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	method := r.PathValue("method")
	s.change(func() { s.calls[method]++ })
	if s.intercepted(method, w) {
		return
	}
	token, wanted := r.FormValue("token"), BotToken
	if bearer, is := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); is {
		token = bearer
	}
	if method == "apps.connections.open" {
		wanted = AppToken
	}
	answer := result{Error: "invalid_auth"}
	if token == wanted {
		s.change(func() { answer = s.call(method, r) })
	}
	answer.OK = answer.Error == ""
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer)
}

func (s *Server) call(method string, r *http.Request) result {
	channel := r.FormValue("channel")
	switch _, known := Scopes[method]; {
	case !known:
		s.t.Errorf("the app called %s, which the stand-in lacks", method)
		return result{Error: "unknown_method"}
	case method == "auth.test":
		return result{TeamID: Team}
	case method == "apps.connections.open":
		return result{URL: "ws" + strings.TrimPrefix(s.server.URL, "http") + "/socket"}
	case method == "chat.postMessage" && strings.TrimPrefix(channel, "#") == "rollouts":
		channel = Channel // Only this method takes a name.
	case channel != Channel && channel != OtherChannel:
		return result{Error: "not_in_channel"}
	case method == "chat.getPermalink":
		return result{Permalink: s.server.URL + "/archives/" + channel + "/p" + r.FormValue("message_ts")}
	}
	m, err := read(r.FormValue("text"), []byte(r.FormValue("blocks")))
	if err != nil {
		s.t.Errorf("%s: %v", method, err)
		return result{Error: "invalid_blocks"}
	}
	m.Channel = channel
	switch method {
	case "chat.postEphemeral":
		m.Ephemeral = true
		s.answers[r.FormValue("user")] = append(s.answers[r.FormValue("user")], m)
	case "chat.update":
		i := slices.IndexFunc(s.messages, func(old Message) bool { return old.Channel == channel && old.TS == r.FormValue("ts") })
		if i < 0 {
			return result{Error: "message_not_found"}
		}
		m.TS, m.Thread = s.messages[i].TS, s.messages[i].Thread
		s.messages[i] = m
	default:
		s.serial++
		m.TS, m.Thread = fmt.Sprintf("1700000000.%06d", s.serial), r.FormValue("thread_ts")
		s.messages = append(s.messages, m)
	}
	return result{Channel: channel, TS: m.TS}
}

func (s *Server) serveResponse(w http.ResponseWriter, r *http.Request) {
	if s.intercepted("response_url", w) {
		return
	}
	var body struct {
		Text    string          `json:"text"`
		Blocks  json.RawMessage `json:"blocks"`
		Type    string          `json:"response_type"`
		Replace *bool           `json:"replace_original"`
	}
	err := json.NewDecoder(r.Body).Decode(&body)
	var m Message
	if err == nil {
		m, err = read(body.Text, body.Blocks)
	}
	if err != nil {
		s.t.Errorf("response_url: %v", err)
		http.Error(w, "invalid_blocks", http.StatusBadRequest)
		return
	}
	m.Ephemeral, m.Replaces = body.Type == "ephemeral", body.Replace == nil || *body.Replace
	s.change(func() { s.answers[r.URL.Path] = append(s.answers[r.URL.Path], m) })
}
