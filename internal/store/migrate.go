package store

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/noderoll/noderoll/migrations"
)

func (s *Store) migrate(ctx context.Context) error {
	stored, known, err := s.applyMigrations(ctx)
	if err != nil {
		return fmt.Errorf("cannot migrate the database: %s; give noderoll a database of its own, owned by its user", oneLine(err.Error()))
	}
	// An older program would drop the fields it does not know from what it saves.
	if stored > known {
		return fmt.Errorf("the database has schema version %d and this noderoll knows only %d; run the newer noderoll", stored, known)
	}
	return nil
}

func (s *Store) applyMigrations(ctx context.Context) (stored, known int64, err error) {
	// Replicas that start together take turns, trying each second for five minutes.
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return 0, 0, err
	}
	conn := stdlib.OpenDB(*s.pool.Config().ConnConfig)
	defer func() { _ = conn.Close() }()
	provider, err := goose.NewProvider(goose.DialectPostgres, conn, migrations.Files, goose.WithSessionLocker(locker))
	if err != nil {
		return 0, 0, err
	}
	if _, err := provider.Up(ctx); err != nil {
		return 0, 0, err
	}
	return provider.GetVersions(ctx)
}
