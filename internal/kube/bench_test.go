package kube_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/kube"
	"github.com/noderoll/noderoll/internal/rollout"
)

// measureAt makes the test binary the process that is measured, and names its API server.
const measureAt = "NODEROLL_TEST_MEASURE_AT"

// rehearsedDecisions is how much of the rehearsal is run.
const rehearsedDecisions = 100

// BenchmarkMemory serves a cluster to a new process, which lists and watches it, indexes
// it, plans its rollout and rehearses that while it goes on reading. Then a watch
// breaks, and it lists everything again while it still holds all of that.
func BenchmarkMemory(b *testing.B) {
	if runtime.GOOS != "linux" {
		b.Skip("resident memory is read from /proc")
	}
	l, err := newLarge()
	if err != nil {
		b.Fatal(err)
	}
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			server := httptest.NewServer(l.server(nodes))
			defer server.Close()
			var got figures
			for b.Loop() {
				child := exec.CommandContext(b.Context(), os.Args[0])
				child.Env, child.Stderr = append(os.Environ(), measureAt+"="+server.URL), os.Stderr
				out, err := child.Output()
				if err = errors.Join(err, json.Unmarshal(out, &got)); err != nil {
					b.Fatal(err)
				}
			}
			if got["pods"] != float64(30*nodes) || got["planned-nodes"] != float64(nodes) {
				b.Fatalf("not all of the cluster was read and planned: %v", got)
			}
			got["ns/op"], got["bytes/listed-pod"] = 0, float64(new(l.pod(claims)).Size())
			for unit, value := range got {
				b.ReportMetric(value, unit)
			}
		})
	}
}

// figures are by unit.
type figures map[string]float64

// note records a stage's memory. It collects garbage to find the live heap, after it
// has read the resident size.
func (f figures) note(stage string) {
	status, _ := os.ReadFile("/proc/self/status")
	for field, unit := range map[string]string{"VmRSS:": "-resident-MiB", "VmHWM:": "-peak-MiB"} {
		_, after, _ := strings.Cut(string(status), field)
		var kiB float64
		if _, err := fmt.Sscan(after, &kiB); err == nil {
			f[stage+unit] = kiB / 1024
		}
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	f[stage+"-heap-MiB"] = float64(stats.HeapAlloc) / (1 << 20)
}

func measure(server string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Minute)
	defer cancel()
	kube.LimitMemory(1)
	f, began := figures{}, time.Now()
	cluster := kube.New(fixed(&rest.Config{Host: server}), slog.New(slog.DiscardHandler))
	go cluster.Run(ctx)
	k, err := readUntil(ctx, cluster, true)
	if err != nil {
		return err
	}
	f["list-s"], f["pods"] = time.Since(began).Seconds(), float64(len(k.Pods))
	f.note("caches")
	scene := &fleet.Snapshot{Groups: groupsOf(k), GroupsReadAt: time.Now(), GroupsFresh: true, Kube: k}
	err = rehearse(ctx, cluster, scene, f, func() error {
		f.note("rehearsal")
		began := time.Now()
		err := relist(ctx, cluster, server)
		f["relist-s"] = time.Since(began).Seconds()
		f.note("relist")
		return err
	})
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(f)
}

// readUntil waits for a read that works, or for one that fails.
func readUntil(ctx context.Context, cluster *kube.Cluster, works bool) (fleet.Kube, error) {
	for {
		k, err := cluster.Read(ctx)
		if (err == nil) == works {
			return k, nil
		}
		select {
		case <-ctx.Done():
			return k, errors.Join(ctx.Err(), err)
		case <-cluster.Changed():
		}
	}
}

func relist(ctx context.Context, cluster *kube.Cluster, server string) error {
	answer, err := http.Get(server + expirePath)
	if err != nil {
		return err
	}
	_ = answer.Body.Close()
	if _, err := readUntil(ctx, cluster, false); err != nil {
		return err
	}
	_, err = readUntil(ctx, cluster, true)
	return err
}

// rehearse reads the cluster and updates an index between the rehearsal's decisions, as
// a worker does beside them.
func rehearse(ctx context.Context, cluster *kube.Cluster, s *fleet.Snapshot, f figures, midway func() error) error {
	x := fleet.NewIndex(s)
	r := rollout.Draft(s, rollout.DefaultPolicy(), s.GroupsReadAt)
	f["planned-nodes"] = float64(len(r.Nodes) - r.Tally().Blocked)

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	enough := errors.New("enough was rehearsed")
	var decisions, reads int
	var reading time.Duration
	_, err := forecast.Rehearse(ctx, forecast.Scene{Snapshot: s, Rollout: r, Now: s.GroupsReadAt, Yield: func() {
		select {
		case <-cluster.Changed():
			next, began := *s, time.Now()
			var err error
			if next.Kube, err = cluster.Read(ctx); err != nil {
				stop(err)
			}
			reading, reads = reading+time.Since(began), reads+1
			x.Update(&next)
		default:
		}
		if decisions++; decisions == rehearsedDecisions {
			stop(cmp.Or(midway(), enough))
			runtime.KeepAlive(x)
		}
	}})
	if !errors.Is(context.Cause(ctx), enough) || reads == 0 {
		return fmt.Errorf("the rehearsal ended after %d decisions and %d reads: %w", decisions, reads, cmp.Or(context.Cause(ctx), err, errors.New("it was too short")))
	}
	f["ms/read"] = reading.Seconds() * 1000 / float64(reads)
	return nil
}

// groupsOf makes every node outdated.
func groupsOf(k fleet.Kube) []fleet.Group {
	groups := make([]fleet.Group, len(k.Nodes)/groupSize)
	for n, node := range k.Nodes {
		g := &groups[n/groupSize]
		g.Name, g.Zones = node.Labels[groupLabel], []string{zoneOf(0), zoneOf(1), zoneOf(2)}
		g.Size, g.Target = fleet.Size{Max: groupSize, Desired: groupSize}, fleet.Target{{TemplateID: g.Name, Version: 2}}
		g.Instances = append(g.Instances, fleet.Instance{
			ID: node.InstanceID, Zone: node.Labels[corev1.LabelTopologyZone], Lifecycle: fleet.InService, Hostname: node.Name,
			LaunchedAt: time.Now().Add(-24 * time.Hour), Launch: fleet.Launch{TemplateID: g.Name, Version: 1},
		})
	}
	return groups
}
