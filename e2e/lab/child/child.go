// Package child runs programs that cannot outlive their parent, even one that
// is killed. Each is tied to a pipe that only the parent holds open.
package child

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// tether becomes the program, leaving behind a watcher that kills their process
// group, and nothing else, once standard input closes.
const tether = `exec 9<&0; (read -r _ <&9; kill -KILL 0) & exec "$@" </dev/null 9<&-`

// Process is a running program.
type Process struct {
	name     string
	log      string
	process  *os.Process
	lifeline io.Closer
	exited   chan struct{}
	status   error // set before exited is closed
}

// Start runs a program with exactly the environment env, and appends its output
// to the file log.
func Start(log string, env []string, program string, args ...string) (*Process, error) {
	output, err := os.OpenFile(log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() { _ = output.Close() }() // The child has its own copy.
	cmd := exec.Command("/bin/sh", append([]string{"-c", tether, "sh", program}, args...)...)
	cmd.Env, cmd.Dir, cmd.Stdout, cmd.Stderr = append([]string{}, env...), filepath.Dir(log), output, output
	lifeline, err := startTethered(cmd)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", program, err)
	}
	p := &Process{name: filepath.Base(program), log: log, process: cmd.Process, lifeline: lifeline, exited: make(chan struct{})}
	go func() {
		defer close(p.exited)
		p.status = cmd.Wait()
	}()
	return p, nil
}

// startTethered gives cmd a process group of its own, which also keeps Ctrl-C
// from reaching it before the parent has had its say.
func startTethered(cmd *exec.Cmd) (io.Closer, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return lifeline, cmd.Start()
}

// Kill ends the program with SIGKILL and waits for it. A repeat is harmless.
func (p *Process) Kill() {
	// Either fails only if the program has already ended.
	_ = p.process.Kill()
	_ = p.lifeline.Close()
	<-p.exited
}

// Signal sends the program a signal.
func (p *Process) Signal(signal os.Signal) error { return p.process.Signal(signal) }

// Exited is closed once the program has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Await calls ready until it returns nil. It fails, with the end of the log, if
// the program or ctx ends first.
func (p *Process) Await(ctx context.Context, ready func() error) error {
	for {
		err := ready()
		if err == nil {
			return nil
		}
		select {
		case <-p.exited:
			return fmt.Errorf("%s ended (%w):\n%s", p.name, errors.Join(p.status, err), p.Tail(10))
		case <-ctx.Done():
			return fmt.Errorf("%s is not ready (%w): %w:\n%s", p.name, ctx.Err(), err, p.Tail(10))
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// Tail returns the last lines of the log.
func (p *Process) Tail(lines int) string {
	text, err := os.ReadFile(p.log)
	if err != nil {
		return err.Error()
	}
	all := strings.Split(strings.TrimSpace(string(text)), "\n")
	return strings.Join(all[max(0, len(all)-lines):], "\n")
}
