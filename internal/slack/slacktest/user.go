package slacktest

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// User is a person in Slack.
type User struct {
	Team, ID, Name string
	// Home is their first workspace in a Grid, if that is not Team. A press names only that.
	Home string
	// RequestURL is where Slack sends their requests, or "" for Socket Mode.
	RequestURL string
	slack      *Server
}

// User returns a member of the app's workspace.
func (s *Server) User(name, requestURL string) User {
	return User{Team: Team, ID: "U0" + strings.ToUpper(name), Name: name, RequestURL: requestURL, slack: s}
}

// Request is a command or a press, which can be sent any number of times.
type Request struct {
	// Body is as it goes over HTTP.
	Body        string
	ResponseURL string
	kind        string
	payload     json.RawMessage
}

func (u User) encode(fields map[string]any) json.RawMessage {
	encoded, err := json.Marshal(fields)
	if err != nil {
		u.slack.t.Fatal(err)
	}
	return encoded
}

func (u User) responseURL() string { return u.slack.server.URL + "/respond/" + rand.Text() }

// Command is /noderoll with that text, which is as Slack would send it.
func (u User) Command(text string) Request {
	r, form := Request{kind: "slash_commands", ResponseURL: u.responseURL()}, url.Values{}
	fields := map[string]any{
		"command": "/noderoll", "text": text, "team_id": u.Team, "user_id": u.ID, "user_name": u.Name, "channel_id": Channel,
		"response_url": r.ResponseURL, "trigger_id": rand.Text(), "is_enterprise_install": "false",
	}
	if u.slack.Grid != "" {
		fields["enterprise_id"] = u.slack.Grid
	}
	for name, value := range fields {
		form.Set(name, fmt.Sprint(value))
	}
	r.Body, r.payload = form.Encode(), u.encode(fields)
	return r
}

// Pressing is a press of the first button with that label.
func (u User) Pressing(m Message, label string) Request {
	u.slack.t.Helper()
	i := slices.Index(m.Labels(), label)
	if i < 0 {
		u.slack.t.Fatalf("there is no %s button in: %s", label, m)
	}
	type object = map[string]any
	r := Request{kind: "interactive", ResponseURL: u.responseURL()}
	var grid object
	if u.slack.Grid != "" {
		grid = object{"id": u.slack.Grid}
	}
	r.payload = u.encode(object{
		"enterprise": grid, "message": object{"type": "message", "ts": m.TS, "blocks": m.blocks}, "state": object{"values": object{}},
		"type": "block_actions", "team": object{"id": Team}, "channel": object{"id": Channel}, "response_url": r.ResponseURL, "trigger_id": rand.Text(),
		"user":      object{"id": u.ID, "name": u.Name, "username": u.Name, "team_id": cmp.Or(u.Home, u.Team)},
		"container": object{"type": "message", "message_ts": m.TS, "is_ephemeral": m.Ephemeral},
		"actions":   []object{{"type": "button", "block_id": "b", "action_id": m.Buttons[i].ActionID, "value": m.Buttons[i].Value}},
	})
	r.Body = url.Values{"payload": {string(r.payload)}}.Encode()
	return r
}

// Type sends a command, and returns its answer.
func (u User) Type(text string) Message {
	u.slack.t.Helper()
	return u.slack.Answer(u.Send(u.Command(text)), 1)
}

// Press presses a button, confirms, and returns the answer.
func (u User) Press(m Message, label string) Message {
	u.slack.t.Helper()
	return u.slack.Answer(u.Send(u.Pressing(m, label)), 1)
}

// Send returns a request once it has been acknowledged.
func (u User) Send(r Request) Request {
	u.slack.t.Helper()
	if u.RequestURL == "" {
		u.slack.Push(r)
	} else if status, body := u.slack.Post(u.RequestURL, r.Body, Sign(SigningSecret, time.Now(), r.Body)); status != http.StatusOK {
		u.slack.t.Fatalf("the request was answered with %d: %s", status, body)
	}
	return r
}

// Ephemeral waits for a message that the user is sent with chat.postEphemeral.
func (u User) Ephemeral() Message {
	u.slack.t.Helper()
	return u.slack.Answer(Request{ResponseURL: u.ID}, 1)
}

// Answer waits for the nth post to a request's response URL, counting from 1.
func (s *Server) Answer(r Request, n int) (m Message) {
	s.t.Helper()
	s.await("an answer", func() bool {
		answers := s.answers[strings.TrimPrefix(r.ResponseURL, s.server.URL)]
		if len(answers) >= n {
			m = answers[n-1]
		}
		return len(answers) >= n
	})
	if !m.Ephemeral {
		s.t.Errorf("the whole channel sees the answer: %s", m)
	}
	return m
}

// Sign returns the headers with which Slack would send a body at that time.
func Sign(secret string, at time.Time, body string) http.Header {
	mac := hmac.New(sha256.New, []byte(secret))
	_, _ = fmt.Fprintf(mac, "v0:%d:%s", at.Unix(), body)
	return http.Header{
		"Content-Type": {"application/x-www-form-urlencoded"}, "X-Slack-Request-Timestamp": {fmt.Sprint(at.Unix())}, "X-Slack-Signature": {fmt.Sprintf("v0=%x", mac.Sum(nil))},
	}
}

// Post sends a body to the app, and returns the acknowledgement.
func (s *Server) Post(requestURL, body string, header http.Header) (status int, text string) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, requestURL, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header, request.Close = header, true
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, string(answer)
}
