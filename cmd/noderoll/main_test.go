package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/sim"
)

const (
	// asNoderoll makes the test binary be the command, which spares a build.
	asNoderoll = "TEST_AS_NODEROLL"
	// patience only has to catch a hang.
	patience = 3 * time.Minute
)

func TestMain(m *testing.M) {
	if os.Getenv(asNoderoll) != "" {
		main()
	}
	os.Exit(pgtest.Main(m))
}

// shell is a user with a new home folder, a modelled AWS account with one
// outdated group, and a kubeconfig for a cluster that is down.
type shell struct {
	*testing.T
	home  string
	env   []string
	cloud *sim.Cloud
	aws   *awsserver.Server
}

func newShell(t *testing.T) shell {
	t.Helper()
	t.Parallel()
	s := shell{T: t, home: t.TempDir(), cloud: sim.NewCloud(sim.Options{Start: time.Now()})}
	s.cloud.AddGroup(sim.Group{Name: "workers", Desired: 2})
	s.cloud.Publish("workers", sim.Image{})
	s.aws = awsserver.New(s.cloud)
	account := httptest.NewServer(s.aws)
	t.Cleanup(account.Close)
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	t.Cleanup(down.Close)
	s.check(controlplane.WriteKubeconfig(s.path("kubeconfig"), down.URL, nil, ""))
	// Postgres may be installed in the real cache folder.
	cache, _ := os.UserCacheDir()
	s.env = append(awsserver.Env(account.URL), asNoderoll+"=1", "PATH="+os.Getenv("PATH"), "HOME="+os.Getenv("HOME"), "XDG_CACHE_HOME="+cache,
		"XDG_DATA_HOME="+s.path("data"), "KUBECONFIG="+s.path("kubeconfig"),
		"AWS_REGION=eu-west-1", "CLUSTER_NAME="+sim.Cluster, "NODEROLL_LISTEN=127.0.0.1:0")
	return s
}

func (s shell) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s shell) path(name string) string { return filepath.Join(s.home, name) }

func (s shell) with(variables ...string) shell {
	s.env = slices.Concat(s.env, variables)
	return s
}

func (s shell) withFile(content string) shell {
	s.check(os.WriteFile(s.path("n.yaml"), []byte(content), 0o600))
	return s.with("NODEROLL_CONFIG=n.yaml", "CLUSTER_NAME=")
}

func (s shell) contains(text string, wanted ...string) {
	s.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			s.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

type process struct {
	shell
	cmd    *exec.Cmd
	stdout *bufio.Reader
	stderr bytes.Buffer
}

func (s shell) start(args ...string) *process {
	s.Helper()
	program, err := os.Executable()
	s.check(err)
	ctx, cancel := context.WithTimeout(s.Context(), patience)
	p := &process{shell: s, cmd: exec.CommandContext(ctx, program, args...)}
	p.cmd.Env, p.cmd.Dir, p.cmd.Stderr = s.env, s.home, &p.stderr
	stdout, err := p.cmd.StdoutPipe()
	s.Cleanup(func() { cancel(); _ = p.cmd.Wait() })
	s.check(err)
	s.check(p.cmd.Start())
	p.stdout = bufio.NewReader(stdout)
	return p
}

// after returns what follows prefix on the next line of stdout.
func (p *process) after(prefix string) string {
	p.Helper()
	line, _ := p.stdout.ReadString('\n')
	rest, found := strings.CutPrefix(strings.TrimSpace(line), prefix)
	if !found {
		_ = p.cmd.Process.Kill()
		p.Fatalf("printed %q, want %q; then %v:\n%s", line, prefix, p.cmd.Wait(), &p.stderr)
	}
	return rest
}

func (p *process) url() string { return p.after("noderoll is listening on ") }

// exits waits for that status, and returns what is left of the output.
func (p *process) exits(status int) (stdout, stderr string) {
	p.Helper()
	rest, err := io.ReadAll(p.stdout)
	p.check(err)
	if err := p.cmd.Wait(); p.cmd.ProcessState.ExitCode() != status {
		p.Fatalf("ended with %v, want status %d:\n%s%s", err, status, rest, &p.stderr)
	}
	return string(rest), p.stderr.String()
}

func (p *process) stopsOn(signal os.Signal) {
	p.Helper()
	p.check(p.cmd.Process.Signal(signal))
	p.exits(0)
}

func (s shell) refuses(want string, args ...string) {
	s.Helper()
	stdout, stderr := s.start(args...).exits(1)
	if stdout != "" || strings.Count(stderr, "\n") != 1 || strings.Contains(stderr, "hunter2") {
		s.Errorf("%v: want one line on stderr and no password; got:\n%s%s", args, stdout, stderr)
	}
	s.contains(stderr, want)
}

func TestWrongArgumentsGetOneLine(t *testing.T) {
	s := newShell(t)
	s.refuses(`unknown command "serv"`, "serv")
	s.refuses("see `noderoll token --help`", "token", "craete")
	s.refuses("see `noderoll serve --help`", "serve", "prod")
	s.refuses("unknown flag: --port", "serve", "--port=1")
	s.refuses("use text or json", "plan", "-o", "xml")
	s.refuses("--name and --role", "token", "create", "--role=viewer")
	s.refuses(`"root" is not a role`, "token", "create", "--name=ci", "--role=root")
	s.leftNoData()
}

func TestWrongSettingsGetOneLine(t *testing.T) {
	s := newShell(t)
	for _, command := range []string{"serve", "plan"} {
		s.with("CLUSTER_NAME=").refuses("no cluster is configured", command)
		s.with("AWS_REGION=").refuses("no AWS region is set; set AWS_REGION", command)
		s.with("AWS_ENDPOINT_URL=127.0.0.1:1").refuses("is not a URL; write it as https://", command)
		s.with("KUBECONFIG="+s.path("nope")).refuses("nope, which does not exist", command)
		s.with("DEBUG=loud").refuses("DEBUG", command)
		s.withFile("clusters:\n- name: a\n  group: {}").refuses(`n.yaml:3: clusters[0]: unknown key "group"`, command)
		s.withFile("clusters:\n- name: a\n  kubernetes: {context: typo}").refuses(`n.yaml:2: cluster a: the kubeconfig has no context "typo"`, command)
	}
	for _, args := range [][]string{{"serve"}, {"token", "create", "--name=ci", "--role=viewer"}} {
		s.with("KUBERNETES_SERVICE_HOST=127.0.0.1").refuses("NODEROLL_DATABASE_URL is not set", args...)
		s.with("NODEROLL_DATABASE_URL=postgres://n:hunter2@/n?host="+s.home).refuses("cannot reach the database", args...)
		s.with("NODEROLL_DATABASE_URL=postgres://n:hunter2@[").refuses("the database URL is not valid", args...)
	}
	busy := httptest.NewServer(http.NotFoundHandler())
	defer busy.Close()
	s.with("NODEROLL_LISTEN="+busy.Listener.Addr().String()).refuses("set NODEROLL_LISTEN to a free port", "serve")
	s.leftNoData()
}

func (s shell) leftNoData() {
	s.Helper()
	if _, err := os.Stat(s.path("data")); err == nil {
		s.Error("the data folder was created")
	}
}
