package store

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	clusterChannel  = "noderoll"
	forecastChannel = "noderoll_forecast"
	rosterChannel   = "noderoll_roster"
	reconnectDelay  = time.Second
	// A connection that has been quiet this long is checked, since a broken one
	// is quiet too.
	quietLimit = 15 * time.Second
)

type subscribers struct {
	mu        sync.Mutex
	interests map[chan struct{}]interest
}

type interest func(*pgconn.Notification) bool

// Subscribe returns a channel that is signalled, while Listen runs, after a
// change to any of the clusters and whenever one may have been missed. The
// cluster "" stands for all. Signals merge, so subscribe first and then read.
func (s *Store) Subscribe(clusters ...string) (wake <-chan struct{}, cancel func()) {
	return s.subscribers.add(about(clusters, clusterChannel))
}

// SubscribeWithForecasts is Subscribe, and also signals a new forecast.
func (s *Store) SubscribeWithForecasts(clusters ...string) (wake <-chan struct{}, cancel func()) {
	return s.subscribers.add(about(clusters, clusterChannel, forecastChannel))
}

func about(clusters []string, channels ...string) interest {
	return func(note *pgconn.Notification) bool {
		return slices.Contains(channels, note.Channel) && (slices.Contains(clusters, "") || slices.Contains(clusters, note.Payload))
	}
}

// SubscribeToRoster is Subscribe for a lease being released or a replica leaving.
func (s *Store) SubscribeToRoster() (wake <-chan struct{}, cancel func()) {
	return s.subscribers.add(func(note *pgconn.Notification) bool { return note.Channel == rosterChannel })
}

func (s *subscribers) add(wants interest) (wake <-chan struct{}, cancel func()) {
	signal := make(chan struct{}, 1)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.interests == nil {
		s.interests = map[chan struct{}]interest{}
	}
	s.interests[signal] = wants
	return signal, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.interests, signal)
	}
}

// wake signals those who want the note, or everyone if it is nil.
func (s *subscribers) wake(note *pgconn.Notification) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for signal, wants := range s.interests {
		if note != nil && !wants(note) {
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
	if _, err := conn.Exec(ctx, "LISTEN "+clusterChannel+"; LISTEN "+forecastChannel+"; LISTEN "+rosterChannel); err != nil {
		return err
	}
	connected()
	s.subscribers.wake(nil)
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
		s.subscribers.wake(note)
	}
	if err == nil || quiet.Err() == nil {
		return err
	}
	check, cancelCheck := context.WithTimeout(ctx, connectTimeout)
	defer cancelCheck()
	return conn.Ping(check)
}
