package postgres

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Serve starts the server whose data is kept in dir, creating it on first use.
// Only one process at a time may serve a folder.
func Serve(ctx context.Context, dir string) (*Server, error) {
	home, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	claim, err := tryLock(home.path(serveLockFile))
	if errors.Is(err, errLocked) {
		return nil, fmt.Errorf("another noderoll serve is using the data in %s; stop it, or give this one its own XDG_DATA_HOME or a NODEROLL_DATABASE_URL", home)
	}
	if err != nil {
		return nil, err
	}
	server, err := home.startWhenFree(ctx, func() bool { return false })
	if err != nil {
		return nil, errors.Join(err, unlock(claim))
	}
	server.claim = claim
	if err := os.WriteFile(home.path(urlFile), []byte(server.url), 0o600); err != nil {
		return nil, errors.Join(unwritable(err), server.Stop())
	}
	return server, nil
}

// Borrow calls use with the URL of the database in dir: that of the server that
// Serve is running there, or else of one that runs only for the call.
func Borrow(ctx context.Context, dir string, use func(url string) error) error {
	home, err := openFolder(dir)
	if err != nil {
		return err
	}
	var served []byte
	server, err := home.startWhenFree(ctx, func() bool {
		var err error
		served, err = os.ReadFile(home.path(urlFile))
		return err == nil && len(served) > 0 && ping(ctx, string(served)) == nil
	})
	if errors.Is(err, errLocked) {
		return use(string(served))
	}
	if err != nil {
		return err
	}
	return errors.Join(use(server.url), server.Stop())
}

// startWhenFree waits out another Postgres on the same data: a borrowed one, or
// one that is shutting down after its noderoll was killed. It returns errLocked
// as soon as giveUp says so.
func (f folder) startWhenFree(ctx context.Context, giveUp func() bool) (*Server, error) {
	deadline := time.After(startTimeout)
	for {
		inUse, err := tryLock(f.path(postgresLockFile))
		if err == nil {
			// Postgres inherits the lock, so closing our copy does not release it.
			defer func() { _ = inUse.Close() }()
			return f.start(ctx, inUse)
		}
		if !errors.Is(err, errLocked) || giveUp() {
			return nil, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-deadline:
			return nil, fmt.Errorf("a Postgres that does not answer is still using the data in %s; end its processes and try again", f)
		case <-time.After(pollInterval):
		}
	}
}

func (f folder) start(ctx context.Context, inUse *os.File) (*Server, error) {
	as, err := accountFor(f.path(storageFolder))
	if err != nil {
		return nil, err
	}
	installed, err := installations(ctx, as)
	if err != nil {
		return nil, err
	}
	storage, err := f.openStorage(as)
	if err != nil {
		return nil, err
	}
	defer func() { _ = storage.Close() }()
	log, err := os.OpenFile(f.path(logFile), os.O_RDWR|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return nil, unwritable(err)
	}
	run := launch{installation: installed[0], as: as, data: filepath.Join(as.pathTo(storage), "data"), log: log, inherit: []*os.File{storage, inUse}}
	if err := run.prepare(ctx, installed, filepath.Join(storage.Name(), "data")); err != nil {
		return nil, errors.Join(err, log.Close())
	}
	return run.start(ctx)
}

// prepare makes the data fit to start, whatever an earlier run left of it. data
// is our own path to l.data.
func (l *launch) prepare(ctx context.Context, installed []installation, data string) (err error) {
	if _, err := os.Stat(data); errors.Is(err, os.ErrNotExist) {
		if err := l.create(ctx, data); err != nil {
			return err
		}
	}
	if l.installation, err = matching(installed, data); err != nil {
		return err
	}
	if err := removeStalePID(data); err != nil {
		return err
	}
	l.scratch, err = l.as.newScratch()
	return err
}

// create initializes under another name, so that the data is whole or absent.
func (l *launch) create(ctx context.Context, data string) error {
	const unfinished = ".new"
	if err := os.RemoveAll(data + unfinished); err != nil {
		return err
	}
	if err := l.initialize(ctx, l.data+unfinished); err != nil {
		return err
	}
	return os.Rename(data+unfinished, data)
}
