package postgres_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/postgres"
	"github.com/noderoll/noderoll/internal/prereq"
)

// serveVariable makes the test binary serve that folder until it is killed.
const serveVariable = "POSTGRES_TEST_SERVE"

func TestMain(m *testing.M) {
	dir := os.Getenv(serveVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	server, err := postgres.Serve(context.Background(), dir)
	if err != nil {
		panic(err)
	}
	fmt.Println(server.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = server.Stop()
}

func check(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, postgres.ErrNotInstalled) {
		prereq.Missing(t, err.Error())
	}
	if err != nil {
		t.Fatal(err)
	}
}

// dataFolder is closed to other users, as a home folder is, and its name is
// too long and too odd for a socket's path or an unquoted shell word.
func dataFolder(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	check(t, os.Chmod(home, 0o700))
	return filepath.Join(home, "my $data's "+strings.Repeat("x", 100))
}

func serve(t *testing.T, dir string) *postgres.Server {
	t.Helper()
	server, err := postgres.Serve(t.Context(), dir)
	check(t, err)
	return server
}

// query returns the first value of the last statement, as text.
func query(t *testing.T, url, statements string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	check(t, err)
	results, err := conn.PgConn().Exec(t.Context(), statements).ReadAll()
	check(t, errors.Join(err, conn.Close(t.Context())))
	return string(results[len(results)-1].Rows[0][0])
}

func write(t *testing.T, url string) {
	t.Helper()
	query(t, url, "CREATE TABLE notes (text text); INSERT INTO notes VALUES ('kept') RETURNING text")
}

func wantWritten(t *testing.T, url string) {
	t.Helper()
	if got := query(t, url, "SELECT text FROM notes"); got != "kept" {
		t.Errorf("read %q back", got)
	}
}

// traces returns the server's process id and its socket's folder.
func traces(t *testing.T, url string) (pid int, socketFolder string) {
	t.Helper()
	pid, err := strconv.Atoi(query(t, url, `SELECT split_part(pg_read_file('postmaster.pid'), E'\n', 1)`))
	check(t, err)
	return pid, query(t, url, "SHOW unix_socket_directories")
}

func awaitGone(t *testing.T, pid int, socketFolder string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		_, folderErr := os.Stat(socketFolder)
		processErr := syscall.Kill(pid, 0)
		if errors.Is(folderErr, os.ErrNotExist) && errors.Is(processErr, syscall.ESRCH) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("process %d (%v) or %s (%v) is still there", pid, processErr, socketFolder, folderErr)
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want %q", err, want)
	}
}

func TestServeKeepsItsDataAndAdmitsOneAtATime(t *testing.T) {
	t.Parallel()
	dir := dataFolder(t)
	first := serve(t, dir)
	write(t, first.URL())
	if got := query(t, first.URL(), "SHOW listen_addresses"); got != "" {
		t.Errorf("listens on the network at %q", got)
	}
	_, err := postgres.Serve(t.Context(), dir)
	wantError(t, err, "another noderoll serve")
	wantWritten(t, first.URL())
	check(t, first.Stop())

	second := serve(t, dir)
	wantWritten(t, second.URL())
	check(t, second.Stop())

	check(t, os.WriteFile(filepath.Join(dir, "postgres/data/PG_VERSION"), []byte("8.4\n"), 0o600))
	_, err = postgres.Serve(t.Context(), dir)
	wantError(t, err, "needs Postgres 8.4")
}

func TestBorrowWorksWithAndWithoutAServer(t *testing.T) {
	t.Parallel()
	dir := dataFolder(t)
	check(t, postgres.Borrow(t.Context(), dir, func(url string) error { write(t, url); return nil }))

	server := serve(t, dir)
	check(t, postgres.Borrow(t.Context(), dir, func(url string) error { wantWritten(t, url); return nil }))
	wantWritten(t, server.URL())
	check(t, server.Stop())

	var pid int
	var socketFolder string
	err := postgres.Borrow(t.Context(), dir, func(url string) error {
		wantWritten(t, url)
		pid, socketFolder = traces(t, url)
		return errors.New("the caller's own")
	})
	wantError(t, err, "the caller's own")
	awaitGone(t, pid, socketFolder)
}

func TestNothingIsLeftWhenTheParentIsKilled(t *testing.T) {
	t.Parallel()
	dir := dataFolder(t)
	check(t, postgres.Borrow(t.Context(), dir, func(string) error { return nil }))
	parent := exec.CommandContext(t.Context(), os.Args[0])
	parent.Env, parent.Stderr = append(os.Environ(), serveVariable+"="+dir), os.Stderr
	_, inErr := parent.StdinPipe()
	out, outErr := parent.StdoutPipe()
	check(t, errors.Join(inErr, outErr, parent.Start()))
	line, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	url := strings.TrimSpace(line)
	write(t, url)
	pid, socketFolder := traces(t, url)

	check(t, parent.Process.Kill())
	wantError(t, parent.Wait(), "killed")
	awaitGone(t, pid, socketFolder)

	server := serve(t, dir)
	wantWritten(t, server.URL())
	check(t, server.Stop())
}

func TestACrashIsReportedAndRecoveredFrom(t *testing.T) {
	t.Parallel()
	dir := dataFolder(t)
	crashed := serve(t, dir)
	write(t, crashed.URL())
	pid, _ := traces(t, crashed.URL())
	check(t, syscall.Kill(pid, syscall.SIGKILL))
	<-crashed.Exited()
	wantError(t, crashed.Stop(), "the private Postgres ended")

	server := serve(t, dir)
	wantWritten(t, server.URL())
	check(t, server.Stop())
}

func TestThrowawayLeavesNothing(t *testing.T) {
	t.Parallel()
	server, err := postgres.Throwaway(t.Context())
	check(t, err)
	pid, socketFolder := traces(t, server.URL())
	data := query(t, server.URL(), "SHOW data_directory")
	check(t, server.Stop())
	awaitGone(t, pid, socketFolder)
	if _, err := os.Stat(data); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("%s is still there (%v)", data, err)
	}
}

func TestAnUnusableFolderNamesTheFix(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	_, err := postgres.Serve(t.Context(), file)
	wantError(t, err, "set XDG_DATA_HOME")
}
