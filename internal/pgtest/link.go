package pgtest

import (
	"net"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

const socketName = ".s.PGSQL.5432"

// Link is a stretch of network between a client and a test's Postgres.
type Link struct {
	// URL reaches the database through the link.
	URL string

	// era rises at each cut and each mending, so it is odd while the link is cut.
	era atomic.Int64
}

// NewLink relays connections to a database of this package until the test ends.
func NewLink(t testing.TB, url string) *Link {
	t.Helper()
	folder, l := socketFolder(t), &Link{}
	var far string
	l.URL, far = redirect(t, url, folder)
	listener, err := net.Listen("unix", filepath.Join(folder, socketName))
	must(t, err)
	var open []net.Conn
	var accepting, relaying sync.WaitGroup
	accepting.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := net.Dial("unix", filepath.Join(far, socketName))
			if err != nil {
				_ = client.Close()
				continue
			}
			open = append(open, client, server)
			era := l.era.Load()
			relaying.Go(func() { l.relay(client, server, era) })
			relaying.Go(func() { l.relay(server, client, era) })
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		accepting.Wait()
		for _, conn := range open {
			_ = conn.Close()
		}
		relaying.Wait()
	})
	return l
}

// Cut drops all traffic in silence: neither end learns that the other is gone.
func (l *Link) Cut() { l.era.Or(1) }

// Mend lets new connections through. Those from before stay silent for good, as
// they do when a database fails over to another machine.
func (l *Link) Mend() { l.era.Add(l.era.Load() % 2) }

func (l *Link) relay(from, to net.Conn, era int64) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if era%2 == 0 && era == l.era.Load() {
			if _, failed := to.Write(buffer[:n]); err != nil || failed != nil {
				_ = to.Close()
			}
		}
		if err != nil {
			return
		}
	}
}
