package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/e2e/referee"
	"github.com/noderoll/noderoll/internal/sim"
)

func TestThreeReplicasOutliveAKillAndAShutdown(t *testing.T) {
	s := newStage(t, carts(3))
	settings := lab.Settings{Clusters: []string{lab.ByKubeconfig, s.neighbour("east"), s.neighbour("west")}}
	for range 3 {
		s.serve(settings)
	}
	s.awaitShares(3, 3)
	plan := s.awaitPlan(rolloutJSON{})
	s.lab.Hold("cart")
	s.approve(plan)
	s.awaitMidDrain()
	s.wantEveryReplicaToShow(plan)

	first := s.holder()
	seen := s.follow(first, plan, nil, "pod.evict.done")
	s.retire(first)
	first.Kill()
	killed := s.lease(lab.Cluster)
	s.lab.Hold()
	taken := s.awaitTakeover(killed)
	t.Logf("takeover %s after the kill", taken.since(killed))
	if taken.renewedAt().Before(killed.ExpiresAt) || taken.Term <= killed.Term {
		t.Errorf("the lease %+v was taken as %+v", killed, taken)
	}

	second := s.holder()
	seen = s.follow(second, plan, seen, "instance.terminate.done")
	s.retire(second)
	stopping := s.lease(lab.Cluster)
	s.must(second.Signal(syscall.SIGTERM))
	<-second.Exited()
	if slices.ContainsFunc(s.leases(), func(l lease) bool { return l.Holder == stopping.Holder }) {
		t.Errorf("%s has ended, and left a lease to run out: %+v", second.Name, s.leases())
	}
	t.Logf("hand-over %s after SIGTERM", s.awaitTakeover(stopping).since(stopping))

	seen = s.follow(s.noderoll, plan, seen, "rollout.succeeded")
	if logged := s.events(fmt.Sprint("rollout=", plan.ID)); !slices.EqualFunc(seen, logged, func(a, b referee.Event) bool { return a.ID == b.ID }) {
		t.Errorf("the three streams gave %+v, and the log has %+v", seen, logged)
	}
	s.awaitShares(3, 1)
	s.wantEnd(plan, "succeeded")
	s.wantEffort(effort{Evictions: 6, Surges: 3, Terminations: 3})
}

// wantEveryReplicaToShow asks each for every page and its live stream, with a
// session that the first one made.
func (s *stage) wantEveryReplicaToShow(r rolloutJSON) {
	s.Helper()
	page := s.signIn(s.replicas[0])
	for _, replica := range s.replicas {
		for path, text := range map[string]string{
			"/": "/clusters/west", "/clusters/west": "west-workers", "/rollouts": r.path(), r.path(): `data-step="draining"`, "/audit": "About to evict",
		} {
			if html := s.send(page(replica, path), http.StatusOK); !strings.Contains(string(html), text) {
				s.Errorf("%s of %s lacks %s:\n%s", path, replica.Name, text, html)
			}
		}
		s.readStream(page(replica, "/live"+r.path()), func(line string) bool { return strings.Contains(line, `data-step="draining"`) })
	}
}

func TestAClusterThatHangsDelaysNoOther(t *testing.T) {
	s := newStage(t, carts(1))
	var hanging, writesMeanwhile atomic.Int64
	s.lab.Intercept(func(via lab.Route, next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case via.ToAWS && mentions(r, "tarpit-workers"):
				hanging.Add(1)
				defer hanging.Add(-1)
				<-r.Context().Done()
			case via.Replica == "tarpit":
				<-r.Context().Done()
			default:
				if !via.ToAWS && r.Method != http.MethodGet && hanging.Load() > 0 {
					writesMeanwhile.Add(1)
				}
				next.ServeHTTP(w, r)
			}
		})
	})
	// Its account and its API server take every call, and answer none.
	s.serve(lab.Settings{Clusters: []string{s.neighbour("tarpit"), lab.ByKubeconfig}})
	s.until("a read of its groups hangs", func() bool { return hanging.Load() > 0 })

	plan := s.awaitPlan(rolloutJSON{})
	s.approve(plan)
	s.wantEnd(plan, "succeeded")
	if writesMeanwhile.Load() == 0 {
		t.Error("the rollout only went on between the other cluster's calls")
	}
}

// neighbour returns the entry of another cluster, which has an empty group. It
// reaches the lab's API server through a gate of its name.
func (s *stage) neighbour(name string) string {
	s.Helper()
	s.lab.Cloud.AddGroup(sim.Group{Name: name + "-workers", Max: 1})
	gate, err := s.lab.OpenGate(name)
	s.must(err)
	kubeconfig, k := filepath.Join(s.TempDir(), "kubeconfig"), gate.Kubernetes
	s.must(controlplane.WriteKubeconfig(kubeconfig, k.Host, k.CAData, k.BearerToken))
	return fmt.Sprintf("{name: %s, kubernetes: {kubeconfig: %q}, groups: {names: [%[1]s-workers]}}", name, kubeconfig)
}
