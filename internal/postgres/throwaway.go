package postgres

import (
	"context"
	"errors"
	"os"
	"path/filepath"
)

// Throwaway starts an empty server whose data is removed when it stops.
func Throwaway(ctx context.Context) (*Server, error) {
	as, err := accountFor("")
	if err != nil {
		return nil, err
	}
	installed, err := installations(ctx, as)
	if err != nil {
		return nil, err
	}
	scratch, err := as.newScratch()
	if err != nil {
		return nil, err
	}
	log, err := os.OpenFile(filepath.Join(scratch, logFile), os.O_RDWR|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o600)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	run := launch{
		installation: installed[0], as: as, data: filepath.Join(scratch, "data"), scratch: scratch, log: log,
		// Parallel tests share one server, each with a pool of its own.
		settings: []string{"fsync=off", "full_page_writes=off", "max_connections=300"},
	}
	if err := run.initialize(ctx, run.data, "--no-sync"); err != nil {
		return nil, errors.Join(err, log.Close(), os.RemoveAll(scratch))
	}
	return run.start(ctx)
}
