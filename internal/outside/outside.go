// Package outside describes a call to AWS or Kubernetes, so that the adapters can have
// theirs measured without knowing by what.
package outside

import (
	"context"
	"errors"
	"net/http"
	"time"
)

// API is whom a call goes to.
type API string

// The APIs.
const (
	AWS        API = "aws"
	Kubernetes API = "kubernetes"
)

// Outcome is how a call ended.
type Outcome string

// The outcomes.
const (
	OK Outcome = "ok"
	// Refused is a no that is part of normal work, such as a conflict or a budget's.
	Refused   Outcome = "refused"
	Throttled Outcome = "throttled"
	// Denied lacked a credential or a right.
	Denied Outcome = "denied"
	// Failed is the server's own error, or an answer that makes no sense.
	Failed Outcome = "failed"
	// Unanswered timed out or lost its connection.
	Unanswered Outcome = "unanswered"
	// Canceled was called off by noderoll.
	Canceled Outcome = "canceled"
)

// Outcomes lists every outcome.
func Outcomes() []Outcome {
	return []Outcome{OK, Refused, Throttled, Denied, Failed, Unanswered, Canceled}
}

// Call is one request. A retry is another.
type Call struct {
	API API
	// Operation holds no object's name, so there are few of them.
	Operation string
	Outcome   Outcome
	Took      time.Duration
}

// Meter is told of each call. It is safe for concurrent use, and does not block.
type Meter func(Call)

// OfStatus is the outcome that an HTTP status stands for.
func OfStatus(status int) Outcome {
	switch {
	case status < http.StatusBadRequest:
		return OK
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return Denied
	case status == http.StatusTooManyRequests:
		return Throttled
	case status < http.StatusInternalServerError:
		return Refused
	}
	return Failed
}

// OfSilence is the outcome of a call that got no answer.
func OfSilence(ctx context.Context) Outcome {
	if errors.Is(ctx.Err(), context.Canceled) {
		return Canceled
	}
	return Unanswered
}
