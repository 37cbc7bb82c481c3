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

// pathTo is how the account reaches a folder that it inherits as descriptor 3.
// A lent account goes through the descriptor, so that root's home stays closed.
func (a account) pathTo(inherited *os.File) string {
	if a.lent == nil {
		return inherited.Name()
	}
	return "/proc/self/fd/3"
}

// own hands a folder that we made to the account.
func (a account) own(dir string) error {
	if a.lent == nil {
		return nil
	}
	return os.Chown(dir, int(a.lent.Uid), int(a.lent.Gid))
}

// newScratch makes a temporary folder that only the account can enter.
func (a account) newScratch() (string, error) {
	dir, err := os.MkdirTemp(scratchParent, scratchPrefix)
	if err != nil {
		return "", fmt.Errorf("the private Postgres needs a folder in %s (%w); make that writable, or set NODEROLL_DATABASE_URL", scratchParent, err)
	}
	if err := a.own(dir); err != nil {
		return "", errors.Join(err, os.Remove(dir))
	}
	return dir, nil
}
