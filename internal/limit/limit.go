// Package limit bounds how much of one replica a caller can take. Nothing here is shared
// between replicas, and its memory is bounded however many callers there are.
package limit

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/noderoll/noderoll/internal/access"
)

// Sizes are the limits on rates and streams.
type Sizes struct {
	// Reads and Changes are for each caller.
	Reads, Changes Rate
	// Failures are the requests from one address that bring no valid credential.
	Failures Rate
	// Roleless are the sign-ins of one person who has no role. Each adds to the audit log.
	Roleless                  Rate
	StreamsEach, StreamsInAll int
	// PagesEach is how many different pages a caller may follow, since each is drawn apart.
	PagesEach int
}

// Standard are the limits that docs/security.md states.
var Standard = Sizes{
	Reads:       Rate{PerSecond: 200, Burst: 4000},
	Changes:     Rate{PerSecond: 10, Burst: 300},
	Failures:    Rate{PerSecond: 5, Burst: 300},
	Roleless:    Rate{PerSecond: 1.0 / 60, Burst: 20},
	StreamsEach: 2000, StreamsInAll: 10_000, PagesEach: 100,
}

// Error is a request past a limit. Its message is for whoever sent it.
type Error struct {
	Status  int
	Message string
	// Wait is how long until a repeat can succeed, or 0 if it never will.
	Wait time.Duration
}

func (e *Error) Error() string { return e.Message }

// SetRetryAfter sets that header if err is a refusal that waiting will mend.
func SetRetryAfter(h http.Header, err error) {
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Wait > 0 {
		h.Set("Retry-After", strconv.Itoa(int(math.Ceil(refusal.Wait.Seconds()))))
	}
}

func tooMany(wait time.Duration, format string, args ...any) error {
	return &Error{Status: http.StatusTooManyRequests, Message: fmt.Sprintf(format, args...), Wait: wait}
}

// Limits is safe for concurrent use.
type Limits struct {
	sizes                              Sizes
	reads, changes, failures, roleless *buckets

	mu         sync.Mutex
	streams    map[string]int
	allStreams int
	// pages counts each caller's streams by address.
	pages map[string]map[string]int
}

// New returns limits of which nothing has been used.
func New(sizes Sizes) *Limits {
	return &Limits{
		sizes: sizes, streams: map[string]int{}, pages: map[string]map[string]int{},
		reads: newBuckets(sizes.Reads), changes: newBuckets(sizes.Changes), failures: newBuckets(sizes.Failures), roleless: newBuckets(sizes.Roleless),
	}
}

// caller keeps a person's tokens apart from their browsers, so that a runaway script
// cannot keep its owner from revoking it or from pausing a rollout.
func caller(p access.Principal) string { return string(p.Channel) + " " + p.ID }

// Read counts a request that changes nothing.
func (l *Limits) Read(p access.Principal) error {
	if wait := l.reads.take(caller(p), time.Now()); wait > 0 {
		return tooMany(wait, "you have sent more than %s; wait a moment and try again", l.sizes.Reads.of("requests"))
	}
	return nil
}

// Change counts a request that may change something.
func (l *Limits) Change(p access.Principal) error {
	if wait := l.changes.take(caller(p), time.Now()); wait > 0 {
		return tooMany(wait, "you have asked for more than %s, so this one was not made; wait a moment and try again", l.sizes.Changes.of("changes"))
	}
	return nil
}

// SignIn counts a sign-in that the identity provider has vouched for.
func (l *Limits) SignIn(p access.Principal) error {
	if len(p.Grants) > 0 {
		return l.Change(p)
	}
	if wait := l.roleless.take(caller(p), time.Now()); wait > 0 {
		return tooMany(wait, "you have no role in noderoll, and have tried to sign in too often; ask whoever runs it for a role")
	}
	return nil
}

// Failure counts a request whose credential has turned out to be absent or wrong. A valid
// one is never held against its address, which all who are behind one proxy share.
func (l *Limits) Failure(r *http.Request) error {
	if wait := l.failures.take(network(r.RemoteAddr), time.Now()); wait > 0 {
		return tooMany(wait, "this request has no valid sign-in or token, and its address has sent more than %s; sign in, or correct the token",
			l.sizes.Failures.of("such requests"))
	}
	return nil
}

// network takes an IPv6 /64 for one address, since one host may have all of it.
func network(remote string) string {
	peer, _ := netip.ParseAddrPort(remote)
	address := peer.Addr().Unmap()
	if prefix, err := address.Prefix(64); err == nil {
		return prefix.String()
	}
	return address.String()
}
