package main

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/postgres"
)

const pidFile = "data/noderoll/postgres/data/postmaster.pid"

func (s shell) token(name string) string {
	s.Helper()
	stdout, _ := s.start("token", "create", "--name", name, "--role", "viewer").exits(0)
	if !regexp.MustCompile(`^\w{20,}\n$`).MatchString(stdout) {
		s.Fatalf("stdout is not just a token: %q", stdout)
	}
	return strings.TrimSpace(stdout)
}

// get returns the body of an answer with that status.
func (s shell) get(url, token string, status int) string {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), http.MethodGet, url, nil)
	s.check(err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	s.check(err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	s.check(err)
	if response.StatusCode != status {
		s.Fatalf("%s answered %d, want %d: %s", url, response.StatusCode, status, body)
	}
	return string(body)
}

func TestServeKeepsItsPrivateDataAcrossARestart(t *testing.T) {
	s := newShell(t)
	pgtest.Require(t)
	before := s.token("made-before")
	first := s.start("serve")
	url := first.url()
	s.get(url+"/readyz", "", http.StatusOK)
	s.get(url+"/api/v1/audit", "", http.StatusUnauthorized)
	during := s.token("made-during")
	s.get(url+"/api/v1/audit", during, http.StatusOK)
	s.refuses("another noderoll serve", "serve")
	first.stopsOn(syscall.SIGTERM)
	if _, err := os.Stat(s.path(pidFile)); err == nil {
		t.Error("Postgres outlived serve")
	}

	second := s.start("serve")
	s.contains(s.get(second.url()+"/api/v1/audit", before, http.StatusOK), "made-before", "made-during")
	second.stopsOn(os.Interrupt)
}

func TestServeExitsWhenItsPrivatePostgresDies(t *testing.T) {
	s := newShell(t)
	pgtest.Require(t)
	serve := s.start("serve")
	serve.url()
	content, err := os.ReadFile(s.path(pidFile))
	s.check(err)
	pid, err := strconv.Atoi(strings.Fields(string(content))[0])
	s.check(err)
	s.check(syscall.Kill(pid, syscall.SIGQUIT))
	_, stderr := serve.exits(1)
	s.contains(stderr, "noderoll: the private Postgres ended")
}

func TestServeOutlivesItsClusterAndItsDatabase(t *testing.T) {
	s := newShell(t)
	pgtest.Require(t)
	database, err := postgres.Throwaway(t.Context())
	s.check(err)
	s = s.with("NODEROLL_DATABASE_URL=" + database.URL())
	serve := s.start("serve")
	url, token := serve.url(), s.token("ci")
	for !strings.Contains(s.get(url+"/api/v1/groups", token, http.StatusOK), `"error"`) {
		time.Sleep(50 * time.Millisecond)
	}
	s.get(url+"/readyz", "", http.StatusOK)

	s.check(database.Stop())
	s.get(url+"/readyz", "", http.StatusServiceUnavailable)
	s.get(url+"/healthz", "", http.StatusOK)
	serve.stopsOn(syscall.SIGTERM)
	s.leftNoData()
}

func TestDemoSignsInTouchesNothingAndEndsItsStreams(t *testing.T) {
	s := newShell(t)
	pgtest.Require(t)
	demo := s.with("NODEROLL_DATABASE_URL=not a URL", "NODEROLL_CONFIG=missing.yaml", "KUBERNETES_SERVICE_HOST=127.0.0.1").start("demo")
	url, link := demo.url(), demo.after("Sign in with this one-time link: ")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"/api/v1/scans", nil)
	s.check(err)
	request.Header.Set("Authorization", "Bearer "+demo.after("Try the REST API with this token: "))
	scan, err := http.DefaultClient.Do(request)
	s.check(err)
	s.check(scan.Body.Close())
	s.contains(scan.Status, "202")

	jar, err := cookiejar.New(nil)
	s.check(err)
	browser := http.Client{Jar: jar}
	page, err := browser.Get(link)
	s.check(err)
	s.check(page.Body.Close())
	stream, err := browser.Get(url + "/live/")
	s.check(err)
	defer func() { _ = stream.Body.Close() }()
	s.contains(stream.Header.Get("Content-Type"), "text/event-stream")

	s.check(demo.cmd.Process.Signal(os.Interrupt))
	if _, err := io.Copy(io.Discard, stream.Body); err != nil {
		t.Errorf("the stream was cut, not ended: %v", err)
	}
	demo.exits(0)
	if calls := s.aws.Requests(); len(calls) > 0 {
		t.Errorf("called AWS: %v", calls)
	}
	s.leftNoData()
}
