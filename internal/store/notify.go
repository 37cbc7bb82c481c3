package store

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	channel        = "noderoll"
	reconnectDelay = time.Second
	// A connection that has been quiet this long is checked, since a broken one
	// is quiet too.
	quietLimit = 15 * time.Second
)

type subscribers struct {
	mu       sync.Mutex
	clusters map[chan struct{}][]string
}

// Subscribe returns a channel that is signalled, while Listen runs, after a
// change to any of the clusters and whenever one may have been missed. The
// cluster "" stands for all. Signals merge, so subscribe first and then read.
func (s *Store) Subscribe(clusters ...string) (wake <-chan struct{}, cancel func()) {
	subs, signal := &s.subscribers, make(chan struct{}, 1)
	subs.mu.Lock()
	defer subs.mu.Unlock()
	if subs.clusters == nil {
		subs.clusters = map[chan struct{}][]string{}
	}
	subs.clusters[signal] = clusters
	return signal, func() {
		subs.mu.Lock()
		defer subs.mu.Unlock()
		delete(subs.clusters, signal)
	}
}

func (s *subscribers) wake(concerns func(clusters []string) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for signal, clusters := range s.clusters {
		if !concerns(clusters) {
			continue
		}
		select {
		case signal <- struct{}{}:
		default:
		}
	}
}

// Listen passes every replica's notifications to subscribers until ctx ends. It
// reconnects by itself.
func (s *Store) Listen(ctx context.Context) {
	warned := false
	for {
		err := s.listen(ctx, func() { warned = false })
		if !warned && ctx.Err() == nil {
			slog.WarnContext(ctx, "not hearing the database's notifications; reconnecting", "error", err)
			warned = true
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(reconnectDelay):
		}
	}
}

func (s *Store) listen(ctx context.Context, connected func()) error {
	conn, err := pgx.ConnectConfig(ctx, s.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, "LISTEN "+channel); err != nil {
		return err
	}
	connected()
	s.subscribers.wake(func([]string) bool { return true })
	for {
		if err := s.relayNext(ctx, conn); err != nil {
			return err
		}
	}
}

func (s *Store) relayNext(ctx context.Context, conn *pgx.Conn) error {
	quiet, cancel := context.WithTimeout(ctx, quietLimit)
	defer cancel()
	note, err := conn.WaitForNotification(quiet)
	if note != nil {
		s.subscribers.wake(func(clusters []string) bool {
			return slices.Contains(clusters, "") || slices.Contains(clusters, note.Payload)
		})
	}
	if err == nil || quiet.Err() == nil {
		return err
	}
	check, cancelCheck := context.WithTimeout(ctx, connectTimeout)
	defer cancelCheck()
	return conn.Ping(check)
}
