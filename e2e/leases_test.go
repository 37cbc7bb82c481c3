package e2e

import (
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/internal/store"
)

// lease is a row of the table, with the database's clock at the time of reading.
type lease struct {
	Cluster, Holder   string
	Term              int64
	ExpiresAt, ReadAt time.Time
}

// renewedAt is no earlier than the start of its term.
func (l lease) renewedAt() time.Time { return l.ExpiresAt.Add(-store.LeaseTTL) }

func (l lease) since(earlier lease) time.Duration {
	return l.renewedAt().Sub(earlier.ReadAt).Round(10 * time.Millisecond)
}

func (s *stage) leases() []lease {
	s.Helper()
	conn, err := pgx.Connect(s.Context(), s.database)
	s.must(err)
	defer func() { s.must(conn.Close(s.Context())) }()
	rows, err := conn.Query(s.Context(), "SELECT cluster, coalesce(holder, ''), term, expires_at, clock_timestamp() FROM leases")
	s.must(err)
	leases, err := pgx.CollectRows(rows, pgx.RowToStructByPos[lease])
	s.must(err)
	return leases
}

func (s *stage) lease(cluster string) lease {
	s.Helper()
	leases := s.leases()
	return leases[slices.IndexFunc(leases, func(l lease) bool { return l.Cluster == cluster })]
}

func (s *stage) awaitTakeover(from lease) (to lease) {
	s.Helper()
	s.until("another replica has "+from.Cluster, func() bool {
		to = s.lease(from.Cluster)
		return to.Holder != "" && to.Holder != from.Holder
	})
	return to
}

// awaitShares waits until the clusters are held by so many replicas.
func (s *stage) awaitShares(clusters, replicas int) {
	s.Helper()
	s.until("the replicas share the clusters", func() bool {
		shares, held := map[string]int{}, 0
		for _, l := range s.leases() {
			if l.Holder != "" && l.ExpiresAt.After(l.ReadAt) {
				shares[l.Holder]++
				held++
			}
		}
		return held == clusters && len(shares) == replicas
	})
}

// holder returns the replica that works on the lab's cluster, as AWS sees it.
func (s *stage) holder() *lab.Noderoll {
	s.Helper()
	s.awaitPasses()
	return s.lastReader()
}

func (s *stage) lastReader() *lab.Noderoll {
	name := *s.reader.Load()
	return s.replicas[slices.IndexFunc(s.replicas, func(n *lab.Noderoll) bool { return n.Name == name })]
}

// retire sends the REST calls to another replica from now on.
func (s *stage) retire(replica *lab.Noderoll) {
	s.replicas = slices.DeleteFunc(s.replicas, func(n *lab.Noderoll) bool { return n == replica })
	s.noderoll = s.replicas[0]
}
