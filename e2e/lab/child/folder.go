package child

import (
	"errors"
	"io"
	"os"
	"os/exec"
)

// sweeper tries again because programs that are being killed may still write.
const sweeper = `read -r _; for try in 1 2 3; do rm -rf "$1" && exit; sleep 1; done; exit 1`

// Folder is a temporary folder that goes when the process does, however it ends.
type Folder struct {
	Path     string
	sweeper  *exec.Cmd
	lifeline io.Closer
}

// NewFolder makes an empty folder.
func NewFolder() (*Folder, error) {
	path, err := os.MkdirTemp("", "noderoll-lab-")
	if err != nil {
		return nil, err
	}
	cmd := exec.Command("/bin/sh", "-c", sweeper, "sh", path)
	lifeline, err := startTethered(cmd)
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	return &Folder{Path: path, sweeper: cmd, lifeline: lifeline}, nil
}

// Remove removes the folder now. Call it once.
func (f *Folder) Remove() error { return errors.Join(f.lifeline.Close(), f.sweeper.Wait()) }
