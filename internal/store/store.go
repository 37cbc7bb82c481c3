package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// ErrNotFound is returned for a rollout, session, link or token that is not there.
var ErrNotFound = errors.New("not found")

const (
	connectTimeout = 10 * time.Second
	// pgx would allow four on a small machine, which a few transactions that wait
	// for one cluster's lock would take from all the other clusters.
	defaultConnections = 16
)

// Store is a connection pool to a migrated database.
type Store struct {
	pool        *pgxpool.Pool
	queries     *db.Queries
	subscribers subscribers
}

// Open connects and migrates. Its error is one line and never holds the password.
func Open(ctx context.Context, url string) (*Store, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("cannot set up the database connections: %w; check the pool settings in the database URL", err)
	}
	s := &Store{pool: pool, queries: db.New(pool)}
	if err := s.prepare(ctx); err != nil {
		pool.Close()
		return nil, err
	}
	return s, nil
}

// Close waits for the queries under way and disconnects.
func (s *Store) Close() { s.pool.Close() }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.pool.Ping(ctx) }

func parseURL(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(strings.TrimSpace(url))
	// pgx's message quotes the URL, so it is not passed on.
	if err != nil || misread(&config.ConnConfig.Config) {
		return nil, errors.New("the database URL is not valid, or names a certificate file that cannot be read; " +
			"write it as postgres://user:password@host:5432/database, with special characters percent-encoded")
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, connectTimeout)
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	return config, nil
}

// misread reports whether the part before the @, and so perhaps the password, was
// taken for something that Postgres or an error message would repeat.
func misread(config *pgconn.Config) bool {
	settings := strings.Join(slices.Collect(maps.Keys(config.RuntimeParams)), " ")
	return strings.Contains(config.Host+config.Database+settings, "@")
}

func (s *Store) prepare(ctx context.Context) error {
	var encoding string
	if err := s.pool.QueryRow(ctx, "SHOW server_encoding").Scan(&encoding); err != nil {
		return s.explainUnreachable(err)
	}
	if encoding != "UTF8" {
		return fmt.Errorf("the database has the encoding %s, which cannot hold all text; create it with ENCODING 'UTF8'", encoding)
	}
	return s.migrate(ctx)
}

func (s *Store) explainUnreachable(err error) error {
	config := s.pool.Config().ConnConfig
	address := net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return fmt.Errorf("the database at %s refused the connection: %s; check the user, password and database name in its URL",
			address, oneLine(refusal.Message))
	}
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot reach the database at %s: %s; start Postgres, or correct the database URL", address, oneLine(err.Error()))
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }
