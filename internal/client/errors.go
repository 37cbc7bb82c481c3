package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
)

// Error is a request that failed.
type Error struct {
	// Status is 0 unless noderoll itself answered.
	Status  int
	message string
	wait    time.Duration
}

func (e *Error) Error() string { return e.message }

// passing reports whether a restart could be the cause. A proxy may then say anything.
func (e *Error) passing() bool {
	return e.Status == 0 || e.Status == http.StatusTooManyRequests || e.Status >= http.StatusInternalServerError
}

func (c *Client) errorf(format string, args ...any) *Error {
	// A short value is no token, and may well be part of a word.
	const shortestSecret = 16
	message := fmt.Sprintf(format, args...)
	if len(c.token) >= shortestSecret {
		message = strings.ReplaceAll(message, c.token, "…")
	}
	return &Error{message: message}
}

// silence is the cause with which a request that has stalled is cancelled.
type silence time.Duration

func (s silence) Error() string { return "nothing came for " + rollout.Brief(time.Duration(s)) }

// maybeDone is added where a change may have got through although its answer has not.
func maybeDone(method string) string {
	if method == http.MethodGet {
		return ""
	}
	return ". The change may have been made, so look before you repeat it"
}

func (c *Client) unanswered(ctx context.Context, method string, err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	err = cmp.Or(context.Cause(ctx), err)
	if failure, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return c.errorf("the certificate of %s is not trusted: %v; check NODEROLL_URL, or set SSL_CERT_FILE to your authority's certificate", c.server, failure.Err)
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return c.errorf("%s speaks plain HTTP; give NODEROLL_URL the address of its TLS proxy or, on its own machine, http://", c.server.Host)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return c.errorf("cannot reach %s: %v; check NODEROLL_URL, and that noderoll is running", c.server, failure.Err)
	}
	return c.errorf("no answer from %s: %v; check the network, and that noderoll is running%s", c.server, err, maybeDone(method))
}

func (c *Client) refusal(response *http.Response) error {
	var problem struct {
		Detail string `json:"detail"`
	}
	const most = 64 << 10
	if mediaType(response) != "application/problem+json" || json.NewDecoder(io.LimitReader(response.Body, most)).Decode(&problem) != nil || problem.Detail == "" {
		return c.foreign(response)
	}
	if response.StatusCode == http.StatusUnauthorized {
		problem.Detail = fmt.Sprintf("%s refused NODEROLL_TOKEN: %s", c.server, problem.Detail)
	}
	refusal := c.errorf("%s", problem.Detail)
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 8)
	refusal.Status, refusal.wait = response.StatusCode, time.Duration(seconds)*time.Second
	return refusal
}

// foreign describes an answer that is not the API's. It quotes none of the body, in which
// a proxy may repeat the request's headers.
func (c *Client) foreign(response *http.Response) error {
	status := fmt.Sprintf("%d %s", response.StatusCode, http.StatusText(response.StatusCode))
	if to, err := response.Location(); err == nil {
		path, _, _ := strings.Cut(to.Path, apiPath)
		return c.errorf("%s redirects to %s, and the token is never sent on; set NODEROLL_URL to noderoll's own address, or have the proxy let %s through",
			c.server, &url.URL{Scheme: to.Scheme, Host: to.Host, Path: path}, apiPath)
	}
	if response.StatusCode >= http.StatusInternalServerError {
		return c.errorf("a proxy at %s answered %s; check that noderoll is running behind it%s", c.server, status, maybeDone(response.Request.Method))
	}
	return c.errorf("%s answered %s with %.60s, which is not from noderoll's API; set NODEROLL_URL to the dashboard's front page, and have any proxy let %s through",
		c.server, status, cmp.Or(mediaType(response), "no content type"), apiPath)
}

func mediaType(response *http.Response) string {
	name, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	return name
}
