package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestARolloutByTheCommandLineAlone(t *testing.T) {
	s := newStage(t, lab.Shop())
	// The pipeline's token and the approver's are ownerless, and so count as one.
	s.serve(lab.Settings{Policy: "self_approval: true"})
	approver, err := s.noderoll.Token(t.Context(), "on-call")
	s.must(err)

	// This is what terraform apply would do, and the pipeline's next step.
	version := s.lab.Cloud.Publish(lab.Group, sim.Image{})
	pipeline := s.command(s.token, "rollouts", "plan", lab.Cluster, "--watch", "--timeout", "1h").start()
	pipeline.await("An approver can run")
	var waiting list[rolloutJSON]
	s.must(json.Unmarshal([]byte(s.command(approver, "rollouts", "list", "--state", "awaiting_approval", "-o", "json").start().exits(0)), &waiting))
	plan := waiting.Items[0]
	id := fmt.Sprint(plan.ID)
	events := s.command(approver, "rollouts", "watch", id, "-o", "json").start()
	s.command(approver, "rollouts", "approve", id).start().exits(1)
	s.command(approver, "rollouts", "watch", id, "--timeout", "1s").start().exits(7)
	s.wantNoWrites()

	s.lab.Hold(lab.Apps()...)
	approval, keyboard := s.command(approver, "rollouts", "approve", id, "--reason", "monthly patch").startOnTerminal()
	approval.await("Digest "+plan.Digest, "replace 6 nodes", "Approve this plan? [y/N]")
	_, err = io.WriteString(keyboard, "y\n")
	s.must(err)
	approval.exits(0)
	s.awaitMidDrain()
	s.command(approver, "rollouts", "pause", id, "--reason", "before the restart").start().exits(0)
	pipeline.await("Paused by on-call")
	s.command(approver, "rollouts", "resume", id).start().exits(0)
	events.await("rollout.resumed")

	s.noderoll.Kill()
	pipeline.await("Connecting again")
	s.lab.Hold()
	s.must(s.noderoll.Start(t.Context()))
	pipeline.await("Connected again", "Succeeded: 6 of 6 nodes replaced")
	pipeline.exits(0)
	s.wantEachEventOnce(plan, events.exits(0))

	s.wantEnd(plan, "succeeded")
	s.wantAllReplaced(version)
	again := s.command(s.token, "rollouts", "plan", lab.Cluster, "--watch").start()
	again.exits(0)
	again.await("nothing to replace")
}

// wantEachEventOnce compares what a watch printed with the rollout's audit log.
func (s *stage) wantEachEventOnce(r rolloutJSON, printed string) {
	s.Helper()
	type event struct {
		ID     int64  `json:"id"`
		Action string `json:"action"`
	}
	var watched, logged []event
	for line := range strings.Lines(printed) {
		var e event
		s.must(json.Unmarshal([]byte(line), &e))
		watched = append(watched, e)
	}
	for path := fmt.Sprint("/audit?rollout=", r.ID); ; {
		page := get[struct {
			Items []event
			Next  string
		}](s, path)
		if logged = append(logged, page.Items...); page.Next == "" {
			break
		}
		path = fmt.Sprintf("/audit?rollout=%d&cursor=%s", r.ID, page.Next)
	}
	slices.Reverse(logged)
	// What is put back after the end is logged after the watch is over.
	ended := slices.ContainsFunc(watched, func(e event) bool { return e.Action == "rollout.succeeded" })
	if !ended || len(watched) > len(logged) || !slices.Equal(watched, logged[:len(watched)]) {
		s.Errorf("watch printed %v\nand the log has %v", watched, logged)
	}
}

// command is one run of the program as a client, with no configuration and no database.
type command struct {
	*stage
	cmd            *exec.Cmd
	stdout, stderr *os.File
	ended          chan struct{}
}

func (s *stage) command(token string, args ...string) *command {
	s.Helper()
	program, err := binary()
	s.must(err)
	c := &command{stage: s, cmd: exec.CommandContext(s.Context(), program, args...), ended: make(chan struct{})}
	c.cmd.Env = append(awsserver.Env("http://127.0.0.1:1"), "NODEROLL_URL="+s.noderoll.URL+"/", "NODEROLL_TOKEN="+token+"\n")
	folder := s.TempDir()
	create := func(name string) *os.File {
		file, err := os.Create(filepath.Join(folder, name))
		s.must(err)
		s.Cleanup(func() { _ = file.Close() })
		return file
	}
	c.stdout, c.stderr = create("stdout"), create("stderr")
	s.onFailure(func() {
		s.Logf("noderoll %s printed:\n%s%s", strings.Join(args, " "), c.read(c.stdout), c.read(c.stderr))
	})
	return c
}

func (c *command) start() *command {
	c.Helper()
	c.cmd.Stdout, c.cmd.Stderr = c.stdout, c.stderr
	c.must(c.cmd.Start())
	go c.wait()
	return c
}

func (c *command) startOnTerminal() (_ *command, keyboard io.Writer) {
	c.Helper()
	screen, err := pty.Start(c.cmd)
	c.must(err)
	c.Cleanup(func() { _ = screen.Close() })
	go func() {
		// It ends with an error, once the program has closed its side.
		_, _ = io.Copy(c.stdout, screen)
		c.wait()
	}()
	return c, screen
}

func (c *command) wait() {
	// exits checks the status.
	_ = c.cmd.Wait()
	close(c.ended)
}

func (c *command) read(file *os.File) string {
	text, err := os.ReadFile(file.Name())
	c.must(err)
	return string(text)
}

func (c *command) await(all ...string) {
	c.Helper()
	for _, words := range all {
		c.until("a command prints "+words, func() bool { return strings.Contains(c.read(c.stdout)+c.read(c.stderr), words) })
	}
}

// exits returns the standard output.
func (c *command) exits(want int) string {
	c.Helper()
	c.until("a command exits", func() bool {
		select {
		case <-c.ended:
			return true
		default:
			return false
		}
	})
	if got := c.cmd.ProcessState.ExitCode(); got != want {
		c.Fatalf("%v exited with %d, want %d", c.cmd.Args[1:], got, want)
	}
	return c.read(c.stdout)
}
