// Package livetest reads event streams as stalled clients do, and times many at once.
package livetest

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

// Unbuffered serves a request to a client with no buffers on the way, so the handler
// is stuck in a write whenever the result is not being read.
func Unbuffered(t testing.TB, handler http.Handler, r *http.Request) io.Reader {
	body, w := io.Pipe()
	var serving sync.WaitGroup
	serving.Go(func() {
		handler.ServeHTTP(pipe{w}, r.WithContext(t.Context()))
		_ = w.Close()
	})
	t.Cleanup(func() {
		_ = body.Close()
		serving.Wait()
	})
	return body
}

type pipe struct{ io.Writer }

func (pipe) Header() http.Header              { return http.Header{} }
func (pipe) WriteHeader(int)                  {}
func (pipe) Flush()                           {}
func (pipe) SetWriteDeadline(time.Time) error { return nil }

const (
	prefix  = "tick-"
	commits = 100
	// It is no divisor of anything that paces a stream.
	commitGap = 47 * time.Millisecond
)

// Time reports how long it takes the marks that commit stores to reach each stream.
// commit returns the moment just before its transaction committed.
func Time(b *testing.B, streams []io.ReadCloser, commit func(mark string) time.Time) {
	b.Helper()
	arrivals := make([][]time.Time, len(streams))
	var ready, reading sync.WaitGroup
	ready.Add(len(streams))
	for i, stream := range streams {
		reading.Go(func() { arrivals[i] = read(stream, ready.Done) })
	}
	defer time.AfterFunc(2*time.Minute, func() {
		for _, stream := range streams {
			_ = stream.Close()
		}
	}).Stop()
	commit(mark(0))
	ready.Wait()
	committed := make([]time.Time, commits+1)
	for n, tick := 1, time.Tick(commitGap); n <= commits; n++ {
		<-tick
		committed[n] = commit(mark(n))
	}
	reading.Wait()
	var delays []time.Duration
	for _, arrived := range arrivals {
		if len(arrived) != len(committed) {
			b.Fatalf("a stream got %d of %d marks", len(arrived), len(committed))
		}
		for n := 1; n <= commits; n++ {
			delays = append(delays, arrived[n].Sub(committed[n]))
		}
	}
	slices.Sort(delays)
	b.ReportMetric(0, "ns/op")
	for unit, share := range map[string]int{"p50-ms": 50, "p99-ms": 99, "max-ms": 100} {
		b.ReportMetric(delays[(len(delays)-1)*share/100].Seconds()*1000, unit)
	}
}

func mark(n int) string { return fmt.Sprintf("%s%03d", prefix, n) }

// read notes when the first whole event came that has each mark, or a later one.
func read(stream io.Reader, began func()) (arrived []time.Time) {
	began = sync.OnceFunc(began)
	defer began()
	latest, lines := -1, bufio.NewScanner(stream)
	lines.Buffer(make([]byte, 32<<10), 1<<20)
	for len(arrived) <= commits && lines.Scan() {
		if _, rest, found := bytes.Cut(lines.Bytes(), []byte(prefix)); found {
			n, _ := strconv.Atoi(string(rest[:3]))
			latest = max(latest, n)
		}
		for len(lines.Bytes()) == 0 && len(arrived) <= latest {
			arrived = append(arrived, time.Now())
			began()
		}
	}
	return arrived
}
