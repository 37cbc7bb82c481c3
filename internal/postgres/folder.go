package postgres

import (
	"bytes"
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

// DataFolder is where the current user's private database is kept.
func DataFolder() string { return filepath.Join(xdg.DataHome, "noderoll") }

// folder is the absolute path of a data folder.
type folder string

func openFolder(dir string) (folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", unwritable(err)
	}
	return folder(dir), nil
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

// openStorage opens the folder that the account keeps the data in, making it on
// first use.
func (f folder) openStorage(as account) (*os.File, error) {
	path := f.path(storageFolder)
	if err := errors.Join(os.MkdirAll(path, 0o700), as.own(path)); err != nil {
		return nil, unwritable(err)
	}
	return os.Open(path)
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
