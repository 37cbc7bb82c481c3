package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/oauth2-proxy/mockoidc"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// balancer sends each request to another replica than the one before.
type balancer struct {
	*httptest.Server
	replicas atomic.Pointer[[]*url.URL]
	requests atomic.Int64
}

func (s shell) newBalancer() *balancer {
	b := &balancer{}
	b.Server = httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		replicas := *b.replicas.Load()
		r.SetURL(replicas[int(b.requests.Add(1))%len(replicas)])
		r.Out.Host = r.In.Host
	}, ErrorLog: log.New(io.Discard, "", 0)})
	s.Cleanup(b.Close)
	return b
}

// startBehind starts three replicas, and returns the first.
func (s shell) startBehind(b *balancer, db *storetest.DB) *process {
	s = s.with("NODEROLL_DATABASE_URL="+db.URL, "NODEROLL_PUBLIC_URL="+b.URL)
	processes := []*process{s.start("serve"), s.start("serve"), s.start("serve")}
	var addresses []*url.URL
	for _, p := range processes {
		address, err := url.Parse(p.url())
		s.check(err)
		addresses = append(addresses, address)
	}
	b.replicas.Store(&addresses)
	return processes[0]
}

func (s shell) newBrowser() *http.Client {
	jar, err := cookiejar.New(nil)
	s.check(err)
	return &http.Client{Jar: jar, Timeout: patience}
}

// open returns a page that the browser was not sent away from.
func (s shell) open(browser *http.Client, address, path string) *bufio.Reader {
	s.Helper()
	response, err := browser.Get(address)
	s.check(err)
	s.Cleanup(func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK || response.Request.URL.Path != path {
		body, _ := io.ReadAll(response.Body)
		s.Fatalf("%s led to %s, %s:\n%s", address, response.Request.URL, response.Status, body)
	}
	return bufio.NewReader(response.Body)
}

func (s shell) readUpTo(stream *bufio.Reader, text string) {
	s.Helper()
	for line := ""; !strings.Contains(line, text); {
		var err error
		line, err = stream.ReadString('\n')
		s.check(err)
	}
}

func TestAnyReplicaTakesALinkAndServesItsSessionsPagesAndStreams(t *testing.T) {
	s := newShell(t)
	db, b, browser := storetest.New(t), s.newBalancer(), s.newBrowser()
	// The balancer begins with the second replica.
	s.open(browser, s.startBehind(b, db).after("Sign in with this one-time link: "), "/")

	r := db.Add(storetest.Rollout(sim.Cluster, rollout.Rejected))
	path := fmt.Sprint("/live/rollouts/", r.ID)
	var streams []*bufio.Reader
	for range 3 {
		stream := s.open(browser, b.URL+path, path)
		s.readUpTo(stream, "event: update")
		streams = append(streams, stream)
	}
	news := storetest.Event(r.ID, "rollout.noted")
	news.Message = "Stored by none of them"
	db.Log(sim.Cluster, news)
	for _, stream := range streams {
		s.readUpTo(stream, news.Message)
	}
}

func TestAnyReplicaFinishesASignInThatAnotherBegan(t *testing.T) {
	s := newShell(t)
	db, b, browser := storetest.New(t), s.newBalancer(), s.newBrowser()
	provider, err := mockoidc.Run()
	s.check(err)
	t.Cleanup(func() { _ = provider.Shutdown() })
	provider.QueueUser(&mockoidc.MockUser{Subject: "viewer", Groups: []string{"platform"}})
	s.withFile(fmt.Sprintf(`
public_url: %s
oidc: {issuer: %q, client_id: %q, client_secret: %q, scopes: [openid, groups], roles: [{role: viewer, groups: [platform]}]}
clusters: [{name: test, kubernetes: {kubeconfig: kubeconfig, context: %s}}]
`, b.URL, provider.Issuer(), provider.ClientID, provider.ClientSecret, controlplane.Context)).startBehind(b, db)

	s.open(browser, b.URL+auth.BeginPath+"?next=/rollouts", "/rollouts")
	if served := b.requests.Load(); served != 3 {
		t.Errorf("%d requests, want one for each replica: the start, the callback and the page", served)
	}
}

func TestSIGTERMHandsOverWhileRequestsAreStillOpen(t *testing.T) {
	s := newShell(t)
	db := storetest.New(t)
	s = s.with("NODEROLL_DATABASE_URL=" + db.URL)
	reaches := func(want int, query string) {
		for got, end := 0, time.Now().Add(patience); got != want; time.Sleep(20 * time.Millisecond) {
			if db.SQL(query, &got); time.Now().After(end) {
				t.Fatalf("%s is %d, want %d", query, got, want)
			}
		}
	}
	holder, browser := s.start("serve"), s.newBrowser()
	address := holder.url()
	reaches(1, "SELECT count(*) FROM leases")
	s.start("serve").url()
	reaches(2, "SELECT count(*) FROM replicas")
	s.open(browser, holder.after("Sign in with this one-time link: "), "/")

	// A request whose body never comes keeps the process for as long as any client can.
	slow, err := net.Dial("tcp", strings.TrimPrefix(address, "http://"))
	s.check(err)
	_, err = io.WriteString(slow, "GET /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1\r\n\r\n")
	s.check(err)
	s.readUpTo(s.open(browser, address+"/live/", "/live/"), "event: update")

	s.check(holder.cmd.Process.Signal(syscall.SIGTERM))
	signalled := time.Now()
	reaches(2, "SELECT term FROM leases")
	t.Logf("the hand-over took %s", time.Since(signalled))
	s.check(slow.SetReadDeadline(time.Now().Add(10 * time.Millisecond)))
	if _, err := slow.Read(make([]byte, 1)); !os.IsTimeout(err) {
		t.Errorf("the hand-over came after the requests had ended: %v", err)
	}
	s.check(slow.Close())
	holder.exits(0)
}
