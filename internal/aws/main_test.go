package aws_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/aws"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// The SDK takes its endpoint from the environment, so parallel tests share one
// listener and each has a region of its own.
var (
	regions     sync.Map
	regionCount atomic.Int64
)

func TestMain(m *testing.M) {
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, region := awsserver.Signer(r)
		handler, _ := regions.Load(region)
		handler.(http.Handler).ServeHTTP(w, r)
	}))
	defer endpoint.Close()
	for _, entry := range os.Environ() {
		if key, _, _ := strings.Cut(entry, "="); strings.HasPrefix(key, "AWS_") {
			_ = os.Unsetenv(key)
		}
	}
	// Two attempts show whether a call is retried, and keep the back-off short.
	for _, entry := range append(awsserver.Env(endpoint.URL), "AWS_MAX_ATTEMPTS=2") {
		key, value, _ := strings.Cut(entry, "=")
		_ = os.Setenv(key, value)
	}
	m.Run()
}

// account is a modelled region, and the adapter pointed at it.
type account struct {
	*sim.Cloud
	server  *awsserver.Server
	region  string
	adapter *aws.Groups
}

func newAccount(t testing.TB) *account {
	t.Helper()
	return serve(t, sim.NewCloud(sim.Options{}))
}

func serve(t testing.TB, cloud *sim.Cloud) *account {
	t.Helper()
	a := &account{Cloud: cloud, region: fmt.Sprintf("xx-test-%d", regionCount.Add(1))}
	a.server = awsserver.New(a.Cloud)
	regions.Store(a.region, a.server)
	a.adapter = a.session(t, aws.Settings{}).GroupsOn(cloud)
	return a
}

func (a *account) session(t testing.TB, s aws.Settings) *aws.Session {
	t.Helper()
	s.Region = a.region
	session, err := aws.NewSession(t.Context(), s)
	ok(t, err)
	return session
}

var ours = fleet.AutoscalerTags(sim.Cluster)

func (a *account) read(t testing.TB, selector fleet.GroupSelector) []fleet.Group {
	t.Helper()
	groups, err := a.adapter.ReadGroups(t.Context(), selector)
	ok(t, err)
	return groups
}

func (a *account) calls() map[string]int {
	return tally(a.server.Requests())
}

// callsOf counts the calls that do makes.
func (a *account) callsOf(do func()) map[string]int {
	before := len(a.server.Requests())
	do()
	return tally(a.server.Requests()[before:])
}

func tally(requests []awsserver.Request) map[string]int {
	counts := map[string]int{}
	for _, r := range requests {
		counts[r.Action]++
	}
	return counts
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

// fails checks that err is one line that says text.
func fails(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got %v, want one line that says %q", err, text)
	}
}
