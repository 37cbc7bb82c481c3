package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

const (
	superuser = "noderoll"
	// Sockets live under /tmp, not beside the data or under TMPDIR, because a
	// socket's path may be no longer than about 100 bytes.
	scratchParent = "/tmp"
	scratchPrefix = "noderoll-postgres-"
	pollInterval  = 25 * time.Millisecond
	// Recovery after a crash replays the log before the server answers.
	startTimeout = 2 * time.Minute
)

// supervisor runs its arguments until its standard input closes, then removes
// the scratch folder. It repeats the signal because a server that has only just
// started ignores it. `kill 0` ends the watcher, which is all that is then left
// in the supervisor's own process group.
const supervisor = `
scratch=$1; shift
exec 9<&0
"$@" 9<&- &
server=$!
(read -r _ <&9; while kill -INT "$server"; do sleep 1; done) >/dev/null 2>&1 &
wait "$server"; status=$?
trap '' TERM; kill 0; wait
rm -rf "$scratch"
exit "$status"
`

// Server is a running private Postgres.
type Server struct {
	url      string
	lifeline io.Closer
	stopping atomic.Bool
	exited   chan struct{}
	failure  error // set before exited is closed
	// claim is Serve's lock on the data folder.
	claim *os.File
}

// URL is the connection string of the server's database.
func (s *Server) URL() string { return s.url }

// Exited is closed once the server has ended, on request or not.
func (s *Server) Exited() <-chan struct{} { return s.exited }

// Stop shuts the server down and waits for it. It reports a server that had
// failed. Call it once.
func (s *Server) Stop() error {
	s.stopping.Store(true)
	_ = s.lifeline.Close() // Already closed if the server has ended.
	<-s.exited
	if s.claim != nil {
		return errors.Join(s.failure, unlock(s.claim))
	}
	return s.failure
}

// launch is what one run of Postgres needs.
type launch struct {
	installation
	as       account
	data     string
	scratch  string // holds the socket; removed when the server ends
	log      *os.File
	inherit  []*os.File
	settings []string
}

// initialize creates an empty database cluster in dir.
func (l launch) initialize(ctx context.Context, dir string, flags ...string) error {
	args := append([]string{"--pgdata", dir, "--username", superuser, "--auth-local=trust", "--auth-host=reject", "--encoding=UTF8", "--locale=C"}, flags...)
	cmd := l.as.command(ctx, filepath.Join(l.bin, "initdb"), args...)
	cmd.ExtraFiles, cmd.Stderr = l.inherit, l.log
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("create the private database: %w: %s", err, lastWords(l.log))
	}
	return nil
}

// start runs the server and waits until it answers. It closes l.log.
func (l launch) start(ctx context.Context) (*Server, error) {
	args := []string{"-c", supervisor, "noderoll-postgres", l.scratch, filepath.Join(l.bin, "postgres"), "-D", l.data, "-k", l.scratch}
	for _, setting := range append([]string{"listen_addresses=", "port=5432", "unix_socket_permissions=0700"}, l.settings...) {
		args = append(args, "-c", setting)
	}
	cmd := l.as.command(context.WithoutCancel(ctx), "/bin/sh", args...)
	cmd.ExtraFiles, cmd.Stdout, cmd.Stderr = l.inherit, l.log, l.log
	lifeline, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("start the private Postgres: %w", err), l.log.Close(), os.RemoveAll(l.scratch))
	}
	server := &Server{url: socketURL(l.scratch), lifeline: lifeline, exited: make(chan struct{})}
	go func() {
		defer close(server.exited)
		// Somebody else's pg_ctl stop ends it with status 0, and is a failure too.
		if err := cmd.Wait(); err != nil || !server.stopping.Load() {
			server.failure = fmt.Errorf("the private Postgres ended (%s): %s", cmd.ProcessState, lastWords(l.log))
		}
		server.failure = errors.Join(server.failure, l.log.Close())
	}()
	if err := server.awaitReady(ctx); err != nil {
		if failure := server.Stop(); failure != nil && ctx.Err() == nil {
			return nil, failure
		}
		return nil, err
	}
	return server, nil
}

func (s *Server) awaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		err := ping(ctx, s.url)
		if err == nil {
			return nil
		}
		select {
		case <-s.exited:
			return errors.New("the private Postgres ended as it started")
		case <-ctx.Done():
			return fmt.Errorf("wait for the private Postgres: %w: %w", ctx.Err(), err)
		case <-time.After(pollInterval):
		}
	}
}

func socketURL(dir string) string {
	query := url.Values{"host": {dir}, "port": {"5432"}, "sslmode": {"disable"}}
	return "postgres://" + superuser + "@/postgres?" + query.Encode()
}

func ping(ctx context.Context, url string) error {
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

// lastWords returns the end of a log as one line.
func lastWords(log *os.File) string {
	const size, lines = 4096, 3
	end, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return err.Error()
	}
	tail, err := io.ReadAll(io.NewSectionReader(log, max(0, end-size), size))
	if err != nil {
		return err.Error()
	}
	all := strings.Split(strings.TrimSpace(string(tail)), "\n")
	return strings.Join(all[max(0, len(all)-lines):], "; ")
}
