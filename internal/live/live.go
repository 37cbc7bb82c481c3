// Package live lets many streams share one producer. A follower takes only the
// latest value, so one that is slow holds up neither the producer nor the others.
package live

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
)

// Hub runs a producer for each key that has followers. Its zero value is ready.
type Hub[K comparable, V any] struct {
	mu    sync.Mutex
	feeds map[K]*Feed[V]
}

// Feed is a producer's side.
type Feed[V any] struct {
	stop  context.CancelFunc
	begun chan struct{}

	mu        sync.Mutex
	followers map[*Follower[V]]string
	value     V
	err       error
	// replaced is closed when value or err is next set.
	replaced chan struct{}
}

// Follower is one stream's side.
type Follower[V any] struct {
	feed    *Feed[V]
	changed <-chan struct{}
}

// Producer publishes until ctx ends, which it does when the last follower leaves, or
// until it fails. It never returns nil.
type Producer[V any] func(ctx context.Context, feed *Feed[V]) error

// Follow joins the key's feed under a name, and starts produce if there is none.
// Whatever produce depends on must be in the key.
func (h *Hub[K, V]) Follow(key K, name string, produce Producer[V]) (f *Follower[V], leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	feed := h.feeds[key]
	if feed == nil {
		feed = h.start(key, produce)
	}
	f = &Follower[V]{feed, feed.begun}
	feed.mu.Lock()
	defer feed.mu.Unlock()
	feed.followers[f] = name
	return f, func() { h.leave(key, f) }
}

// Len counts the producers that have followers.
func (h *Hub[K, V]) Len() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.feeds)
}

func (h *Hub[K, V]) start(key K, produce Producer[V]) *Feed[V] {
	ctx, stop := context.WithCancel(context.Background())
	begun := make(chan struct{})
	feed := &Feed[V]{stop: stop, begun: begun, replaced: begun, followers: map[*Follower[V]]string{}}
	if h.feeds == nil {
		h.feeds = map[K]*Feed[V]{}
	}
	h.feeds[key] = feed
	go func() {
		err := contain(ctx, feed, produce)
		h.mu.Lock()
		h.retire(key, feed)
		h.mu.Unlock()
		var none V
		feed.set(none, err)
	}()
	return feed
}

// contain does for a producer what net/http does for a handler.
func contain[V any](ctx context.Context, feed *Feed[V], produce Producer[V]) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return produce(ctx, feed)
}

func (h *Hub[K, V]) leave(key K, f *Follower[V]) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f.feed.mu.Lock()
	defer f.feed.mu.Unlock()
	if delete(f.feed.followers, f); len(f.feed.followers) == 0 {
		h.retire(key, f.feed)
	}
}

func (h *Hub[K, V]) retire(key K, feed *Feed[V]) {
	feed.stop()
	if h.feeds[key] == feed {
		delete(h.feeds, key)
	}
}

// Publish replaces the latest value. Followers share it, so it must not change.
func (f *Feed[V]) Publish(value V) { f.set(value, nil) }

func (f *Feed[V]) set(value V, err error) {
	f.mu.Lock()
	replaced := f.replaced
	f.value, f.err, f.replaced = value, err, make(chan struct{})
	f.mu.Unlock()
	close(replaced)
}

// Followers lists the names of those who follow now.
func (f *Feed[V]) Followers() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Collect(maps.Values(f.followers))
}

// Changed is closed once there is something that the follower has not taken.
func (f *Follower[V]) Changed() <-chan struct{} { return f.changed }

// Take returns the latest value, or the error that ended the feed.
func (f *Follower[V]) Take() (V, error) {
	f.feed.mu.Lock()
	defer f.feed.mu.Unlock()
	f.changed = f.feed.replaced
	return f.feed.value, f.feed.err
}
