package worker_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/internal/worker"
)

func (s *site) number(sql string) (n int) {
	s.t.Helper()
	s.store.SQL(sql, &n)
	return n
}

// terms rises by one each time that a lease is taken.
func (s *site) terms() int { return s.number("SELECT coalesce(sum(term), 0) FROM leases") }

// loadsBecome waits for the replicas to hold so many leases, the busiest first.
func (s *site) loadsBecome(want ...int) {
	s.t.Helper()
	s.eventually(fmt.Sprint("the loads ", want), func() bool {
		var loads []int
		s.store.SQL(`SELECT array_agg(n ORDER BY n DESC) FROM (SELECT count(*) AS n FROM leases
			WHERE holder IS NOT NULL AND expires_at > clock_timestamp() GROUP BY holder) AS held`, &loads)
		return fmt.Sprint(loads) == fmt.Sprint(want)
	})
}

// heartbeats waits until every replica has acted on the roster as it is now.
func (s *site) heartbeats() {
	s.t.Helper()
	for range 2 {
		var latest, earliest time.Time
		s.store.SQL("SELECT max(expires_at) FROM replicas", &latest)
		s.eventually("heartbeats", func() bool {
			s.store.SQL("SELECT min(expires_at) FROM replicas", &earliest)
			return earliest.After(latest)
		})
	}
}

// present waits for so many replicas, and sets how long they have been there. That
// decides whether clusters are given up for them.
func (s *site) present(replicas int, since time.Duration) {
	s.t.Helper()
	s.eventually("the replicas", func() bool { return s.number("SELECT count(*) FROM replicas") == replicas })
	s.store.SQL(fmt.Sprintf("UPDATE replicas SET joined_at = now() - interval '%.0f seconds'", since.Seconds()))
}

func TestReplicasShareTheClustersAsTheyComeAndGo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	others := s.idle("a", "b", "c", "d", "e", "f")
	stopFirst := s.start(time.Hour, others...)
	s.loadsBecome(7)
	s.start(time.Hour, others...)
	s.loadsBecome(4, 3)
	s.start(time.Hour, others...)
	s.present(3, time.Hour)
	s.loadsBecome(3, 2, 2)
	stopFirst()
	s.loadsBecome(4, 3)
	s.start(time.Hour, others...)
	s.present(3, time.Hour)
	s.loadsBecome(3, 2, 2)

	terms := s.terms()
	s.heartbeats()
	if s.loadsBecome(3, 2, 2); s.terms() != terms {
		t.Errorf("%d leases moved for no reason", s.terms()-terms)
	}
}

func TestReplicasWithDifferentClustersLeaveNoneUnworked(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.launch(worker.Run, s.store.URL, time.Hour, s.idle("a", "b", "c", "d", "shared")...)
	s.loadsBecome(5)
	s.launch(worker.Run, s.store.URL, time.Hour, s.idle("shared", "e")...)
	s.present(2, time.Hour)
	s.loadsBecome(4, 2)
	s.eventually("a scan of each", func() bool { return s.number("SELECT count(*) FROM scans") == 6 })
}

func TestALeaseIsNotLeftForAReplicaThatNeverComes(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.store.SQL("INSERT INTO replicas VALUES ('0', '{test}', '{}', now() - interval '1h', now() + '1h')")
	s.store.SQL("INSERT INTO leases VALUES ('test', 'dead', 1, now())")
	s.start(often)
	s.latestIs(rollout.AwaitingApproval)
}

func TestAHandOverWaitsForTheCallsUnderWay(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	reached, release := s.holdFirstEviction()
	// Of two clusters, the first by name is the one to move.
	s.start(often, s.idle("z")...)
	s.loadsBecome(2)
	s.start(often, s.idle("z")...)
	s.present(2, -time.Hour)
	s.approve()
	storetest.Receive(t, reached)
	s.present(2, time.Hour)
	s.heartbeats()
	if s.loadsBecome(2); s.terms() != 2 {
		t.Error("a lease moved during a call")
	}
	release()
	s.loadsBecome(1, 1)
	s.expectCleanRoll()
	if term := s.number("SELECT term FROM leases WHERE cluster = 'test'"); term != 2 || len(s.events("pod.evict.done")) != 6 {
		t.Errorf("term %d, and the results %v", term, storetest.Actions(s.events("pod.evict")))
	}
}

func TestAShutdownWakesTheSuccessor(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	// No lease runs out, and nobody polls.
	s.clock.StopAt(time.Now())
	stopFirst := s.launch(worker.RunWithoutPolling, s.store.URL, time.Hour, s.target)
	s.loadsBecome(1)
	s.launch(worker.RunWithoutPolling, s.store.URL, time.Hour, s.target)
	s.present(2, time.Hour)
	stopFirst()
	s.eventually("the takeover", func() bool { return s.terms() == 2 })
}

func TestAReplicaThatIsCutOffFromPostgresIsReplacedAndReturns(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	link := pgtest.NewLink(t, s.store.URL)
	reached, release := s.holdFirstEviction()
	s.launch(worker.Run, link.URL, often, append(s.idle("z"), s.target)...)
	s.approve()
	storetest.Receive(t, reached)
	link.Cut()
	cutAt, writes := time.Now(), len(s.Writes())
	release()
	s.start(often, s.idle("z")...)
	s.eventually("the takeover", func() bool {
		written := len(s.Writes())
		taken := s.number("SELECT term FROM leases WHERE cluster = 'test'") > 1
		if !taken && written > writes {
			t.Fatalf("with no database, it wrote %v", s.Writes()[writes:])
		}
		return taken
	})
	t.Logf("the takeover took %s", time.Since(cutAt))
	link.Mend()
	s.expectCleanRoll()
	s.present(2, time.Hour)
	s.loadsBecome(1, 1)
}

func TestAResultOutlivesTheConnectionsThatDiedDuringItsCall(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	link := pgtest.NewLink(t, s.store.URL)
	reached, release := s.holdFirstEviction()
	s.launch(worker.Run, link.URL, often, s.target)
	s.approve()
	storetest.Receive(t, reached)
	link.Cut()
	link.Mend()
	release()
	s.expectCleanRoll()
	if len(s.events("pod.evict.done")) != 6 {
		t.Errorf("the results are %v", storetest.Actions(s.events("pod.evict")))
	}
}

func TestAHolderThatFreezesInATransactionIsReplaced(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	leases, err := s.store.AcquireLeases(t.Context(), "frozen", sim.Cluster)
	if err != nil {
		t.Fatal(err)
	}
	err = storetest.Open(t, s.store.URL).InCluster(t.Context(), sim.Cluster, func(tx *store.Tx) error {
		err := tx.HoldLease(t.Context(), leases[0])
		frozenAt := time.Now()
		s.start(often, s.idle("other")...)
		if s.nextScan("other"); s.number("SELECT term FROM leases WHERE cluster = 'test'") != 1 {
			t.Error("the other cluster had to wait")
		}
		s.latestIs(rollout.AwaitingApproval)
		t.Logf("the takeover took %s", time.Since(frozenAt))
		return err
	})
	if err == nil {
		t.Error("the frozen transaction committed")
	}
}
