package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

const (
	serveLockFile    = "serve.lock"
	postgresLockFile = "postgres.lock"
	urlFile          = "postgres.url"
	logFile          = "postgres.log"
	storageFolder    = "postgres"
)

// rootStorage holds root's databases when its data folder is closed to others.
var rootStorage = "/var/lib/noderoll"

// DataFolder is where the current user's private database is kept.
func DataFolder() string { return filepath.Join(xdg.DataHome, "noderoll") }

// folder is the absolute path of a data folder.
type folder string

func openFolder(dir string) (folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	// Others may pass through, for root's sake; all that is inside is private.
	if err := os.MkdirAll(dir, 0o711); err != nil {
		return "", unwritable(err)
	}
	return folder(dir), nil
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// storage returns the real path of the folder that the account keeps the data
// in, making it on first use.
func (f folder) storage(ctx context.Context, as account) (string, error) {
	path := f.path(storageFolder)
	if _, err := os.Lstat(path); errors.Is(err, os.ErrNotExist) {
		if err := f.makeStorage(ctx, as); err != nil {
			return "", unwritable(err)
		}
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", fmt.Errorf("the private database is gone (%w); restore it, or remove %s to start empty", err, path)
	}
	return resolved, as.own(resolved)
}

// makeStorage never opens up a home folder. Where the account cannot get in,
// the data goes elsewhere and a link remembers the place.
func (f folder) makeStorage(ctx context.Context, as account) error {
	if as.reaches(ctx, string(f)) {
		return os.Mkdir(f.path(storageFolder), 0o700)
	}
	if err := os.MkdirAll(rootStorage, 0o711); err != nil {
		return err
	}
	// A strict umask would shut the account out.
	if err := os.Chmod(rootStorage, 0o711); err != nil {
		return err
	}
	elsewhere, err := as.newFolder(rootStorage, "postgres-")
	if err != nil {
		return err
	}
	return os.Symlink(elsewhere, f.path(storageFolder))
}

// removeStalePID removes the pid file of a server of ours that crashed, which
// Postgres would believe if the id has been reused. The caller's lock proves
// that no such server lives. A server that somebody started by hand names
// another socket folder, and is left for Postgres to detect.
func removeStalePID(data string) error {
	path := filepath.Join(data, "postmaster.pid")
	content, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if len(content) == 0 || bytes.Contains(content, []byte("\n"+filepath.Join(scratchParent, scratchPrefix))) {
		return os.Remove(path)
	}
	return nil
}

func unwritable(err error) error {
	return fmt.Errorf("cannot keep the private database (%w); set XDG_DATA_HOME to a folder you can write to, or set NODEROLL_DATABASE_URL", err)
}
