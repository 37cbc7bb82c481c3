// Package client calls noderoll's REST API. Its errors name the cause and the way out, and
// never hold the token.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"time"
)

// Times are how long a client waits.
type Times struct {
	// Answer is for one request. The server may take 30 seconds to scan, and as long for its database.
	Answer time.Duration
	// Silence ends a stream. The server sends something every 15 seconds.
	Silence time.Duration
	// Beat is the least time between two reads of a rollout, and between two tries to connect.
	Beat time.Duration
}

// Standard are the times that docs/cli.md states.
var Standard = Times{Answer: 75 * time.Second, Silence: 45 * time.Second, Beat: time.Second}

// Client calls one server with one token.
type Client struct {
	server *url.URL
	token  string
	times  Times
	http   *http.Client
}

// New reads NODEROLL_URL, NODEROLL_TOKEN and NODEROLL_ALLOW_HTTP. It does not connect.
func New(env func(string) string, times Times) (*Client, error) {
	server, errURL := serverURL(env)
	secret, errToken := token(env)
	if err := cmp.Or(errURL, errToken); err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// Or every new request would join a connection that has died without a word.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: times.Silence / 2}
	if server.Scheme == "http" {
		// A proxy would read the token. With https it only carries the tunnel.
		transport.Proxy = nil
	}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{server: server, token: secret, times: times, http: &http.Client{Transport: transport, CheckRedirect: stay}}, nil
}

// Object is a value and the JSON that it came as, which may have fields that a newer server added.
type Object[T any] struct {
	Value T
	JSON  json.RawMessage
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *Object[T]) UnmarshalJSON(data []byte) error {
	o.JSON = bytes.Clone(data)
	return json.Unmarshal(data, &o.Value)
}

// MarshalJSON implements json.Marshaler.
func (o Object[T]) MarshalJSON() ([]byte, error) { return o.JSON, nil }

func get[Out any](ctx context.Context, c *Client, path string, sound func(Out) bool) (Object[Out], error) {
	return call(ctx, c, http.MethodGet, path, nil, sound)
}

func post[In, Out any](ctx context.Context, c *Client, path string, request In, sound func(Out) bool) (Object[Out], error) {
	body, err := json.Marshal(request)
	if err != nil {
		return Object[Out]{}, err
	}
	return call(ctx, c, http.MethodPost, path, body, sound)
}

// call takes only an answer that is sound, so that another service's JSON does not pass
// for an empty list or a success.
func call[Out any](ctx context.Context, c *Client, method, path string, body []byte, sound func(Out) bool) (answer Object[Out], err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.times.Answer, silence(c.times.Answer))
	defer cancel()
	response, err := c.send(ctx, method, path, body, http.Header{"Accept": {"application/json"}, "Content-Type": {"application/json"}})
	if err != nil {
		return answer, err
	}
	defer func() { _ = response.Body.Close() }()
	if mediaType(response) != "application/json" {
		return answer, c.foreign(response)
	}
	// The largest rollout takes a few megabytes.
	const most = 256 << 20
	data, err := io.ReadAll(io.LimitReader(response.Body, most))
	if err != nil {
		return answer, c.unanswered(ctx, method, err)
	}
	if json.Unmarshal(data, &answer) != nil || !sound(answer.Value) {
		return answer, c.errorf("%s answered with JSON that this command cannot read; check NODEROLL_URL, and use the server's version of noderoll", c.server)
	}
	return answer, nil
}

// send returns a response only if its status is a success.
func (c *Client) send(ctx context.Context, method, path string, body []byte, header http.Header) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.server.String()+apiPath+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	header.Set("Authorization", "Bearer "+c.token)
	header.Set("User-Agent", "noderoll")
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.unanswered(ctx, method, err)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer func() { _ = response.Body.Close() }()
		return nil, c.refusal(response)
	}
	return response, nil
}
