package limit

import (
	"time"

	"github.com/noderoll/noderoll/internal/access"
)

// streamRetry is a guess, since nobody knows when a stream will close.
const streamRetry = 10 * time.Second

// Stream counts an open stream until closed is called.
func (l *Limits) Stream(p access.Principal) (closed func(), err error) {
	key := caller(p)
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.streams[key] >= l.sizes.StreamsEach:
		return nil, tooMany(streamRetry, "you have %d streams open, which is the limit; close some", l.sizes.StreamsEach)
	case l.allStreams >= l.sizes.StreamsInAll:
		return nil, tooMany(streamRetry, "this replica has %d streams open, which is its limit; try again later, or add a replica", l.sizes.StreamsInAll)
	}
	l.streams[key]++
	l.allStreams++
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.allStreams--
		if l.streams[key]--; l.streams[key] == 0 {
			delete(l.streams, key)
		}
	}, nil
}

// Page is Stream, for the updates of the page at that address.
func (l *Limits) Page(p access.Principal, address string) (closed func(), err error) {
	streamClosed, err := l.Stream(p)
	if err != nil {
		return nil, err
	}
	if !l.countPage(caller(p), address, 1) {
		streamClosed()
		return nil, tooMany(streamRetry, "you have %d different live pages open, which is the limit; close some", l.sizes.PagesEach)
	}
	return func() {
		l.countPage(caller(p), address, -1)
		streamClosed()
	}, nil
}

func (l *Limits) countPage(key, address string, by int) (withinLimit bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	open := l.pages[key]
	if open[address] == 0 && len(open) >= l.sizes.PagesEach {
		return false
	}
	if open == nil {
		open = map[string]int{}
		l.pages[key] = open
	}
	if open[address] += by; open[address] == 0 {
		delete(open, address)
	}
	if len(open) == 0 {
		delete(l.pages, key)
	}
	return true
}
