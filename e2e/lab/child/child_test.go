package child_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab/child"
)

const pipeVariable = "CHILD_TEST_PIPE"

// With pipeVariable set, the test binary plays a parent. Its child holds a named
// pipe open, so the pipe's reader sees the child end.
func TestMain(m *testing.M) {
	pipe := os.Getenv(pipeVariable)
	if pipe == "" {
		os.Exit(m.Run())
	}
	folder, err := child.NewFolder()
	if err != nil {
		panic(err)
	}
	script := `exec >"$1"; echo "$2"; exec sleep 600`
	p, err := child.Start(filepath.Join(folder.Path, "log"), []string{"PATH=" + os.Getenv("PATH")}, "/bin/sh", "-c", script, "sh", pipe, folder.Path)
	if err != nil {
		panic(err)
	}
	<-p.Exited()
	fmt.Println(folder.Remove())
}

func TestAKilledParentLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	pipe := filepath.Join(dir, "pipe")
	must(t, syscall.Mkfifo(pipe, 0o600))
	self, err := os.Executable()
	must(t, err)
	parent, err := child.Start(filepath.Join(dir, "log"), []string{pipeVariable + "=" + pipe, "PATH=" + os.Getenv("PATH")}, self)
	must(t, err)
	defer parent.Kill()
	reader, err := os.Open(pipe)
	must(t, err)
	defer func() { must(t, reader.Close()) }()
	buffer := make([]byte, 4096)
	n, err := reader.Read(buffer)
	must(t, err)
	folder := strings.TrimSpace(string(buffer[:n]))
	_, err = os.Stat(folder)
	must(t, err)

	must(t, parent.Signal(syscall.SIGKILL))

	deadline := time.Now().Add(time.Minute)
	must(t, reader.SetReadDeadline(deadline))
	if _, err := io.ReadAll(reader); err != nil {
		t.Fatalf("the child outlived its parent: %v", err)
	}
	for ; !errors.Is(err, fs.ErrNotExist); time.Sleep(10 * time.Millisecond) {
		if _, err = os.Stat(folder); time.Now().After(deadline) {
			t.Fatalf("%s outlived its owner", folder)
		}
	}
}

func TestAwaitReportsAProgramsLastWords(t *testing.T) {
	t.Parallel()
	p, err := child.Start(filepath.Join(t.TempDir(), "log"), nil, "/bin/sh", "-c", "echo port is taken; exit 3")
	must(t, err)
	defer p.Kill()
	err = p.Await(context.Background(), func() error { return errors.New("no answer") })
	if err == nil || !strings.Contains(err.Error(), "port is taken") || !strings.Contains(err.Error(), "exit status 3") {
		t.Fatalf("got %v", err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
