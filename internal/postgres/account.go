package postgres

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

// account is the user that Postgres runs as. Postgres refuses to run as root,
// so root lends it another user. The zero account is the current user.
type account struct {
	lent *syscall.Credential
}

// accountFor picks the user for the data in dir, which need not exist yet.
// Existing data keeps its owner, whatever users have been added since.
func accountFor(dir string) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	if info, err := os.Stat(dir); err == nil {
		if owner, ok := info.Sys().(*syscall.Stat_t); ok && owner.Uid != 0 {
			return account{&syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}, nil
		}
	}
	for _, name := range []string{"postgres", "nobody"} {
		if found, err := user.Lookup(name); err == nil {
			return accountOf(found)
		}
	}
	return account{}, errors.New("the private Postgres cannot run as root, and there is no user named postgres or nobody; add one, or run noderoll as an ordinary user")
}

func accountOf(u *user.User) (account, error) {
	// Signed, since macOS gives nobody the id -2.
	uid, uidErr := strconv.ParseInt(u.Uid, 10, 64)
	gid, gidErr := strconv.ParseInt(u.Gid, 10, 64)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return account{}, fmt.Errorf("read the ids of user %s: %w", u.Username, err)
	}
	return account{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
}

// command runs a program as the account, in a process group of its own. The
// program sees neither our secrets nor the PG* settings meant for other servers.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "PATH=/usr/bin:/bin:" + os.Getenv("PATH"), "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: a.lent}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// reaches reports whether the account may enter dir.
func (a account) reaches(ctx context.Context, dir string) bool {
	return a.lent == nil || a.command(ctx, "/bin/sh", "-c", `cd "$1"`, "sh", dir).Run() == nil
}

// own hands a folder that we made to the account.
func (a account) own(dir string) error {
	if a.lent == nil {
		return nil
	}
	return os.Chown(dir, int(a.lent.Uid), int(a.lent.Gid))
}

// newFolder makes a folder under parent that only the account can enter.
func (a account) newFolder(parent, prefix string) (string, error) {
	dir, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return "", err
	}
	if err := a.own(dir); err != nil {
		return "", errors.Join(err, os.Remove(dir))
	}
	return dir, nil
}
